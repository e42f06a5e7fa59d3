"""A bare word, which dictionaries may list as one where UniDic has two: 思ひ出づ, あはれなり."""

from functools import partial

from hjtools.grammar.kana import HAS_KANJI
from hjtools.grammar.lookup import standard_spelling
from hjtools.search.conditions import Having, Named
from hjtools.search.names import Name
from hjtools.search.patterns import Either, One, Pattern, Series
from hjtools.search.units import Unit

_COPULAS = ("なり", "たり")
_LONGEST = 12
_SHORTEST_KANA = 3  # two kana are too often two words by chance


def _is_content(unit: Unit) -> bool:
    return not unit.is_symbol and not unit.pos.startswith("助")


def _starts(first: str, is_before_copula: bool, unit: Unit) -> bool:
    if is_before_copula:
        can_start = "形状詞" in unit.pos
    else:
        can_start = _is_content(unit) and unit.token.cform[:2] in ("", "連用", "語幹")
    return can_start and first in unit.spellings


def _ends(last: Name, unit: Unit) -> bool:
    can_end = unit.ctype.endswith("断定") if last.text in _COPULAS else _is_content(unit)
    return can_end and last.names(unit)


def bare_word(whole: Named) -> Pattern:
    word = standard_spelling(whole.name.text)
    choices: list[Pattern] = [One(whole)]
    if len(word) <= _LONGEST and (HAS_KANJI.search(word) or len(word) >= _SHORTEST_KANA):
        for cut in range(1, len(word)):
            first = Having(partial(_starts, word[:cut], word[cut:] in _COPULAS))
            last = Having(partial(_ends, Name(word[cut:])))
            choices.append(Series([One(first), One(last)]))
    return Either(choices)
