"""Word lattices as MeCab builds them, and the forward-backward algorithm over a batch of them."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hjtools.grammar.kana import HAS_KANJI

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]
UNKNOWN_KANJI_LENGTH = 2


class Lattice(NamedTuple):
    """Nodes in order of `begin`. A place is `character offset * sentences + sentence`."""

    begin: Ints
    end: Ints
    entry: Ints
    sentences: int


def _ranges(first: Ints, count: Ints) -> Ints:
    """The ranges `first[i]` to `first[i] + count[i] - 1`, one after another."""
    shift: Ints = np.repeat(first - (np.cumsum(count) - count), count)
    return shift + np.arange(len(shift))


class Trie:
    """Entries by spelling. Entry 0 is the start and end of a sentence; `unknown` come next."""

    def __init__(self, spellings: Sequence[str], unknown: int) -> None:
        self._unknown = (1, unknown)
        self._entries: dict[str, tuple[int, int]] = {}
        for i, spelling in enumerate(spellings[1 + unknown :], 1 + unknown):  # sorted
            first, count = self._entries.get(spelling, (i, 0))
            self._entries[spelling] = (first, count + 1)
        for spelling in list(self._entries):
            for size in range(1, len(spelling)):
                self._entries.setdefault(spelling[:size], (0, 0))

    def lattice(self, texts: Sequence[str]) -> Lattice:
        found: list[int] = []  # sentence, begin, end, first entry, entries
        for s, text in enumerate(texts):
            found += (s, -1, 0, 0, 1, s, len(text), len(text) + 1, 0, 1)
            reached = {0}
            for i in range(len(text)):
                if i not in reached:
                    continue
                j = i + 1
                while j <= len(text) and (entries := self._entries.get(text[i:j])):
                    if entries[1]:
                        found += (s, i, j, *entries)
                        reached.add(j)
                    j += 1
                for j in range(i + 1, i + UNKNOWN_KANJI_LENGTH + 1):
                    if not HAS_KANJI.match(text, j - 1):
                        break
                    found += (s, i, j, *self._unknown)
                    reached.add(j)
        table = np.array(found).reshape(-1, 5)
        sentence, begin, end, first, count = table[np.argsort(table[:, 1], kind="stable")].T
        size = len(texts)
        begin, end = (np.repeat((at + 1) * size + sentence, count) for at in (begin, end))
        return Lattice(begin, end, _ranges(first, count), size)


def marginals(
    lattice: Lattice, scores: Floats, left: Ints, right: Ints, matrix: Floats
) -> tuple[float, Floats, Floats]:
    """The summed log partition function, and the expected use of each node and matrix cell.

    `scores`, `left` and `right` are [nodes]; `matrix` is [right contexts, left contexts].
    """
    begin, end, _, size = lattice
    ending = np.bincount(end, minlength=begin.max() + 1)
    incoming = ending[begin]  # [nodes]; 0 for the start nodes, which come first
    edge_start = np.concatenate([[0], np.cumsum(incoming)])
    source = np.argsort(end, kind="stable")[_ranges((np.cumsum(ending) - ending)[begin], incoming)]
    cell = right[source] * matrix.shape[1] + np.repeat(left, incoming)  # [edges]
    flow = matrix.ravel()[cell]
    bounds = np.flatnonzero(np.diff(begin // size, append=-1)) + 1
    steps = [(a, b, edge_start[a], edge_start[b]) for a, b in pairwise(bounds)]

    alpha = np.zeros_like(scores)
    for a, b, first, last in steps:
        starts = edge_start[a:b] - first
        paths = flow[first:last] + alpha[source[first:last]]
        best = np.maximum.reduceat(paths, starts)
        paths = np.exp(paths - np.repeat(best, incoming[a:b]))
        total = np.add.reduceat(paths, starts)
        alpha[a:b] = best + np.log(total) + scores[a:b]
        flow[first:last] = paths / np.repeat(total, incoming[a:b])  # P(source | node)

    is_last = (lattice.entry == 0) & (begin >= size)
    use = is_last.astype(np.float32)
    for a, b, first, last in reversed(steps):
        flow[first:last] *= np.repeat(use[a:b], incoming[a:b])
        np.add.at(use, source[first:last], flow[first:last])
    cells = np.bincount(cell, flow, matrix.size).astype(np.float32).reshape(matrix.shape)
    return float(alpha[is_last].sum()), use, cells
