"""The objective of the paper's classifier, which takes one pair of bunsetsu at a time."""

import random
from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from hjtools.analysers.reorder import COMMAS
from hjtools.core.sentence import Sentence
from hjtools.core.token import surface
from hjtools.nn.pair_classifier import Pair
from hjtools.train.nn.settings import Settings
from hjtools.train.nn.shuffles import shuffled_places, with_usable_trees

Batch = list[tuple[Pair, bool]]

_BATCH = 32


def _texts(sentence: Sentence) -> list[str]:
    texts = (surface(sentence.tokens[start:end]) for start, end in sentence.phrasing.spans)
    return [text.rstrip("".join(COMMAS)) or text for text in texts]


class ShuffledPairs:
    def __init__(self, sentences: Sequence[Sentence], settings: Settings) -> None:
        self._trees = [(_texts(s), heads) for s, heads in with_usable_trees(sentences)]
        self._settings = settings

    def _pairs(self, rng: random.Random) -> Iterator[tuple[Pair, bool]]:
        for texts, heads in self._trees:
            ranks = np.array([[rng.random() for _ in heads]])
            order = shuffled_places(np.array([heads]), ranks)[0].argsort().tolist()
            shuffled = [texts[b] for b in order]
            for i, j in combinations(range(len(order) - 1), 2):
                yield Pair(shuffled, i, j), order[i] > order[j]

    def batches(self, rng: random.Random) -> list[Batch]:
        pairs = sorted(self._pairs(rng), key=lambda pair: (len(pair[0].texts), rng.random()))
        size = self._settings.batch_sentences or _BATCH
        batches = [pairs[at : at + size] for at in range(0, len(pairs), size)]
        return rng.sample(batches, len(batches))

    def _scores(self, network: nn.Module, batch: Batch) -> tuple[Tensor, Tensor]:
        swaps = torch.tensor([is_swapped for _, is_swapped in batch], device=self._settings.device)
        return network([pair for pair, _ in batch]), swaps.long()

    def loss(self, network: nn.Module, batch: Batch) -> Tensor:
        return cross_entropy(*self._scores(network, batch))

    def correct(self, network: nn.Module, batch: Batch) -> dict[str, Tensor]:
        scores, swaps = self._scores(network, batch)
        return {"pair": scores.argmax(-1) == swaps}
