"""Turning the elements and text of a document into passages, as a parser meets them."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from hjtools.io.markup import glyphs, notation
from hjtools.io.markup.elements import SOURCE_READINGS, Attributes, Role
from hjtools.io.markup.passage import MISSING_GLYPH, Draft, Passage, Place, sample_name

_SPACE = re.compile(r"([ \t\n]+)")
_SPACED = re.compile("[!-\u1fff가-힣]")  # of the scripts that put spaces between words
_NUMBER = re.compile(r"\d{1,9}")
_REPEATED_MARK = re.compile("^(.)(?:\xa0\\1)+$")  # Aozora's XHTML puts 傍記 on each character
_LONGEST = 100_000  # characters; a longer paragraph is cut at its next printed line
_ASIDES = (Role.TITLE, Role.RUBY_TEXT, Role.NOTE)  # their text is gathered apart


@dataclass
class _Element:
    name: str
    role: Role
    attributes: Attributes
    draft: Draft
    start: int
    """Where it began in `draft`, which may have been finished since."""
    ruby_start: int | None = None
    """Where the base of its next ruby begins."""
    is_settled: bool = False
    """Whether the source's own reading has been met among its alternatives."""


class Walker:
    def __init__(self, role_of: Callable[[str, Attributes, str], Role], keeps_spaces: bool) -> None:
        """Unless it `keeps_spaces`, a space is layout except in scripts such as Latin."""
        self.done: list[Passage] = []
        self.line = 0
        """Of the file, which the parser sets."""
        self.open_names: Counter[str] = Counter()
        self._role_of, self._keeps_spaces = role_of, keeps_spaces
        self._draft = self._body = Draft()
        self._notes = notation.Notes(self._body)
        self._open = [_Element("", Role.BLOCK, {}, self._draft, 0)]
        self._space, self._first_line = "", 0
        self._sample, self._has_started = "", False
        self._places: list[Place] = []
        self._page, self._printed_line, self._next_printed_line = "", "", ""

    @property
    def innermost(self) -> str:
        return self._open[-1].name

    def flush(self) -> None:
        """End the passage."""
        if self._draft is not self._body:
            return
        space, self._space = self._space, ""
        if not self._body.characters:
            return
        if self._is_text(space):
            self._body.add(space)
        passage = self._body.passage(self._first_line, self._places)
        starts_work = not self._has_started and bool(passage.text.strip())
        self.done.append(passage._replace(sample=self._sample, starts_work=starts_work))
        self._has_started |= starts_work
        self._draft = self._body = Draft()
        self._notes, self._places = notation.Notes(self._body), []

    def text(self, text: str) -> None:
        if self._open[-1].role in (Role.SKIPPED, Role.HEADER):
            return
        for i, part in enumerate(_SPACE.split(text)):
            if i % 2:
                self._space += part
            elif part:
                self._add(part)

    def _is_text(self, space: str) -> bool:
        return self._keeps_spaces and not space.strip(" ")

    def _add(self, text: str) -> None:
        draft, space, self._space = self._draft, self._space, ""
        if space and draft.characters:
            if self._is_text(space):
                draft.add(space)
            elif _SPACED.match(draft.characters[-1]) and _SPACED.match(text):
                draft.add(" ")
        if draft is self._body:
            is_first = not draft.characters
            if is_first:
                self._first_line = self.line
            if self._next_printed_line or (self._printed_line and is_first):
                self._printed_line = self._next_printed_line or self._printed_line
                self._next_printed_line = ""
                self._places.append(Place(len(draft), self._page, self._printed_line))
        draft.add(text)

    def _role(self, name: str, attributes: Attributes) -> Role:
        parent = self._open[-1]
        if parent.role == Role.HEADER:
            return Role.TITLE if name == "title" and not self._sample else Role.HEADER
        if parent.role == Role.SKIPPED:
            return Role.SKIPPED
        if parent.role == Role.ALTERNATIVES and not self._is_chosen(name, parent):
            return Role.SKIPPED
        if name == "l" and not self.open_names["lg"]:
            return Role.BLOCK
        return self._role_of(name, attributes, parent.name)

    def _is_chosen(self, name: str, group: _Element) -> bool:
        if group.is_settled or group.draft is not self._draft:
            return False
        if name in SOURCE_READINGS:
            group.is_settled = True
            self._draft.cut(group.start)
            while self._draft is self._body and self._places:
                if self._places[-1].offset < group.start:
                    break
                self._next_printed_line = self._places.pop().line
        return len(self._draft) == group.start

    def start(self, name: str, attributes: Attributes) -> None:
        role, parent = self._role(name, attributes), self._open[-1]
        name = name.rpartition(":")[2]
        if role in (Role.BLOCK, Role.WORK):
            self.flush()
        if role == Role.WORK:
            self._sample, self._has_started = "", False
            self._page, self._printed_line, self._next_printed_line = "", "", ""
        if role == Role.RUBY_BASE and parent.ruby_start is None:
            parent.ruby_start = len(self._draft)
        element = _Element(name, role, attributes, self._draft, len(self._draft))
        if role == Role.RUBY:
            element.ruby_start = element.start
        if role in _ASIDES:
            self._draft = Draft()
        elif role not in (Role.SKIPPED, Role.HEADER):
            self._apply(element)
        self._open.append(element)
        self.open_names[name] += 1

    def _apply(self, element: _Element) -> None:
        """What an element's name and attributes put into the text."""
        name, attributes = element.name, element.attributes
        if "textid" in attributes:
            self._sample = sample_name(attributes["textid"])
        if name == "odoriji" and attributes.get("orig"):
            self._add(attributes["orig"])
            element.role = Role.SKIPPED
        elif name == "gap":
            self._add(MISSING_GLYPH)
        elif name == "img" and attributes.get("class") == "gaiji":
            self._add(glyphs.in_image(attributes.get("alt", ""), self._draft.ends_with("q")))
        elif name == "pb":
            self._page = attributes.get("n", "")
            self._printed_line, self._next_printed_line = "0", "1"
        elif name == "lb" and self._draft is self._body:
            # Counted only when text follows, since files double them.
            last = int(self._printed_line) if _NUMBER.fullmatch(self._printed_line) else 0
            self._next_printed_line = attributes.get("n") or str(last + 1)
            if len(self._body) > _LONGEST:
                self.flush()

    def end(self) -> None:
        element = self._open.pop()
        self.open_names[element.name] -= 1
        if element.role in _ASIDES:
            aside, self._draft = self._draft.text(), element.draft
            self._end_aside(element.role, aside)
        elif element.role in (Role.BLOCK, Role.LINE_END, Role.WORK):
            self.flush()
        elif element.role not in (Role.SKIPPED, Role.HEADER) and element.draft is self._draft:
            self._end_inline(element)

    def _end_aside(self, role: Role, aside: str) -> None:
        draft, parent = self._draft, self._open[-1]
        if role == Role.TITLE:
            self._sample = sample_name(aside)
        elif role == Role.RUBY_TEXT:
            start = parent.ruby_start if parent.draft is draft else None
            if start is None or start == len(draft):  # a second reading of the same base
                start = notation.base_start(draft)
            draft.annotate(start, _REPEATED_MARK.sub(r"\1", aside))
            parent.ruby_start = len(draft) if parent.role == Role.RUBY else None
        elif draft.ends_with("※") and aside.startswith("［＃"):
            draft.characters[-1:] = notation.glyph(aside[2:-1])
        elif draft is self._body:
            self._notes.apply(aside[2:-1])

    def _end_inline(self, element: _Element) -> None:
        draft, start = self._draft, element.start
        if reading := element.attributes.get("rt") or element.attributes.get("rubytext"):
            draft.annotate(start, reading)
        elif element.name == "g" and len(draft) == start:
            self._add(MISSING_GLYPH)
        elif element.role == Role.SMALL_TYPE:
            notation.drop_reference(draft, start)
        elif element.role == Role.SPLIT_NOTE:
            draft.drop_brackets(start)
