"""Training the costs of one lexicon for every period of a corpus."""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from hjtools.analysers.suw.costs import Connections
from hjtools.analysers.suw.lattice import Floats
from hjtools.core.periods import EARLY_PERIODS
from hjtools.grammar.kana import devoice
from hjtools.train.suw import unknown
from hjtools.train.suw.attestations import Attestations
from hjtools.train.suw.contexts import sides, unattested_penalty
from hjtools.train.suw.crf import Batch, Crf, Rates
from hjtools.train.suw.features import EntryFeatures
from hjtools.train.suw.lexeme import Item
from hjtools.train.suw.respeller import Respeller
from hjtools.train.suw.trie import Matches, Trie

_FOLDS = 6
_BATCH_WORDS = 1600
_WORDS_AN_EPOCH = 500_000  # of one corpus, so that a large one does not drown the others
_STEPS_BETWEEN_PENALTIES = 200
# Chosen on held-out works. The shares of sentences respelled, of batches without voicing marks,
# and of rare words taken for unknown; and the weight of `unattested_penalty`.
_RESPELLED, _UNVOICED, _HIDDEN = 0.4, 0.1, 0.6
_UNATTESTED = 0.5
_RATES = Rates(word=0.15, word_decay=0.3, connection=0.06, connection_decay=2.0, margin=1.5)


class Corpus(NamedTuple):
    period: str
    sentences: list[Sequence[int]]
    """As numbers of items."""


class PeriodScores(NamedTuple):
    """In nats."""

    words: Floats  # [items]
    connections: Connections


class _Fold(NamedTuple):
    """A stretch of a corpus, so that a name keeps to few folds."""

    number: int
    period: str
    sentences: list[Sequence[int]]


