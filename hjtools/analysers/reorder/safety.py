"""The moves that are safe: those whose phrases are read alike before and after."""

from collections.abc import Callable, Sequence
from math import log

import numpy as np
from numpy.typing import NDArray

from hjtools.analysers.reorder.moves import Move, harmless_arcs, order_after
from hjtools.analysers.reorder.rewrite import rewrite
from hjtools.core.sentence import Sentence
from hjtools.nn.runtime import Scores

# The probability that a reading needs.
_WITH_WITNESS = 0.8
_ALONE = 0.9
_AFTERWARDS = 0.3  # lower, since the network suspects even good sentences of being shuffled

_SUREST = 0.999
_EVIDENCE = 7.0  # nats


def certainty(arcs: Scores, allowed: NDArray[np.bool_]) -> float:
    """The probability that every bunsetsu takes an allowed head."""
    return float((np.exp(arcs) * allowed)[:-1].sum(axis=1).prod())


def _evidence(probability: float, gain: float) -> float:
    """In nats, that a move is both harmless and needed.

    Good sentences far outnumber bad ones, so a small gain more often comes of a misreading.
    """
    probability = min(probability, _SUREST)
    return log(probability / (1 - probability)) + gain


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
    if before < _WITH_WITNESS or _evidence(before, move.gain) < _EVIDENCE:
        return False
    # Two subjects in a row mislead the parser, and are themselves a sign of two clauses.
    if before < _ALONE and not move.unnests and not parser_agrees(sentence, allowed):
        return False
    order = order_after([move], heads)
    result, allowed = rewrite(sentence, order, heads), allowed[order][:, order]
    return certainty(score(result), allowed) >= _AFTERWARDS or parser_agrees(result, allowed)
