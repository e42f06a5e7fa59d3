"""The best labelling in which every LUW has one POS and the first word starts a bunsetsu."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from hjtools.analysers.chunk.labels import INSIDE, NEW_BUNSETSU


def is_consistent(labels: list[int], tags: int) -> bool:
    """Whether the words inside each LUW have its POS."""
    inside = INSIDE * tags
    for before, label in pairwise(labels):
        if label >= inside and (label - before) % tags:
            return False
    return True


def _viterbi(grid: NDArray[np.float32], is_first: bool) -> list[int]:
    """The best labels of a stretch, [words, boundaries, POS].

    Unless it `is_first` in its sentence, it may start in any way, even inside an LUW.
    """
    length, _, tags = grid.shape
    opening = grid[:, :INSIDE].max(axis=1)  # [words, POS]
    best = (grid[0, NEW_BUNSETSU] if is_first else grid[0].max(axis=0)).astype(np.float64)
    continues = np.zeros((length, tags), dtype=bool)
    best_before = [0] * length
    for i in range(1, length):
        best_before[i] = int(best.argmax())
        opened, continued = best[best_before[i]] + opening[i], best + grid[i, INSIDE]
        continues[i] = continued > opened
        best = np.maximum(opened, continued)
    pos, labels = int(best.argmax()), [0] * length
    for i in range(length - 1, 0, -1):
        if continues[i, pos]:
            labels[i] = INSIDE * tags + pos
        else:
            labels[i] = int(grid[i, :INSIDE, pos].argmax()) * tags + pos
            pos = best_before[i]
    labels[0] = (NEW_BUNSETSU if is_first else int(grid[0, :, pos].argmax())) * tags + pos
    return labels


def decode(scores: NDArray[np.float32]) -> list[int]:
    """The best labels from `scores`, [words, 3 * LUW POS].

    Most words need only their own best. Where those disagree, Viterbi's search takes their LUW,
    and goes further back until its result starts an LUW, which agrees with whatever is before it.
    """
    length, tags = len(scores), scores.shape[1] // 3
    labels: list[int] = scores.argmax(axis=1).tolist()
    if labels[0] < tags and is_consistent(labels, tags):
        return labels
    grid, inside = scores.reshape(length, 3, tags), INSIDE * tags
    starts = [0]  # of the stretches that are settled, and of the one after them
    for end in [*(word for word in range(1, length) if labels[word] < inside), length]:
        start = starts[-1]
        if (start == 0 and labels[0] >= tags) or not is_consistent(labels[start:end], tags):
            labels[start:end] = _viterbi(grid[start:end], start == 0)
        while labels[start] >= inside:
            reach = max(2 * start - end, 0)  # twice as far each time, to keep the work linear
            while starts[-1] > reach:
                starts.pop()
            start = starts[-1]
            labels[start:end] = _viterbi(grid[start:end], start == 0)
        starts.append(end)
    return labels
