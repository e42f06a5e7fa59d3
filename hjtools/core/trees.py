"""Trees over words, seen at the level of LUWs or bunsetsu."""

from bisect import bisect_left
from collections.abc import Sequence

from hjtools.core.layers import ROOT, Luw, Span, owners

Units = Sequence[Span | Luw]


def _depths(heads: Sequence[int]) -> dict[int, int]:
    depths = {ROOT: 0}
    for word in range(len(heads)):
        path = []
        while word not in depths:
            path.append(word)
            word = heads[word]
        for depth, below in enumerate(reversed(path), depths[word] + 1):
            depths[below] = depth
    return depths


def head_words(heads: Sequence[int], units: Units) -> list[int]:
    """The word through which each unit attaches.

    Where several words attach outside, it is the one nearest the root, and the last of those.
    """
    leaving = [
        word
        for unit in units
        for word in range(unit.start, unit.end)
        if not unit.start <= heads[word] < unit.end
    ]
    if len(leaving) == len(units):
        return leaving
    depths, tops = _depths(heads), []
    for unit in units:
        own = leaving[bisect_left(leaving, unit.start) : bisect_left(leaving, unit.end)]
        tops.append(min(reversed(own), key=depths.__getitem__))
    return tops


def hierarchical(heads: Sequence[int], luws: Units) -> list[int]:
    """The same tree, changed so that each LUW meets the rest through one word only."""
    if not luws:
        return list(heads)
    tops = head_words(heads, luws)
    top_of = [tops[luw] for luw in owners(luws)]
    result = []
    for word, head in enumerate(heads):
        if head == ROOT or top_of[head] == top_of[word]:
            result.append(head)
        elif word == top_of[word]:
            result.append(top_of[head])
        else:
            result.append(top_of[word])
    return result


def is_hierarchical(heads: Sequence[int], luws: Units) -> bool:
    """Whether a tree is as `hierarchical` would make it."""
    owner = owners(luws)
    tops = {word for word, head in enumerate(heads) if head == ROOT or owner[head] != owner[word]}
    return len(tops) == len(luws) and all(heads[top] in tops or heads[top] == ROOT for top in tops)


def is_projective_tree(heads: Sequence[int]) -> bool:
    """Whether there is one root, no cycle and no crossing: whether a stack can build the arcs."""
    waiting = [0] * (len(heads) + 1)  # dependents not yet attached; the last item is ROOT's
    for head in heads:
        waiting[head] += 1
    stack: list[int] = []
    for top in range(len(heads)):
        while stack:
            below = stack[-1]
            if heads[below] == top and not waiting[below]:
                stack.pop()
            elif heads[top] == below and not waiting[top]:
                top = stack.pop()
            else:
                break
            waiting[top] -= 1
        stack.append(top)
    return len(stack) == 1 and heads[stack[0]] == ROOT


def word_in_cycle(heads: Sequence[int]) -> int | None:
    """A word that is its own ancestor, if there is one."""
    reached_from: list[int | None] = [None] * len(heads)
    for start in range(len(heads)):
        word = start
        while word != ROOT and reached_from[word] is None:
            reached_from[word] = start
            word = heads[word]
        if word != ROOT and reached_from[word] == start:
            return word
    return None


def bunsetsu_heads(
    heads: Sequence[int], bunsetsu: Sequence[Span], tops: Sequence[int] = ()
) -> list[int]:
    """The head of each bunsetsu as CaboCha has it: always to the right, and ROOT for the last.

    UD hangs later conjuncts on the first. Here each hangs on the next, and the last takes the
    head of the whole. `tops` are the `head_words`, if the caller has them.
    """
    owner, final = owners(bunsetsu), len(bunsetsu) - 1
    tops = tops or head_words(heads, bunsetsu)
    result = [ROOT if heads[top] == ROOT else owner[heads[top]] for top in tops]
    later: dict[int, list[int]] = {}
    for b, head in enumerate(result):
        if ROOT < head < b:
            later.setdefault(head, []).append(b)
    last: dict[int, int] = {}  # of a coordination that is already turned round
    for first in sorted(later, reverse=True):
        chain = [first, *(last.get(b, b) for b in later[first])]
        last[first] = chain[-1]
        for b, head in zip(chain, [*chain[1:], result[first]], strict=True):
            result[b] = head
    return [head if head > b else final for b, head in enumerate(result[:-1])] + [ROOT]
