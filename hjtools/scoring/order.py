"""Pair and sentence agreement, for a system sentence that is the gold one in another order."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import comb
from typing import NamedTuple

from hjtools.analysers.reorder import COMMAS
from hjtools.core.sentence import Sentence
from hjtools.core.token import Token
from hjtools.scoring.align import Stretch, characters
from hjtools.scoring.counts import Score

ORDER_METRICS = ("pair_agreement", "sentence_agreement")

_MOST_RETRIES = 2_000
_WITHOUT_COMMAS = dict.fromkeys(map(ord, COMMAS))


class Agreement(NamedTuple):
    pairs_in_order: int
    pairs: int


def _bare(words: Sequence[Token]) -> str:
    return "".join(characters(words)).translate(_WITHOUT_COMMAS)


def spelling_order(text: str, units: list[str]) -> list[int] | None:
    """The order of `units` that spells `text`; of equal units, the earlier comes first."""
    if sum(map(len, units)) != len(text):
        return None
    unused: dict[str, list[int]] = defaultdict(list)  # by spelling, the earliest last
    for unit in reversed(range(len(units))):
        unused[units[unit]].append(unit)
    lengths = sorted(set(map(len, units)))

    def choices(at: int) -> Iterator[int]:
        spellings = {text[at : at + length] for length in lengths}
        return iter(sorted(unused[spelling][-1] for spelling in spellings if unused.get(spelling)))

    order: list[int] = []
    at, stack = 0, [choices(0)]
    for _ in range(len(units) + _MOST_RETRIES):
        if len(order) == len(units):
            break
        if (choice := next(stack[-1], None)) is not None:
            order.append(unused[units[choice]].pop())
            at += len(units[choice])
            stack.append(choices(at))
        elif order:
            unused[units[order[-1]]].append(order[-1])
            at -= len(units[order.pop()])
            stack.pop()
        else:
            break
    return order if len(order) == len(units) else None


def _pairs_in_order(order: list[int]) -> int:
    count = 0
    seen: list[int] = []
    for unit in order:
        smaller = bisect(seen, unit)
        seen.insert(smaller, unit)
        count += smaller
    return count


def _agreement(system: Sentence, gold: Sentence) -> Agreement | None:
    """None unless one side's bunsetsu spell the other. Commas and the last do not count."""
    for cut, other in ((gold, system), (system, gold)):
        units = [_bare(cut.tokens[start:end]) for start, end in cut.phrasing.spans]
        if units and (order := spelling_order(_bare(other.tokens), units)):
            movable = [b for b in order if b < len(units) - 1]
            return Agreement(_pairs_in_order(movable), comb(len(movable), 2))
    return None


def order_counts(stretch: Stretch) -> dict[str, Score]:
    """Empty unless the stretch is one sentence on each side, and one of them has bunsetsu."""
    if len(stretch.system) > 1 or len(stretch.gold) > 1:
        return {}
    [system], [gold] = stretch.system, stretch.gold
    found = None
    if stretch.difference:
        found = _agreement(system, gold)
    elif bunsetsu := gold.phrasing.spans or system.phrasing.spans:
        pairs = comb(len(bunsetsu) - 1, 2)
        found = Agreement(pairs, pairs)
    if not found:
        return {}
    right, pairs = found
    return {
        "pair_agreement": Score(right, pairs, pairs),
        "sentence_agreement": Score(1 if right == pairs else 0, 1, 1),
    }
