"""The text in a source file: plain, Aozora Bunko, or XML (TEI, OCX)."""

import re
from collections.abc import Iterator

from hjtools import formats
from hjtools.formats.source import Source
from hjtools.markup import aozora, xml
from hjtools.markup.passage import Passage

_CONLLU_COMMENT = re.compile(r"# (sent_id|newdoc id|global\.columns) = ")


def _plain(source: Source) -> Iterator[Passage]:
    return (Passage(line, number) for number, line in source.numbered())


READERS = {"text": _plain, "aozora": aozora.read, "tei": xml.read, "ocx": xml.read}


def passages(source: Source, name: str | None = None) -> Iterator[Passage]:
    """Read the markup `name`, or whichever the first lines show."""
    if name:
        return READERS[name](source)
    if xml.recognises(source.head):
        return xml.read(source)
    for number, line in enumerate(source.head[:20], 1):
        if _CONLLU_COMMENT.match(line) or (line != "EOS" and formats.format_of(line[:5000])):
            message = "this is already analysed, and hj-suw reads text: use hj-luw or hj-depparse"
            raise source.error(message, number)
    return aozora.read(source) if aozora.recognises(source.head) else _plain(source)
