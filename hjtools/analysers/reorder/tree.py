"""Head-final trees of bunsetsu, and the orders that one allows: any order of sibling phrases."""

from collections.abc import Callable, Sequence
from heapq import nlargest
from typing import NamedTuple

from hjtools.core.layers import ROOT
from hjtools.core.trees import is_projective_tree
from hjtools.nn.runtime import Scores

Arrange = Callable[[list[range]], list[range]]
"""Puts sibling phrases in order. A phrase is a range of bunsetsu, whose last is its head."""

_NEGLIGIBLE = 12.0  # nats below the best tree


class ScoredTree(NamedTuple):
    score: float
    heads: list[int]


def arranged(heads: Sequence[int], arrange: Arrange) -> list[int]:
    """The bunsetsu of a projective, head-final tree (the root's head is -1), in a new order."""
    phrases: list[list[range]] = [[] for _ in heads]
    orders: dict[int, list[int]] = {}
    for b, head in enumerate(heads):
        below = phrases[b]
        in_order = arrange(below) if len(below) > 1 else below
        orders[b] = [x for phrase in in_order for x in orders.pop(phrase[-1])] + [b]
        if head >= 0:
            phrases[head].append(range(below[0].start if below else b, b + 1))
    return orders[len(heads) - 1]


def phrase_of(b: int, heads: Sequence[int]) -> range:
    """A bunsetsu and all that depends on it."""
    start = b
    while start and heads[start - 1] <= b:
        start -= 1
    return range(start, b + 1)


def is_head_final_tree(heads: Sequence[int]) -> bool:
    """Whether every arc points right and none cross."""
    if not heads or not all(b < head < len(heads) for b, head in enumerate(heads[:-1])):
        return False
    return is_projective_tree(heads)


def likely_trees(arcs: Scores, count: int) -> list[ScoredTree]:
    """The best head-final trees, best first, by a beam search from the end (Sekine et al., 2000).

    `arcs` is [dependents, heads]. A bunsetsu may hang on the next, or on any ancestor of that.
    """
    beam = [(0.0, [ROOT])]  # the heads of the bunsetsu after b
    for b in reversed(range(len(arcs) - 1)):
        scores, longer = arcs[b].tolist(), []
        for score, heads in beam:
            head = b + 1
            while head != ROOT:
                longer.append((score + scores[head], head, heads))
                head = heads[head - b - 1]
        best = nlargest(count, longer)
        beam = [(s, [head, *heads]) for s, head, heads in best if s > best[0][0] - _NEGLIGIBLE]
    return [ScoredTree(*tree) for tree in beam]
