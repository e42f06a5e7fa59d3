"""The forward-backward algorithm over a batch of word lattices."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]
BOUNDARY = 0
"""The context that MeCab gives to the start and the end of a sentence."""


class Lattice(NamedTuple):
    """Candidate words. Each begins where its sentence does, or where another ends."""

    sentence: Ints  # [words]
    begin: Ints  # [words], an offset in the sentence
    end: Ints  # [words]
    left: Ints  # [words], the context that the word shows to the one before it
    right: Ints  # [words]
    score: Floats  # [words], in nats


class Marginals(NamedTuple):
    log_partition: float
    """Summed over the sentences."""
    words: Floats  # [words], the probability of each
    cells: Ints  # [connections], a position in the flattened matrix
    connections: Floats  # [connections], the probability of each


def ranges(first: Ints, count: Ints) -> Ints:
    """The ranges `first[i]` to `first[i] + count[i] - 1`, one after another."""
    shift: Ints = np.repeat(first - (np.cumsum(count) - count), count)
    return shift + np.arange(len(shift))


class _Junctions:
    """The distinct (offset, sentence, context) triples of some word edges, in that order.

    Words that share one share their connections too, which saves most of the work.
    """

    def __init__(self, place: Ints, context: Ints, sentences: int, offsets: int) -> None:
        contexts = int(context.max()) + 1
        keys, self.of_edge = np.unique(place * contexts + context, return_inverse=True)
        self.place, self.context = np.divmod(keys, contexts)
        self.bounds = np.searchsorted(self.place, np.arange(offsets + 1) * sentences).tolist()
        self.log_mass = np.zeros(len(keys), np.float32)
        self.probability = np.zeros(len(keys), np.float32)

    def at(self, offset: int) -> slice:
        return slice(self.bounds[offset], self.bounds[offset + 1])


class _Arcs:
    """Arcs in the order of their targets. `flow` holds scores first, and probabilities last."""

    def __init__(
        self, sources: _Junctions, targets: _Junctions, source: Ints, incoming: Ints, flow: Floats
    ) -> None:
        self._sources, self._targets = sources, targets
        self._source, self._incoming, self.flow = source, incoming, flow
        self._first = np.concatenate([[0], np.cumsum(incoming)])

    def _into(self, targets: slice) -> slice:
        return slice(self._first[targets.start], self._first[targets.stop])

    def forward(self, offset: int) -> None:
        targets = self._targets.at(offset)
        arcs, incoming = self._into(targets), self._incoming[targets]
        if not len(incoming):
            return
        starts = self._first[targets] - arcs.start
        paths = self.flow[arcs] + self._sources.log_mass[self._source[arcs]]
        best = np.maximum.reduceat(paths, starts)
        paths = np.exp(paths - best.repeat(incoming))
        total = np.add.reduceat(paths, starts)
        self._targets.log_mass[targets] = best + np.log(total)
        self.flow[arcs] = paths / total.repeat(incoming)  # P(arc | its target)

    def backward(self, offset: int) -> None:
        targets = self._targets.at(offset)
        arcs = self._into(targets)
        self.flow[arcs] *= self._targets.probability[targets].repeat(self._incoming[targets])
        np.add.at(self._sources.probability, self._source[arcs], self.flow[arcs])


def marginals(lattice: Lattice, matrix: NDArray[np.number], nats: float = 1.0) -> Marginals:
    """`matrix` is [right contexts, left contexts], and its unit is worth `nats`."""
    size, words = int(lattice.sentence.max()) + 1, len(lattice.score)
    lengths = np.zeros(size, np.int64)
    np.maximum.at(lengths, lattice.sentence, lattice.end)
    offsets, sentences, boundary = int(lengths.max()) + 1, np.arange(size), np.full(size, BOUNDARY)
    # The end of a sentence is one more entrance, and its start one more exit.
    entrances = _Junctions(
        np.concatenate([lattice.begin * size + lattice.sentence, lengths * size + sentences]),
        np.concatenate([lattice.left, boundary]),
        size,
        offsets,
    )
    exits = _Junctions(
        np.concatenate([lattice.end * size + lattice.sentence, sentences]),
        np.concatenate([lattice.right, boundary]),
        size,
        offsets,
    )

    order = np.argsort(exits.of_edge[:words], kind="stable")
    arriving = np.bincount(exits.of_edge[:words], minlength=len(exits.place))
    through = _Arcs(entrances, exits, entrances.of_edge[order], arriving, lattice.score[order])

    first = np.searchsorted(exits.place, entrances.place)
    incoming = np.searchsorted(exits.place, entrances.place, side="right") - first
    source = ranges(first, incoming)  # [connections]
    right, left = exits.context[source], entrances.context.repeat(incoming)
    scores = matrix[right, left].astype(np.float32, copy=False) * np.float32(nats)
    between = _Arcs(exits, entrances, source, incoming, scores)

    between.forward(0)
    for offset in range(1, offsets):
        through.forward(offset)
        between.forward(offset)
    ends = entrances.of_edge[words:]
    entrances.probability[ends] = 1
    for offset in reversed(range(offsets)):
        between.backward(offset)
        through.backward(offset)

    probabilities = np.empty(words, np.float32)
    probabilities[order] = through.flow
    log_partition = float(entrances.log_mass[ends].sum())
    return Marginals(log_partition, probabilities, right * matrix.shape[1] + left, between.flow)