def _folds(corpus: Corpus) -> Iterator[_Fold]:
    size = -(-len(corpus.sentences) // _FOLDS)
    for number, at in enumerate(range(0, len(corpus.sentences), size)):
        yield _Fold(number, corpus.period, corpus.sentences[at : at + size])


def _domains(periods: Sequence[str]) -> dict[str, list[int]]:
    """Each period belongs to the whole corpus, to the periods that cut words alike, and itself."""
    return {
        period: [0, 1 if period in EARLY_PERIODS else 2, 3 + i] for i, period in enumerate(periods)
    }


class Trainer:
    def __init__(
        self, items: Sequence[Item], corpora: Sequence[Corpus], raw: Attestations, seed: int
    ) -> None:
        """The first items are those of `unknown.SPECIAL`."""
        self._items, self._seed = items, seed
        self._random = random.Random(seed)
        self._folds = [fold for corpus in corpora for fold in _folds(corpus)]
        sizes: Counter[str] = Counter()
        for corpus in corpora:
            sizes[corpus.period] += sum(map(len, corpus.sentences))
        self.periods = [period for period, _ in sizes.most_common()]
        self._domains = _domains(self.periods)

        words = [np.concatenate(fold.sentences) for fold in self._folds]
        total = np.bincount(np.concatenate(words), minlength=len(items))
        seen = self.seen = np.flatnonzero(total)
        counts = np.zeros((_FOLDS, 3 + len(self.periods), len(seen)), np.int64)
        for fold, found in zip(self._folds, words, strict=True):
            in_fold = np.bincount(found, minlength=len(items))[seen]
            counts[fold.number, self._domains[fold.period]] += in_fold
        self._features = EntryFeatures(items, raw, seen, counts)
        self.left, self.right = sides([item.entry for item in items], total)

        self._stand_ins: list[dict[int, int]] = [{} for _ in range(_FOLDS)]
        """For each fold, the words that only it has, and the unknown word that each could be."""
        for fold_number, at in np.argwhere(counts[:, 0] == total[seen]).tolist():
            item = items[seen[at]]
            if item.spelling.needs_corpus and (stand_in := unknown.stand_in(item.entry)):
                self._stand_ins[fold_number][int(seen[at])] = stand_in

        self._respell = Respeller(items, total.tolist(), self._random)
        special = len(unknown.SPECIAL)
        self._spellings = [""] * special + [item.entry.orth for item in items[special:]]
        self._trie = Trie(self._spellings)
        self._unvoiced_trie = Trie(list(map(devoice, self._spellings)))

    def _batch(self, fold: _Fold) -> Batch:
        draw = self._random.random
        sentences = [self._respell(s) if draw() < _RESPELLED else s for s in fold.sentences]
        texts = ["".join(map(self._spellings.__getitem__, sentence)) for sentence in sentences]
        if draw() < _UNVOICED:
            matches = self._unvoiced_trie.matches(list(map(devoice, texts)))
        else:
            matches = self._trie.matches(texts)
        gold = [0, *(item for sentence in sentences for item in (*sentence, 0))]
        stand_ins = self._stand_ins[fold.number]
        hidden = {item: stand_ins[item] for item in gold if item in stand_ins and draw() < _HIDDEN}
        # A run of katakana may be longer than the word, so those stay as rivals of their stand-in.
        removed = [item for item, stand_in in hidden.items() if stand_in in unknown.KANJI_WORDS]
        kept = ~np.isin(matches.item, removed)
        return Batch(
            Matches(*(column[kept] for column in matches)),
            np.array([hidden.get(item, item) for item in gold]),
            self._domains[fold.period],
            fold.number,
        )

    def _epoch(self) -> list[_Fold]:
        """The sentences of each batch. They share a period and a fold, but not a corpus."""
        drawn: dict[tuple[int, str], list[Sequence[int]]] = defaultdict(list)
        for fold in self._folds:
            share = _WORDS_AN_EPOCH / _FOLDS / sum(map(len, fold.sentences))
            drawn[fold.number, fold.period] += [
                sentence for sentence in fold.sentences if self._random.random() < share
            ]
        batches = []
        for (number, period), sentences in drawn.items():
            self._random.shuffle(sentences)
            count = -(-sum(map(len, sentences)) // _BATCH_WORDS)
            batches += [_Fold(number, period, sentences[at::count]) for at in range(count)]
        self._random.shuffle(batches)
        return [batch for batch in batches if batch.sentences]

    def _costs(self, crf: Crf, period: str) -> PeriodScores:
        domains = self._domains[period]
        items = np.arange(len(self._items))
        words = np.concatenate([crf.scores(part, domains) for part in np.array_split(items, 20)])
        alike = [
            sentence
            for fold in self._folds
            if self._domains[fold.period][1] == domains[1]
            for sentence in fold.sentences
        ]
        penalty = unattested_penalty(alike, self.left, self.right)
        weights = crf.connection_weights(domains) - _UNATTESTED * penalty
        return PeriodScores(words, Connections(self.right.features, self.left.features, weights))

    def train(self, epochs: int, log: Callable[[str], None]) -> dict[str, PeriodScores]:
        """The costs of each period, that with the most text first."""
        crf = Crf(self._features, self.left, self.right, 3 + len(self.periods), self._seed, _RATES)
        for epoch in range(epochs):
            batches, loss = self._epoch(), 0.0
            for at in range(0, len(batches), _STEPS_BETWEEN_PENALTIES):
                steps = batches[at : at + _STEPS_BETWEEN_PENALTIES]
                loss += sum(crf.train(self._batch(step)) for step in steps)
                for weights in crf.weights:
                    weights.shrink(len(steps) / len(batches))
                    if epoch >= epochs // 2:
                        weights.remember()
            words = sum(len(sentence) for batch in batches for sentence in batch.sentences)
            log(f"epoch {epoch + 1}: loss {loss / words:.4f} a word")
        for weights in crf.weights:
            weights.average()
        return {period: self._costs(crf, period) for period in self.periods}
