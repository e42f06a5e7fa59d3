"""The best labelling in which every LUW has one POS and the first word starts a bunsetsu."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from hjtools.analysers.chunk.labels import INSIDE, NEW_BUNSETSU


def is_consistent(labels: list[int], tags: int) -> bool:
    inside = INSIDE * tags
    return labels[0] < tags and all(
        label < inside or (label - before) % tags == 0 for before, label in pairwise(labels)
    )


def decode(scores: NDArray[np.float32]) -> list[int]:
    """Viterbi over `scores`, [words, 3 * LUW POS]; most sentences need only each word's best."""
    length, tags = len(scores), scores.shape[1] // 3
    labels: list[int] = scores.argmax(axis=1).tolist()
    if is_consistent(labels, tags):
        return labels
    grid = scores.reshape(length, 3, tags)
    opening = grid[:, :INSIDE].max(axis=1)  # [words, POS]
    best = grid[0, NEW_BUNSETSU].astype(np.float64)
    continues = np.zeros((length, tags), dtype=bool)
    best_before = [0] * length
    for i in range(1, length):
        best_before[i] = int(best.argmax())
        opened, continued = best[best_before[i]] + opening[i], best + grid[i, INSIDE]
        continues[i] = continued > opened
        best = np.maximum(opened, continued)
    pos = int(best.argmax())
    for i in range(length - 1, 0, -1):
        if continues[i, pos]:
            labels[i] = INSIDE * tags + pos
        else:
            labels[i] = int(grid[i, :INSIDE, pos].argmax()) * tags + pos
            pos = best_before[i]
    labels[0] = pos
    return labels
