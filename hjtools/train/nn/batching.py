"""Batches of sentences of one length, with some of their features hidden."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterable

import numpy as np
import torch
from torch import Tensor

from hjtools.nn.features import CFORM, CTYPE, FORM, LAST, LEMMA, Features
from hjtools.train.nn.settings import Settings


def equal_length_batches(
    rows: Iterable[Features],
    settings: Settings,
    rng: random.Random,
    subwords: Callable[[Features], int] | None = None,
) -> list[Tensor]:
    """Each batch is [sentences, words, columns].

    With `subwords`, which counts a sentence's, a batch's sentences have about equally many. That
    spares a transformer a quarter of its work, which is padding.
    """
    by_length = defaultdict(list)
    for row in rows:
        by_length[len(row)].append(row)
    batches: list[Tensor] = []
    for length, group in by_length.items():
        rng.shuffle(group)
        if subwords:
            group.sort(key=lambda row: subwords(row) * rng.uniform(0.92, 1.08))
        size = settings.batch_sentences or settings.batch_words / length
        parts = min(max(1, round(len(group) / size)), len(group))
        batches += map(torch.from_numpy, np.array_split(np.stack(group), parts))
    rng.shuffle(batches)
    return batches


def hide_features(features: Tensor) -> Tensor:
    """Blank what users' input may lack: known words and spellings, lemmas, conjugation."""
    batch, length, _ = features.shape
    hidden = torch.zeros(features.shape, dtype=torch.bool)
    word, sentence = torch.rand(batch, length), torch.rand(batch, 1, 2)
    hidden[..., FORM : LEMMA + 1] = (word < 0.06)[..., None]
    hidden[..., FORM : LAST + 1] |= (word > 0.94)[..., None]
    hidden[..., LEMMA] &= word <= 0.94  # another spelling of a known lemma
    hidden[..., LEMMA] |= sentence[..., 0] < 0.08
    hidden[..., CFORM] = sentence[..., 1] < 0.25
    hidden[..., CTYPE] = sentence[..., 1] < 0.08
    return features.masked_fill(hidden.to(features.device), 0)


def head_penalties(first: Tensor, last: Tensor) -> Tensor:
    """[batch, words, heads]: 0 for heads from `first` to `last`, [batch, words], else far below."""
    heads = torch.arange(first.shape[1], device=first.device)
    return -1e4 * ((heads < first[..., None]) | (heads > last[..., None]))
