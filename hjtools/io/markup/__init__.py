"""The text in a source file: plain, Aozora Bunko, or XML (TEI, OCX)."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import accumulate, groupby, islice

from hjtools.io import formats
from hjtools.io.markup import text, xml
from hjtools.io.markup.passage import Passage, Place
from hjtools.io.source import Source

_MOST_JOINED = 4000  # lines
_CONLLU_COMMENT = re.compile(r"# (sent_id|newdoc id|global\.columns) = ")


def _plain(source: Source) -> Iterator[Passage]:
    blanks = 0
    for number, line in source.numbered():
        if line.strip():
            yield Passage(line, number, blanks=blanks)
        blanks = 0 if line.strip() else blanks + 1


def _wrapped(source: Source) -> Iterator[Passage]:
    """Plain text in printed lines, which run on until a blank one."""
    for is_blank, lines in groupby(source.numbered(), lambda numbered: not numbered[1].strip()):
        while not is_blank and (batch := list(islice(lines, _MOST_JOINED))):
            offsets = accumulate((len(line) for _, line in batch), initial=0)
            places = [
                Place(at, "", str(number)) for (number, _), at in zip(batch, offsets, strict=False)
            ]
            yield Passage("".join(line for _, line in batch), batch[0][0], places)


READERS: dict[str, Callable[[Source], Iterator[Passage]]] = {
    "text": _plain,
    "wrapped": _wrapped,
    "aozora": partial(text.read, is_aozora=True),
    "tei": xml.read,
    "ocx": xml.read,
}


def passages(source: Source, name: str | None = None) -> Iterator[Passage]:
    """Read the markup `name`, or whichever the first lines show."""
    if name:
        return READERS[name](source)
    if xml.recognises(source.head):
        return xml.read(source)
    for number, line in enumerate(source.head[:20], 1):
        if _CONLLU_COMMENT.match(line) or (line != "EOS" and formats.format_of(line[:5000])):
            message = "this is already analysed: use hj-luw or hj-depparse, or else --from text"
            raise source.error(message, number)
    return text.read(source)
