"""A teacher labels text for a smaller network to learn from."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from hjtools.analysers.neural import Outputs
from hjtools.analysers.parse.parser import Parser
from hjtools.core.layers import ROOT, Span
from hjtools.core.sentence import Sentence
from hjtools.nn.precision import mixed_precision
from hjtools.nn.runtime import Model, Scores
from hjtools.train.nn.examples import RIVAL_HEAD

_BUFFER = 200_000  # words, so that there are many sentences of each length
_BATCH_WORDS = 800
_TEMPERATURE = 2.0  # a network is surer than it has reason to be
_LEAST_SHARE = 0.02


def with_rivals(sentence: Sentence, arcs: Scores) -> Sentence:
    """Note each doubtful word's next best head. `arcs` is [words, heads], in log-probabilities."""
    assert sentence.tree
    words = np.arange(len(arcs))
    chosen = [word if head == ROOT else head for word, head in enumerate(sentence.tree.heads)]
    others = arcs.copy()
    others[words, chosen] = -np.inf
    rivals = others.argmax(axis=1)
    lead = (arcs[words, chosen] - others[words, rivals]) / _TEMPERATURE
    # Where the rival leads, the tree has ruled it out.
    shares = np.where(lead > 0, np.exp(-np.logaddexp(0, lead)), 0)
    tokens = list(sentence.tokens)
    for word in np.flatnonzero(shares >= _LEAST_SHARE).tolist():
        rival = 0 if rivals[word] == word else rivals[word] + 1
        tokens[word] = tokens[word].with_note(RIVAL_HEAD, f"{rival}:{shares[word]:.2f}")
    return sentence.replace(tokens=tokens)


class Labeller(Parser):
    """A parser in large batches and mixed precision.

    That is several times as fast, but a near tie may fall differently beside other sentences.
    """

    def __init__(self, model: str | Path, device: str = "auto", threads: int = 1) -> None:
        super().__init__(model, device, threads)
        self._buffer = max(self._buffer, _BUFFER)
        loaded = self._model(model)
        loaded.batch_words = max(loaded.batch_words, _BATCH_WORDS)

    def _run(self, period: str, sentences: Sequence[Sentence]) -> list[Sentence]:
        # Sentences with about as many characters have about as many subwords, and need no padding.
        order = sorted(range(len(sentences)), key=lambda i: len(sentences[i].text))
        with mixed_precision(self._device):
            parsed = super()._run(period, [sentences[i] for i in order])
        return [parsed[place] for place in np.argsort(order).tolist()]

    def _decode(
        self, sentence: Sentence, model: Model, windows: list[Span], outputs: Outputs
    ) -> Sentence:
        if len(windows) > 1:
            return super()._decode(sentence, model, windows, outputs)
        _, arcs, _ = scores = next(outputs)
        return with_rivals(super()._decode(sentence, model, windows, iter([scores])), arcs)
