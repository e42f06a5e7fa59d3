"""A bare word, which dictionaries may list as one where UniDic has two: 思ひ出づ, あはれなり."""

from functools import cache

from hjtools.grammar.kana import HAS_KANJI
from hjtools.search.conditions import Condition, Having, Named
from hjtools.search.names import Name
from hjtools.search.patterns import Either, One, Pattern
from hjtools.search.units import Mask, Row, Unit, members

_COPULAS = ("なり", "たり")
_JOINING_FORMS = ("", "連用", "語幹")
_SHORTEST_KANA = 3  # two kana are too often two words by chance


def _is_content(unit: Unit) -> bool:
    return not unit.is_symbol and not unit.pos.startswith("助")


class _InTwo(Condition):
    """Met by the first of two units that make up a word."""

    def __init__(self, word: Name) -> None:
        self._word, self._name = word, cache(Name)
        self._first = Having(lambda unit: bool(self._rests(unit)))

    def _rests(self, first: Unit) -> set[str]:
        """What the second unit has to be."""
        can_start = _is_content(first) and first.token.cform[:2] in _JOINING_FORMS
        if not can_start or not self._word.may_start_with(first):
            return set()
        word = self._word.plain
        return {word.removeprefix(spelling) for spelling in first.spellings} - {word, ""}

    def _is_rest(self, rest: str, first: Unit, second: Unit) -> bool:
        if rest in _COPULAS:
            can_end = "形状詞" in first.pos and second.ctype.endswith("断定")
        else:
            can_end = _is_content(second)
        return can_end and self._name(rest).names(second)

    def _find(self, row: Row) -> Mask:
        mask = 0
        for at in members(self._first.mask(row) & row.everything >> 1):
            first, second = row.units[at : at + 2]
            if any(self._is_rest(rest, first, second) for rest in self._rests(first)):
                mask |= 1 << at
        return mask


def bare_word(whole: Named) -> Pattern:
    word = whole.name
    if len(word.plain) < (2 if HAS_KANJI.search(word.plain) else _SHORTEST_KANA):
        return One(whole)
    return Either([One(whole), One(_InTwo(word), length=2)])
