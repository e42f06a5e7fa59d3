"""TEI, OCX and XHTML, through expat, which fetches nothing."""

import re
from collections.abc import Iterator
from html.entities import html5
from xml.parsers import expat

from hjtools.io.markup.passage import MISSING_GLYPH, Passage, Place
from hjtools.io.source import UNDECODED, Source

_START = re.compile(r"\s*<(\?xml|!DOCTYPE|(\w+:)?(TEI|teiCorpus|doc|html)[\s>])")
_SKIPPED = set(
    """teiHeader facsimile standOff sourceDoc note rt rp fw del rdg reg corr expan figure figDesc
    comment script style""".split()
)
_ALTERNATIVES = {"reg", "corr", "expan"}  # skipped only beside the source's own reading
_BLOCKS = set(
    "p s head lg div sp speaker ab item cell doc text body eos br li h1 h2 h3 h4 h5 h6".split()
)
_SPACE = re.compile(r"[ \t\n]+")
_LAYOUT_SPACE = re.compile("(?<![!-~]) | (?![!-~])")  # only a space between Latin words is text
_LONGEST = 100_000  # characters; a longer paragraph is cut at its next printed line


def recognises(head: list[str]) -> bool:
    return bool(_START.match("\n".join(head[:10]) + "\n"))


class _Walker:
    def __init__(self, source: Source) -> None:
        self.done: list[Passage] = []
        self.parser = expat.ParserCreate("utf-8")
        self.parser.buffer_text = True
        self.parser.StartElementHandler = self._start
        self.parser.EndElementHandler = self._end
        self.parser.CharacterDataHandler = self._add
        self.parser.EntityDeclHandler = self._refuse_external
        self.parser.SkippedEntityHandler = lambda name, is_parameter: self._add(
            html5.get(f"{name};", MISSING_GLYPH)
        )
        self._source, self._sample = source, ""
        self._open: list[str] = []
        self._ends_in_space = False
        self._skipped_at = 0  # the depth of the element being skipped
        self._parts: list[str] = []
        self._places: list[Place] = []
        self._size = self._size_at_glyph = self._first_line = 0
        self._page, self._line, self._next_line = "", "", ""

    def _refuse_external(self, name: str, _: int, value: str | None, *rest: str | None) -> None:
        if value is None:
            message = f"the external entity {name} is not read: put its text in the file"
            raise self._source.error(message, self.parser.CurrentLineNumber)

    def _flush(self) -> None:
        if self._parts:
            self.done.append(
                Passage("".join(self._parts), self._first_line, self._places, self._sample)
            )
        self._parts, self._places, self._size = [], [], 0

    def _add(self, text: str) -> None:
        if self._skipped_at:
            if self._open[-1:] == ["title"] and not self._sample:
                self._sample = " ".join(text.split())
            return
        last = self._parts[-1][-1] if self._parts else ""
        spaced = _SPACE.sub(" ", " " * self._ends_in_space + text)
        text, self._ends_in_space = (
            _LAYOUT_SPACE.sub("", last + spaced)[len(last) :],
            spaced.endswith(" "),
        )
        if not text:
            return
        if self._next_line or (self._line and not self._parts):
            self._line, self._next_line = self._next_line or self._line, ""
            self._places.append(Place(self._size, self._page, self._line))
        self._first_line = self._first_line if self._parts else self.parser.CurrentLineNumber
        self._parts.append(text)
        self._size += len(text)

    def _is_block(self, name: str) -> bool:
        return name in _BLOCKS or (name == "l" and "lg" not in self._open)

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        name, parent = name.rpartition(":")[2], self._open[-1:]
        self._open.append(name)
        if self._skipped_at:
            return
        is_skipped = name in _SKIPPED and (name not in _ALTERNATIVES or parent == ["choice"])
        if is_skipped or (name == "head" and parent == ["html"]):
            self._skipped_at = len(self._open)
        elif name == "odoriji" and "orig" in attributes:
            self._add(attributes["orig"])
            self._skipped_at = len(self._open)
        elif name == "pb":
            self._page, self._line, self._next_line = attributes.get("n", ""), "0", "1"
        elif name == "lb":  # counted only when text follows, since files double them
            self._next_line = attributes.get("n") or str(
                int(self._line) + 1 if self._line.isdecimal() else 1
            )
        elif name == "gap" or (name == "img" and attributes.get("class") == "gaiji"):
            self._add(MISSING_GLYPH)
        if self._is_block(name) or (name == "lb" and self._size > _LONGEST):
            self._flush()
        self._sample, self._size_at_glyph = attributes.get("textID", self._sample), self._size

    def _end(self, _: str) -> None:
        name = self._open.pop()
        if self._skipped_at:
            self._skipped_at *= self._skipped_at <= len(self._open)
        elif name == "g" and self._size == self._size_at_glyph:
            self._add(MISSING_GLYPH)
        elif self._is_block(name) or not self._open:
            self._flush()


def read(source: Source) -> Iterator[Passage]:
    walker, number, has_started = _Walker(source), 0, False
    try:
        for number, line in source.numbered():
            if UNDECODED in line:
                raise source.undecoded(number)
            # A declaration must come first, but users' files may start with a blank line.
            line = line if has_started else re.sub(r"<\?xml.*?\?>", "", line, count=1)
            has_started = has_started or bool(line.strip())
            walker.parser.Parse(line + "\n")
            yield from walker.done
            walker.done.clear()
        walker.parser.Parse("", True)
    except expat.ExpatError as error:
        reason = (
            "`cat` cannot join XML files: name them instead"
            if error.code == 9
            else expat.ErrorString(error.code)
        )
        raise source.error(
            f"this XML is not well-formed: {reason}", min(error.lineno, number)
        ) from None
    yield from walker.done
