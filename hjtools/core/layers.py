"""What a sentence may have over its words.

Words and bunsetsu count from 0. So does a head, and the head of a root is `ROOT`.
"""

from collections.abc import Sequence
from functools import partial
from itertools import accumulate, pairwise
from typing import NamedTuple

ROOT = -1


class Span(NamedTuple):
    """Words `start` to `end - 1` of a sentence."""

    start: int
    end: int


class Luw(NamedTuple):
    start: int
    end: int
    form: str
    pos: str
    lemma: str
    reading: str


class Bunsetsu(Span):
    """A span, with its text and, if the sentence is parsed, the number of its head bunsetsu."""

    form: str = ""
    head: int | None = None


class Tree(NamedTuple):
    heads: list[int]
    relations: list[str]


class Phrasing(NamedTuple):
    """The bunsetsu of a sentence."""

    spans: Sequence[Span] = ()
    roles: Sequence[str] = ()
    """Each word's part in its bunsetsu, such as SEM_HEAD."""
    heads: Sequence[int] = ()
    """Stored only when there is no word tree to derive them from."""
    follows_tree: bool = False
    """Whether heads are to be written, and roles put right, as the word tree gives them."""


class Labels(NamedTuple):
    """The layers word by word, as files and networks have them.

    A field is empty, or has an item for each word. An item that is not known is "" or None.
    """

    bunsetsu: Sequence[str] = ()  # B or I
    roles: Sequence[str] = ()
    bunsetsu_heads: Sequence[int | None] = ()  # on the first word of each
    luw: Sequence[str] = ()  # B or I
    luw_pos: Sequence[str] = ()
    luw_lemma: Sequence[str] = ()
    luw_reading: Sequence[str] = ()
    heads: Sequence[int | None] = ()
    relations: Sequence[str] = ()


# A named tuple's own constructor is a Python function, and several times slower.
new_span = partial(tuple.__new__, Span)
new_luw = partial(tuple.__new__, Luw)


def spans(starts: Sequence[int], length: int) -> list[Span]:
    return list(map(new_span, pairwise([*starts, length])))


def owners(units: Sequence[Span | Luw]) -> list[int]:
    """The unit of each word. `units` cover the sentence, and none is empty."""
    if not units:
        return []
    steps = [0] * units[-1].end
    for unit in units[1:]:
        steps[unit.start] = 1
    return list(accumulate(steps))
