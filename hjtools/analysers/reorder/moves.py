"""The moves that would make a sentence easier, and what must be true of its tree for each."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from math import log, log2
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hjtools.analysers.reorder.barriers import free_runs
from hjtools.analysers.reorder.decode import EXACT, IsFree, Matrix, best_permutation, gain
from hjtools.analysers.reorder.phrases import Bunsetsu, describe_siblings
from hjtools.analysers.reorder.rewrite import is_comma
from hjtools.analysers.reorder.roles import PREDICATES, Role, role_of
from hjtools.analysers.reorder.swaps import Swap, is_much_longer, swap_of
from hjtools.analysers.reorder.tree import arranged
from hjtools.core.sentence import Sentence

_FORBIDDEN = -1e6
# Published prose often has orders that style guides warn of, so the network alone is too lenient.
_FOR_LONG_FIRST = 1.0  # nats for each doubling of length
_FOR_UNNESTING = 4.5  # nats
_FOR_DOUBT = 2.0  # nats
# In training, a sentence that has just two orders is in the wrong one about three times in four.
_TWO_ORDER_BIAS = log(3)


class Move(NamedTuple):
    """Neighbouring phrases of one head, in a new order."""

    phrases: list[range]
    head: int
    gain: float
    unnests: bool = False
    """Whether it just takes a subject from before a clause that has its own."""


def _is_nested(earlier: Bunsetsu, later: Bunsetsu) -> bool:
    """Whether a reader meets a second subject while the first still waits: 私は小林が…"""
    return role_of(earlier[-1]) is Role.SUBJECT and Role.SUBJECT in map(role_of, later[:-1])


def _relief(earlier: Bunsetsu, later: Bunsetsu) -> float:
    """In nats, how much easier a reader finds `later` before `earlier`."""
    if is_comma(earlier[-1][-1]) or not is_much_longer(len(later), len(earlier)):
        return 0.0
    if role_of(earlier[-1]) is Role.SUBJECT and role_of(later[-1]) is not Role.ARGUMENT:
        return 0.0  # a subject usually belongs to such a clause too
    relief = _FOR_LONG_FIRST * log2(len(later) / len(earlier))
    return relief + _FOR_UNNESTING if _is_nested(earlier, later) else relief


def _pair_scores(
    phrases: Sequence[range], head: int, bunsetsu: Bunsetsu, before: Matrix, is_free: IsFree
) -> list[list[float]]:
    """For all the phrases of one head: what is gained if one precedes another."""
    words = [bunsetsu[phrase.start : phrase.stop] for phrase in phrases]
    described = describe_siblings(words, bunsetsu[head])
    # What follows a fixed phrase may be its conjunct, whatever the tree says.
    first = phrases[0].start
    ahead = [role_of(bunsetsu[first - 1]) if first else None, *(p.role for p in described)]
    may_move = [is_free(phrase) and ahead[i] is not Role.FIXED for i, phrase in enumerate(phrases)]
    scores = [[0.0] * len(phrases) for _ in phrases]
    for i, j in combinations(range(len(phrases)), 2):
        score, swap = _FORBIDDEN, swap_of(described[i], described[j])
        if may_move[i] and may_move[j] and swap is not Swap.FORBIDDEN:
            score = float(before[phrases[j][-1], phrases[i][-1]])
            score += _relief(words[i], words[j]) if swap is Swap.FREE else -_FOR_DOUBT
            if _is_nested(words[j], words[i]):  # the network would undo what a writer has mended
                score -= _relief(words[j], words[i])
        scores[j][i], scores[i][j] = score, -score
    return scores


def _blocks(order: Sequence[int]) -> Iterator[Sequence[int]]:
    """The shortest stretches of a permutation that are rearranged within themselves."""
    start = 0
    for end in range(1, len(order) + 1):
        if max(order[start:end]) == end - 1:
            if end - start > 1:
                yield order[start:end]
            start = end


def _is_headline(sentence: Sentence) -> bool:
    """Headlines and list items leave out the particles and verbs that tell phrases apart."""
    return not sentence.tokens[-1].xpos.startswith((*PREDICATES, "助詞", "補助記号"))


def proposed(sentence: Sentence, heads: Sequence[int], before: Matrix) -> list[Move]:
    """The moves to the best order that the phrases' roles allow."""
    bunsetsu = [sentence.tokens[start:end] for start, end in sentence.phrasing.spans]
    if _is_headline(sentence):
        return []
    is_free, moves = free_runs(sentence, range(len(heads))), []
    has_two_orders = sum(1 for b, head in enumerate(heads) if head > b + 1) == 1
    bias = _TWO_ORDER_BIAS if has_two_orders else 0.0

    def note_moves(phrases: list[range]) -> list[range]:
        head = phrases[-1].stop
        if len(phrases) <= EXACT:
            scores = _pair_scores(phrases, head, bunsetsu, before, is_free)
            for block in _blocks(best_permutation(scores)):
                moved = [phrases[i] for i in block]
                later, earlier = (bunsetsu[p.start : p.stop] for p in moved[:2])
                unnests = len(moved) == 2 and _is_nested(earlier, later)
                moves.append(Move(moved, head, gain(scores, block) - bias, unnests))
        return phrases

    arranged(heads, note_moves)
    return moves


def order_after(moves: Sequence[Move], heads: Sequence[int]) -> list[int]:
    place: dict[range, int] = {}
    for move in moves:
        place |= dict(zip(move.phrases, sorted(p.start for p in move.phrases), strict=True))
    return arranged(heads, lambda phrases: sorted(phrases, key=lambda p: place.get(p, p.start)))


def harmless_arcs(move: Move, length: int) -> NDArray[np.bool_]:
    """[dependents, heads]: in any tree of these arcs, the move keeps every phrase whole."""
    start, stop = min(p.start for p in move.phrases), max(p.stop for p in move.phrases)
    allowed = np.ones((length, length), dtype=np.bool_)
    allowed[:stop, start:stop] = allowed[start:stop] = False
    allowed[start:stop, move.head] = True
    group = range(0)  # of phrases that stay together
    for phrase in move.phrases:
        group = range(group.start, phrase.stop) if group and group.stop == phrase.start else phrase
        allowed[group.start : group.stop, group.start : group.stop] = True
    return allowed
