"""What every markup reader yields."""

from collections.abc import Sequence
from typing import NamedTuple

MISSING_GLYPH = "〓"
MOST_JOINED = 4000  # printed lines in one passage


class Place(NamedTuple):
    """Where a printed line starts in a passage."""

    offset: int
    page: str
    line: str


class Ruby(NamedTuple):
    """What is printed beside `text[start:end]`: a reading, or now and then a gloss such as ママ."""

    start: int
    end: int
    reading: str


class Passage(NamedTuple):
    """A paragraph, poem or line. No sentence goes past its end."""

    text: str
    line: int
    """In the source file."""
    places: Sequence[Place] = ()
    sample: str = ""
    """The name of the work, if the file gives it."""
    blanks: int = 0
    """In plain text, the blank lines just before it."""
    ruby: Sequence[Ruby] = ()
    """In order of their starts. They overlap where a word has ruby on both sides."""
    starts_work: bool = False
    """Whether a work's body starts here, so that the text before says nothing about it."""


class Draft:
    """The text of a passage and its ruby, while a reader gathers them."""

    def __init__(self) -> None:
        self.characters: list[str] = []
        self.ruby: list[Ruby] = []
        self.last_break = 0
        """Where a note or a printed line last interrupted the text."""

    def __len__(self) -> int:
        return len(self.characters)

    def add(self, text: str) -> None:
        self.characters.extend(text)

    def text(self, start: int = 0) -> str:
        return "".join(self.characters[start:])

    def ends_with(self, text: str) -> bool:
        return len(text) <= len(self) and self.text(len(self) - len(text)) == text

    def annotate(self, start: int, reading: str) -> None:
        """Put ruby on the text from `start` to here."""
        while start < len(self) - 1 and self.characters[start] == " ":
            start += 1
        if start < len(self) and reading:
            self.ruby.append(Ruby(start, len(self), reading))

    def cut(self, start: int) -> None:
        """Take back the text from `start` on."""
        del self.characters[start:]
        while self.ruby and self.ruby[-1].end > start:
            self.ruby.pop()

    def drop_brackets(self, start: int) -> None:
        """Take back the （） round the text from `start` on, if it has them."""
        if self.characters[start : start + 1] != ["（"] or not self.ends_with("）"):
            return
        inside = []
        while self.ruby and self.ruby[-1].end > start:
            inside.append(self.ruby.pop())
        del self.characters[-1], self.characters[start]
        for ruby in reversed(inside):
            first = ruby.start - 1 if ruby.start > start else ruby.start
            end = min(ruby.end - 1, len(self))
            if first < end:
                self.ruby.append(Ruby(first, end, ruby.reading))

    def passage(self, line: int, places: Sequence[Place] = ()) -> Passage:
        return Passage(
            self.text(), line, places, ruby=sorted(self.ruby, key=lambda ruby: ruby.start)
        )


def sample_name(title: str) -> str:
    """A title as one line that is safe to print."""
    return " ".join("".join(c if c.isprintable() else " " for c in title).split())
