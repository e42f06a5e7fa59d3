"""Pair and sentence agreement, for a system sentence that is the gold one in another order."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from hjtools.analysers.reorder import COMMAS
from hjtools.core.sentence import Sentence
from hjtools.core.token import Token
from hjtools.scoring.align import characters

_MOST_TRIES = 2_000
_WITHOUT_COMMAS = dict.fromkeys(map(ord, COMMAS))


class Agreement(NamedTuple):
    pairs_in_order: int
    pairs: int


def _bare(words: Sequence[Token]) -> str:
    return "".join(characters(word.form) for word in words).translate(_WITHOUT_COMMAS)


def _spell(text: str, units: list[str]) -> list[int] | None:
    """The order of `units` that spells `text`; of equal units, the earlier comes first."""
    if sum(map(len, units)) != len(text):
        return None

    def choices(at: int, used: list[int]) -> Iterator[int]:
        free = set(range(len(units))).difference(used)
        first = {units[i]: i for i in sorted(free, reverse=True) if text.startswith(units[i], at)}
        return iter(sorted(first.values()))

    order: list[int] = []
    stack = [choices(0, order)]
    for _ in range(_MOST_TRIES):
        if len(order) == len(units) or not stack:
            break
        if (unit := next(stack[-1], None)) is None:
            del stack[-1], order[-1:]
        else:
            order.append(unit)
            stack.append(choices(sum(len(units[i]) for i in order), order))
    return order if len(order) == len(units) else None


def agreement(system: Sentence, gold: Sentence) -> Agreement | None:
    """None unless one side's bunsetsu spell the other. Commas and the last do not count."""
    for cut, other in ((gold, system), (system, gold)):
        units = [_bare(cut.tokens[start:end]) for start, end in cut.phrasing.spans]
        if units and (order := _spell(_bare(other.tokens), units)):
            pairs = list(combinations([b for b in order if b < len(units) - 1], 2))
            return Agreement(sum(a < b for a, b in pairs), len(pairs))
    return None
