"""The part of a sentence that is in doubt, which is all that the joint search need see.

A word is beyond doubt if every other head and boundary for it is outside the margin, and no word
that remains might hang on it. It is folded into its head, when that is its neighbour, and then the
head may be folded in turn. About one word in four is left.
"""

import numpy as np
from numpy.typing import NDArray

from hjtools.analysers.chunk.labels import INSIDE
from hjtools.core.layers import ROOT

_IMPOSSIBLE = -1e6


class Doubt:
    """`labels` and `heads` are the best of each kind, chosen apart."""

    def __init__(
        self,
        scores: NDArray[np.float32],
        arcs: NDArray[np.float32],
        labels: list[int],
        heads: list[int],
        margin: float,
    ) -> None:
        length, self._tags = len(heads), scores.shape[1] // 3
        self._grid = scores.reshape(length, 3, self._tags)
        self._arcs, self._labels, self._heads = arcs, labels, heads

        by_boundary = self._grid.max(axis=2)
        for_opening = by_boundary[:, :INSIDE].max(axis=1) - by_boundary[:, INSIDE]
        opens = np.array(labels) < INSIDE * self._tags
        self._surely_opens = [*(opens & (for_opening > margin)).tolist(), True]
        self._surely_continues = (~opens & (for_opening < -margin)).tolist()

        is_close = arcs >= arcs.max(axis=1, keepdims=True) - margin  # [words, heads]
        self._has_one_head = (is_close.sum(axis=1) == 1).tolist()
        self._suitors = (is_close.sum(axis=0) - is_close.diagonal()).tolist()
        """How many of the remaining words might hang on each."""

        # Each remaining word stands for these words of its LUW.
        self._first, self._last = list(range(length)), list(range(length))
        self.words: list[int] = []
        for word in range(length):
            self.words.append(word)
            while len(self.words) > 1 and self._fold():
                pass

    def _hangs_on(self, word: int, head: int) -> bool:
        return self._heads[word] == head and self._has_one_head[word] and not self._suitors[word]

    def _is_whole_luw(self, word: int) -> bool:
        """The first LUW does not count: the search needs it, to start a bunsetsu there."""
        first, last = self._first[word], self._last[word]
        return first > 0 and self._surely_opens[first] and self._surely_opens[last + 1]

    def _fold(self) -> bool:
        """Fold one of the last two words into the other, if either is beyond doubt."""
        left, right = self.words[-2:]
        if self._hangs_on(right, left):
            word, head = right, left
        elif self._hangs_on(left, right):
            word, head = left, right
        else:
            return False
        if self._surely_continues[self._first[right]]:
            self._first[head], self._last[head] = self._first[left], self._last[right]
        elif not self._is_whole_luw(word):
            return False
        self.words[-2:] = [head]
        self._suitors[head] -= 1
        return True

    def scores(self) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """Those of labels and of arcs, for the remaining words."""
        firsts = [self._first[word] for word in self.words]
        grid, end = self._grid[firsts], 0
        for row, word, first in zip(grid, self.words, firsts, strict=True):
            if self._last[word] > first:
                row += self._grid[first + 1 : self._last[word] + 1, INSIDE].sum(axis=0)
            if first > end:  # a whole LUW before it is gone
                row[INSIDE] = _IMPOSSIBLE
            end = self._last[word] + 1
        return grid.reshape(len(firsts), -1), self._arcs[self.words][:, self.words]

    def resolved(self, labels: list[int], heads: list[int]) -> tuple[list[int], list[int]]:
        """The labels and heads of all words, from those of the remaining ones."""
        all_labels, all_heads = self._labels.copy(), self._heads.copy()
        for word, label, head in zip(self.words, labels, heads, strict=True):
            first, last = self._first[word], self._last[word]
            inside = INSIDE * self._tags + label % self._tags
            all_labels[first : last + 1] = [label] + [inside] * (last - first)
            all_heads[word] = ROOT if head == ROOT else self.words[head]
        return all_labels, all_heads
