"""The moves that are safe: those whose phrases are read alike before and after."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hjtools.analysers.reorder.moves import Move, harmless_arcs, order_after
from hjtools.analysers.reorder.rewrite import rewrite
from hjtools.analysers.reorder.roles import Role, role_of
from hjtools.core.layers import ROOT
from hjtools.core.sentence import Sentence
from hjtools.nn.runtime import Scores


class _Bar(NamedTuple):
    """The probability that a reading needs: by itself, and with a second witness."""

    alone: float
    witnessed: float


_BEFORE, _AFTER = _Bar(0.95, 0.65), _Bar(0.9, 0.5)
_TO_BURY = 0.98


def certainty(arcs: Scores, allowed: NDArray[np.bool_]) -> float:
    """The probability that every bunsetsu takes an allowed head."""
    return float((np.exp(arcs) * allowed)[:-1].sum(axis=1).prod())


def _buries(move: Move, sentence: Sentence, heads: Sequence[int]) -> bool:
    """Whether it puts the first modifier of a clause further in: 大切に恩師が譲ってくれた…

    The modifier might belong beyond the clause, and the parser always prefers the nearer head.
    """
    first = min(move.phrases, key=lambda phrase: phrase.start)
    ahead = [b for b in range(first.stop) if heads[b] == move.head]
    *others, own = (role_of(sentence.tokens[slice(*sentence.phrasing.spans[b])]) for b in ahead)
    is_opening = all(role is Role.SUBJECT for role in others)
    return heads[move.head] != ROOT and is_opening and own is not Role.SUBJECT


def is_safe(
    move: Move,
    sentence: Sentence,
    heads: Sequence[int],
    arcs: Scores,
    *,
    score: Callable[[Sentence], Scores],
    parse: Callable[[Sentence], Sequence[int]],
) -> bool:
    """`score` gives the reordering network's `arcs` for a sentence, and `parse` the parser's tree.

    The parser knows only well-ordered text, so it reads as a reader would who suspects nothing.
    """

    def parser_agrees(text: Sentence, allowed: NDArray[np.bool_]) -> bool:
        return all(allowed[b, head] for b, head in enumerate(parse(text)[:-1]))

    allowed = harmless_arcs(move, len(heads))
    before = certainty(arcs, allowed)
    if before < (_TO_BURY if _buries(move, sentence, heads) else _BEFORE.witnessed):
        return False
    # Two subjects in a row mislead the parser, and are themselves a sign of two clauses.
    if before < _BEFORE.alone and not move.unnests and not parser_agrees(sentence, allowed):
        return False
    order = order_after([move], heads)
    result, allowed = rewrite(sentence, order, heads), allowed[order][:, order]
    after = certainty(score(result), allowed)
    return after >= _AFTER.alone or (after >= _AFTER.witnessed and parser_agrees(result, allowed))
