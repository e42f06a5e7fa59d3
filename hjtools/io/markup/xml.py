"""TEI and OCX, through expat, which fetches nothing."""

import re
from collections.abc import Iterator
from html.entities import html5
from xml.parsers import expat

from hjtools.io.markup import elements
from hjtools.io.markup.lookahead import Lookahead
from hjtools.io.markup.passage import MISSING_GLYPH, Passage
from hjtools.io.markup.walker import Walker
from hjtools.io.source import UNDECODED, Source

_DECLARATION = re.compile(r"<\?xml\s.*?\?>")
_BEFORE_DECLARATION = re.compile(r"(?=<\?xml\s)")
_DOCUMENT_START = re.compile(r"\s*<(\?xml\s|!DOCTYPE|\w)")


class _Document:
    """One XML document, of which `cat` may have joined several."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._walker = walker = Walker(elements.in_tei, keeps_spaces=False)
        self._parser = parser = expat.ParserCreate("utf-8")
        parser.buffer_text = True
        parser.StartElementHandler = self._start
        parser.EndElementHandler = lambda name: walker.end()
        parser.CharacterDataHandler = walker.text
        parser.EntityDeclHandler = self._refuse_external
        parser.SkippedEntityHandler = lambda name, is_parameter: walker.text(
            html5.get(f"{name};", MISSING_GLYPH)
        )
        self._first_line = 0
        self._root = ""
        self._has_text = False

    @property
    def has_ended(self) -> bool:
        return bool(self._root) and not self._walker.innermost

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        self._root = self._root or name
        self._walker.start(name, {key.lower(): value for key, value in attributes.items()})

    def _refuse_external(self, name: str, _: int, value: str | None, *rest: str | None) -> None:
        if value is None:
            message = f"the external entity {name} is not read: put its text in the file"
            raise self._source.error(message, self._walker.line)

    def _parse(self, text: str, is_final: bool) -> Iterator[Passage]:
        failure = None
        try:
            self._parser.Parse(text, is_final)
        except expat.ExpatError as error:
            line = min(self._first_line + error.lineno - 1, self._walker.line)
            reason = expat.ErrorString(error.code)
            failure = self._source.error(f"this XML is not well-formed: {reason}", line)
        if self.has_ended:
            self._walker.flush()
        self._has_text |= bool(self._walker.done)
        yield from self._walker.done
        self._walker.done.clear()
        if failure:
            raise failure

    def feed(self, text: str, line: int) -> Iterator[Passage]:
        self._walker.line = line
        if not self._first_line and text.strip():
            self._first_line = line
            text = _DECLARATION.sub("", text, count=1)  # its encoding no longer holds
        if self._first_line:
            yield from self._parse(text, is_final=False)

    def close(self) -> Iterator[Passage]:
        if not self._first_line:
            return
        yield from self._parse("", is_final=True)
        if not self._has_text:
            message = f"<{self._root}> has no text outside its header and notes"
            self._source.on_error(self._source.error(message, self._first_line))


def read(source: Source, lines: Lookahead) -> Iterator[Passage]:
    document = _Document(source)
    for number, line in lines:
        if UNDECODED in line:
            raise source.undecoded(number)
        for part in _BEFORE_DECLARATION.split(line + "\n"):
            if document.has_ended and _DOCUMENT_START.match(part):
                yield from document.close()
                document = _Document(source)
            yield from document.feed(part, number)
    yield from document.close()
