"""How sure the dictionary is of each word, and what else it weighed.

MeCab's own marginals cannot be had at a useful temperature through fugashi. So it lists its
candidate words, and the forward-backward algorithm of the trainer is run on them.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from operator import mul
from typing import NamedTuple

import numpy as np

from hjtools.analysers.suw import costs
from hjtools.analysers.suw.candidates import CandidateLister
from hjtools.analysers.suw.lattice import marginals
from hjtools.analysers.suw.tagger import Stretch, Tagger
from hjtools.core.buffering import always_ready, buffered
from hjtools.core.token import CACHE_SIZE, Token
from hjtools.nn import checkpoint

_NATS_OF_COST = -1 / 900  # a little flatter than in training, which suits unseen works
_WINDOW = 200  # words; a longer sentence is rated in parts, so that its lattice stays small
_BATCH = 10_000  # bytes
_NEGLIGIBLE = 1e-5
_WORTH_SHOWING = 0.02
_MOST_ALTERNATIVES = 3


class _Reading(NamedTuple):
    """A word as far as confidence goes: forms and finer POS levels are not told apart."""

    begin: int  # in bytes
    end: int
    lemma: str
    pos: str


class _Window(NamedTuple):
    stretch: int
    is_manuscript: bool
    text: bytes
    chosen: list[_Reading]


class Signs(NamedTuple):
    """What tells whether a word is right."""

    log_odds: float
    """Of the word, among the dictionary's paths."""
    neighbour_log_odds: float
    """Of the less sure of its neighbours."""
    is_unknown: bool
    is_name: bool
    is_function_word: bool
    is_one_character: bool
    beside_unknown: bool


def _log_odds(probability: float) -> float:
    probability = min(max(probability, 1e-4), 1 - 1e-4)
    return math.log(probability / (1 - probability))


def signs(words: Sequence[Token], probabilities: Sequence[float]) -> Iterator[Signs]:
    odds = list(map(_log_odds, probabilities))
    for i, word in enumerate(words):
        beside = [j for j in (i - 1, i + 1) if 0 <= j < len(words)]
        yield Signs(
            odds[i],
            min((odds[j] for j in beside), default=odds[i]),
            word.is_unknown,
            word.upos == "PROPN",
            word.xpos.startswith(("助", "補助記号")),
            len(word.form) == 1,
            any(words[j].is_unknown for j in beside),
        )


@cache
def _calibration() -> tuple[float, list[float]]:
    """A logistic regression, fitted on works that the dictionaries had not seen."""
    manifest = checkpoint.find(checkpoint.BUNDLED / "confidence", "confidence").manifest
    return manifest["bias"], [manifest["weights"][name] for name in Signs._fields]


def _confidence(found: Signs) -> float:
    bias, weights = _calibration()
    return round(1 / (1 + math.exp(-bias - sum(map(mul, weights, found)))), 3)


class Weighed(NamedTuple):
    probability: float
    alternatives: str


class Rater:
    """Rates the words of one tagger."""

    def __init__(self, tagger: Tagger) -> None:
        self._tagger = tagger
        self._matrix = np.asarray(costs.matrix(tagger.dictionary.folder))
        self._candidates = CandidateLister(tagger)
        self._lexeme = lru_cache(CACHE_SIZE)(self._lemma_and_pos)

    def _lemma_and_pos(self, features: str) -> tuple[str, str]:
        entry = self._tagger.layout.entry("", features)
        return entry.lemma, entry.pos.partition("-")[0]

    def _windows(self, number: int, stretch: Stretch) -> Iterator[_Window]:
        encoded, rows, end = self._tagger.spelling(stretch.text).encode(), stretch.rows, 0
        for first in range(0, len(rows), _WINDOW):
            spans, lexemes = [], []
            for row in rows[first : first + _WINDOW]:
                orth, _, features = row.partition("\t")
                begin = encoded.index(orth.encode(), end)
                end = begin + len(orth.encode())
                spans.append((begin, end))
                lexemes.append(self._lexeme(features))
            start = spans[0][0]
            chosen = [
                _Reading(a - start, b - start, *lexeme)
                for (a, b), lexeme in zip(spans, lexemes, strict=True)
            ]
            yield _Window(number, stretch.is_manuscript, encoded[start:end], chosen)

    def _readings(self, windows: Sequence[_Window]) -> list[dict[_Reading, float]]:
        """The probability of each likely reading in each window."""
        texts = ((window.text.decode(), window.is_manuscript) for window in windows)
        lattice, begin, end, features = self._candidates(texts)
        lattice = lattice._replace(score=lattice.score * np.float32(_NATS_OF_COST))
        probabilities = marginals(lattice, self._matrix, _NATS_OF_COST).words
        likely = np.flatnonzero(probabilities > _NEGLIGIBLE)
        columns = (likely, *(c[likely] for c in (lattice.sentence, begin, end, probabilities)))
        readings: list[dict[_Reading, float]] = [defaultdict(float) for _ in windows]
        for i, at, a, b, probability in zip(*(c.tolist() for c in columns), strict=True):
            readings[at][_Reading(a, b, *self._lexeme(features[i]))] += probability
        return readings

    def weigh(self, stretches: Sequence[Stretch]) -> list[list[Weighed]]:
        """What the dictionary makes of each word of each stretch."""
        weighed: list[list[Weighed]] = [[] for _ in stretches]
        windows = (w for i, stretch in enumerate(stretches) for w in self._windows(i, stretch))
        batches = buffered(windows, lambda window: len(window.text), _BATCH, always_ready)
        for batch in filter(None, batches):
            for window, readings in zip(batch, self._readings(batch), strict=True):
                rivals = Counter({r: p for r, p in readings.items() if p >= _WORTH_SHOWING})
                for word in window.chosen:
                    del rivals[word]
                ranked = rivals.most_common()
                weighed[window.stretch] += [
                    Weighed(readings.get(word, 0.0), _alternatives(word, ranked, window.text))
                    for word in window.chosen
                ]
        return weighed

    def rate(self, stretches: Sequence[Stretch]) -> None:
        """Give the words of the stretches their confidence and alternatives."""
        for stretch, found in zip(stretches, self.weigh(stretches), strict=True):
            words = stretch.words
            all_signs = list(signs(words, [word.probability for word in found]))
            for i, word in enumerate(words):
                if i in stretch.pinned:
                    words[i] = word.replace(confidence=1.0)
                else:
                    confidence = _confidence(all_signs[i])
                    words[i] = word.replace(
                        confidence=confidence, alternatives=found[i].alternatives
                    )


def _alternatives(word: _Reading, rivals: Sequence[tuple[_Reading, float]], text: bytes) -> str:
    """The likeliest other words that cover any of this one, as form/lemma/POS/probability."""
    shown = []
    for rival, probability in rivals:
        if rival.begin < word.end and word.begin < rival.end:
            form = text[rival.begin : rival.end].decode()
            shown.append(f"{form}/{rival.lemma or form}/{rival.pos}/{probability:.2f}")
    return ";".join(shown[:_MOST_ALTERNATIVES])
