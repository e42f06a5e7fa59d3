"""Trees over words, seen at the level of LUWs or bunsetsu."""

from collections.abc import Sequence

from hjtools.core.sentence import BUNSETSU_HEAD, Sentence, Span


def owners(units: Sequence[Span]) -> list[int]:
    """The unit of each word."""
    return [u for u, (start, end) in enumerate(units) for _ in range(start, end)]


def head_words(heads: Sequence[int], units: Sequence[Span]) -> list[int]:
    """The word through which each unit attaches. Heads count from 0, and the root is its own.

    Where several words attach outside, it is the one nearest the root, and the last of those.
    """

    def depth(word: int) -> int:
        steps = 0
        while heads[word] != word:
            word, steps = heads[word], steps + 1
        return steps

    result = []
    for start, end in units:
        leaving = [
            i for i in range(end - 1, start - 1, -1) if heads[i] == i or not start <= heads[i] < end
        ]
        result.append(leaving[0] if len(leaving) == 1 else min(leaving, key=depth))
    return result


def zero_based_heads(sentence: Sentence) -> list[int]:
    return [head - 1 if head else i for i, head in enumerate(sentence.heads)]


def hierarchical(heads: Sequence[int], luws: Sequence[Span]) -> list[int]:
    """The same tree, changed so that each LUW meets the rest through one word only."""
    if not luws:
        return list(heads)
    owner, top = owners(luws), head_words(heads, luws)
    return [
        head
        if owner[head] == owner[i]
        else top[owner[head]]
        if i == top[owner[i]]
        else top[owner[i]]
        for i, head in enumerate(heads)
    ]


def is_hierarchical(heads: Sequence[int], luws: Sequence[Span]) -> bool:
    """Whether a tree is as `hierarchical` would make it."""
    owner = owners(luws)
    tops = {i for i, head in enumerate(heads) if head == i or owner[head] != owner[i]}
    return len(tops) == len(luws) and all(heads[i] in tops for i in tops)


def is_projective_tree(heads: Sequence[int]) -> bool:
    """Whether there is one root, no cycle and no crossing: whether a stack can build the arcs."""
    waiting = [0] * len(heads)  # dependents not yet attached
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
    return len(stack) == 1 and heads[stack[0]] == stack[0]


def bunsetsu_heads(heads: Sequence[int], bunsetsu: Sequence[Span]) -> list[int]:
    """The head of each bunsetsu as CaboCha has it: always to the right, and -1 for the last.

    UD hangs later conjuncts on the first. Here each hangs on the next, and the last takes the
    head of the whole.
    """
    owner, count = owners(bunsetsu), len(bunsetsu)
    result = [-1 if heads[top] == top else owner[heads[top]] for top in head_words(heads, bunsetsu)]
    later: dict[int, list[int]] = {}
    for b, head in enumerate(result):
        if 0 <= head < b:
            later.setdefault(head, []).append(b)
    last: dict[int, int] = {}  # of a coordination that is already turned round
    for first in sorted(later, reverse=True):
        chain = [first, *(last.get(b, b) for b in later[first])]
        last[first] = chain[-1]
        for b, head in zip(chain, [*chain[1:], result[first]], strict=True):
            result[b] = head
    return [head if head > b else count - 1 for b, head in enumerate(result[:-1])] + [-1]


def bunsetsu_tree(sentence: Sentence) -> list[int]:
    """A sentence's bunsetsu heads, as given or else from its UD tree; empty if it has neither."""
    bunsetsu = sentence.bunsetsu
    given = [sentence.words[start].get(BUNSETSU_HEAD) for start, _ in bunsetsu]
    if all(head.isdecimal() for head in given):
        return [int(head) - 1 for head in given]
    heads = zero_based_heads(sentence)
    return bunsetsu_heads(heads, bunsetsu) if heads else []
