"""hj-luw and hj-bunsetsu."""

from collections.abc import Sequence

import numpy as np

from hjtools.analysers.chunk.decode import decode
from hjtools.analysers.chunk.labels import (
    Given,
    given,
    has_bunsetsu_labels,
    has_luw_labels,
    penalties,
)
from hjtools.analysers.chunk.layers import Chunks, phrasing_of
from hjtools.analysers.neural import NeuralFilter, Outputs
from hjtools.core.layers import Span
from hjtools.core.sentence import Sentence
from hjtools.grammar.luw import luws_of
from hjtools.nn.config import WINDOW
from hjtools.nn.runtime import Model, Scores

_MARGIN = 32  # words that a window sees on each side of those that it decides


def overlapping_windows(length: int) -> list[Span]:
    if length <= WINDOW:
        return [Span(0, length)]
    step = WINDOW - 2 * _MARGIN
    return [
        Span(at, min(at + WINDOW, length)) for at in range(0, max(length - 2 * _MARGIN, 1), step)
    ]


def stitch(windows: Sequence[Span], outputs: Outputs) -> Scores:
    """The label scores of a sentence, without the margins in which its windows overlap."""
    parts = [next(outputs)[0] for _ in windows]
    for i in range(1, len(parts)):
        parts[i - 1], parts[i] = parts[i - 1][:-_MARGIN], parts[i][_MARGIN:]
    return np.concatenate(parts) if len(parts) > 1 else parts[0]


class _Chunker(NeuralFilter):
    task = "luw"

    def _windows(self, sentence: Sentence) -> list[Span]:
        return overlapping_windows(len(sentence.tokens))

    @staticmethod
    def _chunks(model: Model, scores: Scores, known: Sequence[Given]) -> Chunks:
        if known:
            scores = scores + penalties(known, model.config.luw_pos)
        return Chunks.of(decode(scores), model.config.luw_pos)


class LuwChunker(_Chunker):
    """Adds LUWs and bunsetsu, or replaces both. Bunsetsu that come without LUWs are kept."""

    def _decode(
        self, sentence: Sentence, model: Model, windows: list[Span], outputs: Outputs
    ) -> Sentence:
        is_given = has_bunsetsu_labels(sentence) and not has_luw_labels(sentence)
        known = [Given(bunsetsu=word.bunsetsu) for word in given(sentence)] if is_given else []
        chunks = self._chunks(model, stitch(windows, outputs), known)
        phrasing = sentence.phrasing
        if not (is_given and phrasing.spans):
            phrasing = phrasing_of(sentence.tokens, chunks)
        luws = luws_of(sentence.tokens, chunks.luws, chunks.luw_pos)
        return sentence.replace(luws=luws, phrasing=phrasing)


class BunsetsuChunker(_Chunker):
    """Adds or replaces bunsetsu. None starts inside an LUW of the input."""

    def _decode(
        self, sentence: Sentence, model: Model, windows: list[Span], outputs: Outputs
    ) -> Sentence:
        known = []
        if has_luw_labels(sentence):
            known = [word._replace(bunsetsu="") for word in given(sentence)]
        chunks = self._chunks(model, stitch(windows, outputs), known)
        return sentence.replace(phrasing=phrasing_of(sentence.tokens, chunks))
