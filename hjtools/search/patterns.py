"""Sequences of units. A pattern moves a whole set of places at once, so nothing backtracks."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

from hjtools.search.conditions import Condition
from hjtools.search.units import Mask, Row, members


class Pattern(Protocol):
    def step(self, row: Row, places: Mask, is_back: bool) -> Mask:
        """Where a match that starts at one of `places` may end, or the reverse if `is_back`."""


@dataclass
class One:
    condition: Condition
    length: int = 1
    """In units, of which the condition is about the first."""

    def step(self, row: Row, places: Mask, is_back: bool) -> Mask:
        units = self.condition.mask(row)
        return places >> self.length & units if is_back else (places & units) << self.length


@dataclass
class Edge:
    """The start or end of the sentence."""

    is_end: bool

    def step(self, row: Row, places: Mask, is_back: bool) -> Mask:
        return places & (1 << len(row.units) if self.is_end else 1)


@dataclass
class Series:
    parts: Sequence[Pattern]

    def step(self, row: Row, places: Mask, is_back: bool) -> Mask:
        for part in reversed(self.parts) if is_back else self.parts:
            places = places and part.step(row, places, is_back)
        return places


@dataclass
class Either:
    choices: Sequence[Pattern]

    def step(self, row: Row, places: Mask, is_back: bool) -> Mask:
        reached = 0
        for choice in self.choices:
            reached |= choice.step(row, places, is_back)
        return reached


@dataclass
class Repeat:
    part: Pattern
    fewest: int
    most: int | None

    def step(self, row: Row, places: Mask, is_back: bool) -> Mask:
        enough = len(row.units) + 1  # more rounds than this can change nothing
        for _ in range(min(self.fewest, enough)):
            places = self.part.step(row, places, is_back)
        reached = places
        for _ in range(enough if self.most is None else self.most - self.fewest):
            if not (places := self.part.step(row, places, is_back) & ~reached):
                break
            reached |= places
        return reached


def matches(pattern: Pattern, row: Row) -> Iterator[tuple[int, int]]:
    """The start and end of the shortest match from each unit. An empty match is none."""
    every_end = row.everything << 1
    for start in members(pattern.step(row, every_end, is_back=True)):
        if lengths := pattern.step(row, 1 << start, is_back=False) >> start + 1:
            yield start, start + 1 + next(members(lengths))
