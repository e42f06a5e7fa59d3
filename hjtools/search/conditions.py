"""What stands between a query's brackets. A condition gives the units of a row that meet it."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from operator import attrgetter

from hjtools.core.token import CACHE_SIZE
from hjtools.search.names import Name, names_of
from hjtools.search.units import Mask, Row, Unit, mask_of, members

ATTRIBUTES: dict[str, Callable[[Unit], str]] = {
    **{name: attrgetter(name) for name in ("form", "lemma", "reading", "pos", "ctype")},
    **{name: attrgetter(f"token.{name}") for name in ("cform", "goshu", "pron", "upos", "xpos")},
    "headword": attrgetter("headword.spelling"),
    "kana": attrgetter("headword.kana"),
}
DEPREL = "deprel"
"""The one attribute that belongs to a unit's place, and not to the unit."""
TAGS = ("pos", "ctype", "cform", "xpos", DEPREL)
"""Attributes in levels, of which a query may give only the first."""


class Condition:
    def mask(self, row: Row) -> Mask:
        if self not in row.known:
            row.known[self] = self._find(row)
        return row.known[self]

    def _find(self, row: Row) -> Mask:
        return row.everything


ANYTHING = Condition()


class Having(Condition):
    """A condition on the unit alone."""

    def __init__(self, holds: Callable[[Unit], bool]) -> None:
        self._holds = lru_cache(CACHE_SIZE)(holds)

    def _find(self, row: Row) -> Mask:
        return mask_of(map(self._holds, row.units))


class Named(Having):
    """A word under any of its names. It remembers enough to say what it may have missed."""

    def __init__(self, text: str) -> None:
        super().__init__(self._try)
        self.name = Name(text)
        self.found: dict[tuple[str, str, str], Unit] = {}
        self.similar: dict[str, None] = {}
        self.written_alike: dict[tuple[str, str], None] = {}
        """Forms, with their lemmas."""
        self.modern: set[tuple[str, str]] = set()
        """The words of modern conjugations that it does not name."""

    def _try(self, unit: Unit) -> bool:
        if self.name.names(unit):
            self.found[unit.lemma, unit.reading, unit.token.xpos] = unit
            return True
        if unit.ctype and not unit.ctype.startswith("文語") and unit.pos != "助動詞":
            self.modern.add((unit.lemma, unit.reading))
        if self.name.spells(unit):
            self.written_alike[unit.form, unit.lemma] = None
        elif not self.found and self.name.resembles(unit):
            self.similar[unit.lemma] = None
        return False


def _levels(tag: str) -> Iterable[str]:
    """文語下二段-ハ行 is also 文語下二段, 下二段 and 下二段-ハ行."""
    for name in (tag, tag.removeprefix("文語")):
        yield from accumulate(re.split("(?=[-:])", name))


class Valued(Having):
    """An attribute that matches a regular expression from end to end, or is one of some values."""

    def __init__(self, attribute: str, wanted: re.Pattern[str] | frozenset[str], text: str) -> None:
        super().__init__(self._try)
        self.attribute, self._wanted, self.text = attribute, wanted, text
        self._accepts = lru_cache(CACHE_SIZE)(self._accept)
        self.has_held = False

    def _accept(self, value: str) -> bool:
        if isinstance(self._wanted, re.Pattern):
            return bool(self._wanted.fullmatch(value))
        return not self._wanted.isdisjoint(_levels(value) if self.attribute in TAGS else [value])

    def _try(self, unit: Unit) -> bool:
        if self.attribute == "lemma":
            return any(map(self._accepts, names_of(unit).exact))
        return self._accepts(ATTRIBUTES[self.attribute](unit))

    def _find(self, row: Row) -> Mask:
        is_relation = self.attribute == DEPREL
        mask = mask_of(map(self._accepts, row.arcs[1])) if is_relation else super()._find(row)
        self.has_held = self.has_held or bool(mask)
        return mask


@dataclass(eq=False)
class Not(Condition):
    condition: Condition

    def _find(self, row: Row) -> Mask:
        return row.everything & ~self.condition.mask(row)


@dataclass(eq=False)
class All(Condition):
    conditions: Sequence[Condition]

    def _find(self, row: Row) -> Mask:
        mask = row.everything
        for condition in self.conditions:
            mask = mask and mask & condition.mask(row)
        return mask


@dataclass(eq=False)
class AnyOf(Condition):
    conditions: Sequence[Condition]

    def _find(self, row: Row) -> Mask:
        mask = 0
        for condition in self.conditions:
            mask |= condition.mask(row)
        return mask


Links = tuple[Sequence[int], Sequence[int]]
"""Two numbers for each unit. A unit is linked to those whose second number is its own first."""

LINKS: dict[str, Callable[[Row], Links]] = {
    "head": lambda row: (row.arcs[0], range(len(row.units))),
    "child": lambda row: (range(len(row.units)), row.arcs[0]),
    "bunsetsu": lambda row: (row.bunsetsu, row.bunsetsu),
    "bunsetsu_head": lambda row: (row.bunsetsu_heads, row.bunsetsu),
}


@dataclass(eq=False)
class Linked(Condition):
    """Some unit to which this one has the link meets the condition."""

    link: str
    condition: Condition

    def _find(self, row: Row) -> Mask:
        if not (targets := self.condition.mask(row)):
            return 0
        own, other = LINKS[self.link](row)
        wanted = {other[target] for target in members(targets)}
        return mask_of(map(wanted.__contains__, own))
