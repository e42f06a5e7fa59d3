"""From pair scores to an order. `before[i, j]` is the log-odds that i should precede j."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from hjtools.analysers.reorder.tree import ScoredTree, arranged

Matrix = NDArray[np.float32]
IsFree = Callable[[range], bool]
"""Whether a run of bunsetsu may move. Nothing passes one that may not."""

EXACT = 9  # phrases under one head; the search visits 2 ** this many sets


def best_permutation(before: Sequence[Sequence[float]]) -> list[int]:
    """The order with the greatest sum of pair scores; past `EXACT` items, a local best."""
    n = len(before)
    if n > EXACT:
        order: list[int] = []
        for item in 3 * list(range(n)):  # insert each where it does best, then again twice
            order = [other for other in order if other != item]
            gains = np.cumsum([0.0, *(before[other][item] for other in order)])
            order.insert(len(order) - int(gains[::-1].argmax()), item)
        return order
    best: list[tuple[float, list[int]]] = [(0.0, [])]  # for each set of items that come first
    for chosen in range(1, 1 << n):
        items = [i for i in range(n) if chosen >> i & 1]
        score, last = max(
            (best[chosen ^ 1 << j][0] + sum(before[i][j] for i in items), j) for j in items
        )
        best.append((score, [*best[chosen ^ 1 << last][1], last]))
    return best[-1][1]


def _free_runs(phrases: Sequence[range], is_free: IsFree) -> Iterator[list[range]]:
    """Runs of phrases that may be rearranged. Each fixed phrase is a run of its own."""
    run: list[range] = []
    for phrase in phrases:
        if is_free(phrase):
            run.append(phrase)
        else:
            yield from (run, [phrase])
            run = []
    yield run


def gain(before: Sequence[Sequence[float]], order: Sequence[int]) -> float:
    return sum(before[i][j] for i, j in combinations(order, 2) if i > j)


def tree_order(before: Matrix, heads: Sequence[int], is_free: IsFree) -> tuple[list[int], float]:
    """The best order that keeps phrases whole and before their heads, and its log-probability.

    An order's score is the sum over pairs of sibling phrases, so each head is solved alone.
    """
    log_odds: list[float] = []

    def arrange(phrases: list[range]) -> list[range]:
        result = []
        for run in _free_runs(phrases, is_free):
            tops = [phrase[-1] for phrase in run]
            scores = before[tops][:, tops].tolist()
            order = best_permutation(scores)
            log_odds.extend(scores[i][j] for i, j in combinations(order, 2))
            result += [run[i] for i in order]
        return result

    order = arranged(heads, arrange)
    return order, -float(np.logaddexp(0, -np.array(log_odds)).sum())


def joint_order(
    before: Matrix, trees: Sequence[ScoredTree], is_free: IsFree
) -> tuple[list[int], list[int]]:
    """The likeliest pair of an order and a tree. `trees` come best first."""
    best: tuple[float, list[int], list[int]] = (-np.inf, [], [])
    for tree in trees:
        if tree.score <= best[0]:
            break
        order, log_probability = tree_order(before, tree.heads, is_free)
        best = max(best, (tree.score + log_probability, order, tree.heads))
    return best[1:]


def _depth_first(before: Matrix) -> tuple[list[int], bool]:
    """Tarjan's topological sort, dropping each edge that closes a cycle; and whether any did."""
    finished: list[int] = []
    is_open: dict[int, bool] = {}
    has_cycle = False
    for root in range(len(before)):
        stack = [] if root in is_open else [(root, iter(np.flatnonzero(before[root] > 0).tolist()))]
        is_open.setdefault(root, True)
        while stack:
            node, targets = stack[-1]
            target = next(targets, None)
            if target is None:
                is_open[node] = False
                finished.append(stack.pop()[0])
            elif target in is_open:
                has_cycle |= is_open[target]
            else:
                is_open[target] = True
                stack.append((target, iter(np.flatnonzero(before[target] > 0).tolist())))
    return finished[::-1], has_cycle


def _tournament(before: Matrix) -> Matrix:
    """A pair that the model cannot tell apart keeps its order."""
    return np.where(before == 0, np.triu(np.ones_like(before), 1), before)


def has_cycle(before: Matrix) -> bool:
    return _depth_first(_tournament(before[:-1, :-1]))[1]


def topological_order(before: Matrix, is_free: IsFree) -> tuple[list[int], float]:
    """The paper's decoder, with the last bunsetsu fixed, and its gain in nats."""
    order = []
    for run in _free_runs([range(b, b + 1) for b in range(len(before) - 1)], is_free):
        items = [phrase[0] for phrase in run]
        order += [items[i] for i in _depth_first(_tournament(before[items][:, items]))[0]]
    return [*order, len(before) - 1], gain(before.tolist(), order)
