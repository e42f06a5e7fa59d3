"""Orders of bunsetsu that a dependency tree allows: any order of the phrases under one head."""

import random
from collections.abc import Callable, Sequence

from hjtools.core.trees import is_projective_tree

Arrange = Callable[[list[range]], list[range]]
"""Puts sibling phrases in order. A phrase is a range of bunsetsu, whose last is its head."""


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


def shuffled(heads: Sequence[int], rng: random.Random) -> list[int]:
    """A pseudo-sentence of the paper's section 4.2: grammatical, but in no preferred order."""
    return arranged(heads, lambda phrases: rng.sample(phrases, len(phrases)))


def is_head_final_tree(heads: Sequence[int]) -> bool:
    """Whether every arc points right and none cross."""
    if not heads or not all(b < head < len(heads) for b, head in enumerate(heads[:-1])):
        return False
    return is_projective_tree(heads)
