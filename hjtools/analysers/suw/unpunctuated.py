"""Sentence boundaries in text without punctuation.

The chunking network serves: it is trained on text whose sentences are labelled as its bunsetsu.
"""

from collections.abc import Sequence

import numpy as np

from hjtools.analysers.chunk.chunker import overlapping_windows, stitch
from hjtools.analysers.chunk.labels import NEW_BUNSETSU
from hjtools.core.layers import Span, spans
from hjtools.core.token import Token
from hjtools.nn import checkpoint
from hjtools.nn.runtime import Model, choose_device

_THRESHOLD = 0.4  # a probability; F1 on held-out chapters is level from 0.3 to 0.45


class SentenceCutter:
    def __init__(self, device: str, threads: int) -> None:
        self._model = Model(
            checkpoint.find(checkpoint.BUNDLED / "unpunctuated", "luw"),
            choose_device(device),
            threads,
        )

    def __call__(self, words: Sequence[Token]) -> list[Span]:
        windows = overlapping_windows(len(words))
        scores = stitch(
            windows, self._model.run([self._model.encode(words[a:b]) for a, b in windows])
        )
        starts = np.flatnonzero(scores[:, NEW_BUNSETSU] > np.log(_THRESHOLD)).tolist()
        return spans(
            [0, *(i for i in starts if i and not words[i].xpos.startswith("補助記号"))], len(words)
        )
