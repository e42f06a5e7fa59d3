"""What every markup reader yields."""

from collections.abc import Sequence
from typing import NamedTuple

MISSING_GLYPH = "〓"


class Place(NamedTuple):
    """Where a printed line starts in a passage."""

    offset: int
    page: str
    line: str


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
