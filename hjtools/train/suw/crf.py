"""A lattice CRF whose weights become MeCab's word costs and connection matrix."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from hjtools.analysers.suw.costs import Connections
from hjtools.analysers.suw.lattice import Floats, Ints, Lattice, marginals
from hjtools.train.suw.contexts import Side
from hjtools.train.suw.trie import Matches
from hjtools.train.suw.weights import Weights

_NEGLIGIBLE = 1e-3  # a gradient below this is not worth its update
_LEXICAL_DROPOUT = 0.2


class Rates(NamedTuple):
    """Of learning, and of the L2 penalty in each epoch."""

    word: float
    word_decay: float
    connection: float
    connection_decay: float
    margin: float = 0.0
    """The nats by which each right word is asked to win: softmax-margin training."""


class Costs(NamedTuple):
    """A dictionary's scores, in nats."""

    words: Floats  # [items]
    matrix: Floats  # [right contexts, left contexts]


class Features(Protocol):
    size: int
    lexical_columns: int

    def __call__(self, entries: Ints, domains: Sequence[int], fold: int = -1) -> Ints:
        """[entries, features]"""
        ...


class Batch(NamedTuple):
    matches: Matches
    gold: Ints
    """The right items of all sentences, with item 0 before, between and after them."""
    domains: Sequence[int]
    fold: int


def _are_gold(batch: Batch) -> NDArray[np.bool_]:
    """Whether each match is an item of its sentence's gold path, if not always in its place."""
    matches, gold = batch.matches, batch.gold
    size = max(gold.max(), matches.item.max()) + 1
    sentence = np.searchsorted(np.flatnonzero(gold == 0), np.arange(len(gold))) - 1
    return np.isin(matches.sentence * size + matches.item, sentence * size + gold)


class Crf:
    def __init__(
        self,
        features: Features,
        left: Side,
        right: Side,
        domains: int,
        seed: int,
        rates: Rates,
        start: Costs | None = None,
    ) -> None:
        """With `start`, the weights are changes to its scores."""
        self._start, self._margin = start, rates.margin
        self._features, self._left, self._right = features, left, right
        self._random = np.random.default_rng(seed)
        self._unigrams = Weights(domains, (features.size,), rates.word, rates.word_decay)
        shape = int(right.features.max()) + 1, int(left.features.max()) + 1
        self._bigrams = Weights(domains, shape, rates.connection, rates.connection_decay)
        self.weights = (self._unigrams, self._bigrams)

    def scores(self, items: Ints, domains: Sequence[int]) -> Floats:
        scores: Floats = self._unigrams.of(domains, self._features(items, domains)).sum(axis=1)
        return scores

    def matrix(self, rights: Ints, lefts: Ints, domains: Sequence[int]) -> Floats:
        """[rights, lefts]: the score of each connection, summed over all pairs of features."""
        features, position = np.unique(self._right.features[rights], return_inverse=True)
        rows = self._bigrams.of(domains, features)  # [right features, left features]
        position = position.reshape(len(rights), -1)
        return Connections(position, self._left.features[lefts], rows).matrix()

    def connection_weights(self, domains: Sequence[int]) -> Floats:
        """[right features, left features]"""
        return self._bigrams.of(domains, np.arange(self._bigrams.values.shape[1]))

    def _descend_bigrams(
        self, rights: Ints, lefts: Ints, excess: Floats, domains: Sequence[int]
    ) -> None:
        rows = self._right.features[rights][:, :, None]  # [cells, features, 1]
        columns = self._left.features[lefts][:, None, :]  # [cells, 1, features]
        pairs = rows * self._bigrams.values.shape[2] + columns
        self._bigrams.descend(domains, pairs, excess.repeat(pairs[0].size))

    def train(self, batch: Batch) -> float:
        """Take one step down the negative log-likelihood of the gold paths, and return it."""
        matches, gold, domains, fold = batch
        # Everything is renumbered within the batch, which has few of the items and contexts.
        items, item_of = np.unique(np.concatenate([gold, matches.item]), return_inverse=True)
        gold, word = item_of[: len(gold)], item_of[len(gold) :]
        lefts, left = np.unique(self._left.context[items], return_inverse=True)
        rights, right = np.unique(self._right.context[items], return_inverse=True)

        features = self._features(items, domains, fold)  # [items, features]
        kept = np.ones(features.shape, np.float32)
        dropped = self._random.random(len(items)) < _LEXICAL_DROPOUT
        kept[dropped, : self._features.lexical_columns] = 0
        kept[0] = 0  # the edge of a sentence is no word
        scores = (self._unigrams.of(domains, features) * kept).sum(axis=1)
        matrix = self.matrix(rights, lefts, domains)
        if self._start:
            scores += self._start.words[items]
            matrix += self._start.matrix[np.ix_(rights, lefts)]
        handicap = np.where(_are_gold(batch), self._margin, 0).astype(np.float32)  # [matches]
        places = matches.sentence, matches.begin, matches.end
        lattice = Lattice(*places, left[word], right[word], scores[word] - handicap)
        found = marginals(lattice, matrix)

        excess = np.bincount(word, found.words, len(items)) - np.bincount(gold, None, len(items))
        wrong = np.abs(excess) > _NEGLIGIBLE
        self._unigrams.descend(domains, features[wrong], excess[wrong, None] * kept[wrong])

        gold_cells = right[gold[:-1]] * len(lefts) + left[gold[1:]]
        likely = found.connections > _NEGLIGIBLE / 20
        expected = np.bincount(found.cells[likely], found.connections[likely], matrix.size)
        by_cell = expected.astype(np.float32)
        np.subtract.at(by_cell, gold_cells, 1)
        cells = np.flatnonzero(np.abs(by_cell) > _NEGLIGIBLE)
        if len(cells):
            rows, columns = np.divmod(cells, len(lefts))
            self._descend_bigrams(rights[rows], lefts[columns], by_cell[cells], domains)
        gold_score = float(scores[gold].sum() + matrix.ravel()[gold_cells].sum())
        return found.log_partition - gold_score + self._margin * np.count_nonzero(batch.gold)
