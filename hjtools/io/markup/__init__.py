"""The text in a source file: plain, Aozora Bunko, みんなで翻刻, TEI, OCX or HTML."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice

from hjtools.io import formats
from hjtools.io.markup import html, plain, prologue, text, xml
from hjtools.io.markup.lookahead import Lookahead
from hjtools.io.markup.passage import Passage
from hjtools.io.source import Source

_CONLLU_COMMENT = re.compile(r"# (sent_id|newdoc id|global\.columns) = ")
_CHECKED_LINES = 20

READERS: dict[str, Callable[[Source, Lookahead], Iterator[Passage]]] = {
    "text": plain.read_lines,
    "wrapped": plain.read_wrapped,
    "aozora": partial(text.read, is_aozora=True),
    "honkoku": partial(text.read, is_honkoku=True),
    "tei": xml.read,
    "ocx": xml.read,
    "html": html.read,
}


def _refusing_analyses(source: Source, lines: Iterable[str]) -> Iterator[str]:
    """The lines, unless the first ones are another command's output."""
    lines = iter(lines)
    for number, line in enumerate(islice(lines, _CHECKED_LINES), 1):
        if _CONLLU_COMMENT.match(line) or (line != "EOS" and formats.format_of(line[:5000])):
            message = "this is already analysed: use hj-luw or hj-depparse, or else --from text"
            raise source.error(message, number)
        yield line
    yield from lines


def passages(source: Source, name: str | None = None) -> Iterator[Passage]:
    """Read the markup `name`, or whichever the text shows."""
    if not name and not "".join(source.head[:_CHECKED_LINES]).lstrip().startswith("<"):
        list(_refusing_analyses(source, source.head))  # before any line of it is analysed
        source = source._replace(lines=_refusing_analyses(source, source.lines))
    lines = Lookahead(source)
    if not name:
        name = prologue.markup_of(source, lines)
    elif name in ("tei", "ocx") and prologue.is_html(lines):
        name = "html"  # either may be embedded in XHTML
    return READERS[name](source, lines) if name else text.read(source, lines)
