"""Sentences as arrays to train on. Any label may be missing; only what is given is learned."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from hjtools.chunk.labels import Given, given, penalties
from hjtools.nn.config import WINDOW, Config
from hjtools.nn.features import TABLES, Vocabulary, keys
from hjtools.parse.hierarchy import hierarchical, zero_based_heads
from hjtools.sentence import LUW_LABEL, Sentence, spans

HEAD_RANGE = "HeadRange"
"""A MISC item, `5-7`, for a word whose head is known only to be one of words 5 to 7."""


class Batch(NamedTuple):
    features: Tensor  # [batch, words, columns]
    penalties: Tensor  # [batch, words, labels]
    first_head: Tensor  # [batch, words]; the head is between the first and the last
    last_head: Tensor
    relation: Tensor  # [batch, words]; -1 if unknown


def count_vocabulary(
    sentences: Sequence[Sentence], least: int, base: dict[str, list[str]]
) -> Vocabulary:
    """Keys that occur in `least` different sentences, after those of `base`."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    found: dict[str, set[tuple[str, str]]] = defaultdict(set)
    keys_of = {word: keys(word) for word in {word for s in sentences for word in s.words}}
    for sentence in sentences:
        # By text, because a corpus may hold a sentence twice: as annotated, and as hj-suw cuts it.
        seen = found["".join(word.form for word in sentence.words)]
        seen.update(pair for w in sentence.words for pair in zip(TABLES, keys_of[w], strict=True))
        seen.add(("tags", sentence.comment("scheme")))
    for seen in found.values():
        for table, key in seen:
            counts[table][key] += 1
    frequent = {
        name: sorted(key for key, n in counts[name].items() if n >= least) for name in TABLES
    }
    return Vocabulary(
        {name: list(dict.fromkeys(["", *base.get(name, ()), *frequent[name]])) for name in TABLES}
    )


def _head_ranges(sentence: Sentence) -> list[tuple[int, int]]:
    """Counted from 0, with the root as its own head; the whole sentence where nothing is known."""
    if sentence.heads:
        luws = spans(sentence.starts(LUW_LABEL), len(sentence.words))
        return [(head, head) for head in hierarchical(zero_based_heads(sentence), luws)]
    ranges = []
    for i, word in enumerate(sentence.words):
        first, _, last = (word.get(HEAD_RANGE) or word.head).partition("-")
        if first == "_":
            ranges.append((0, len(sentence.words) - 1))
        else:
            ranges.append((i, i) if first == "0" else (int(first) - 1, int(last or first) - 1))
    return ranges


class Examples:
    def __init__(
        self, sentences: Sequence[Sentence], vocabulary: Vocabulary, config: Config
    ) -> None:
        kinds: dict[Given, int] = {}
        relations = {relation: i for i, relation in enumerate(config.relations)}
        by_length = defaultdict(list)
        for sentence in sentences:
            features = vocabulary.encode(sentence.words, sentence.comment("scheme"))
            heads = _head_ranges(sentence) if relations else [(0, 0)] * len(features)
            targets = [
                (kinds.setdefault(given(word), len(kinds)), *head, relations.get(word.deprel, -1))
                for word, head in zip(sentence.words, heads, strict=True)
            ]
            rows = np.hstack([features, np.array(targets, dtype=np.int32)])
            for start in range(0, len(rows), WINDOW):
                window = rows[start : start + WINDOW]
                window[:, -3:-1] -= start
                outside = (window[:, -2] < 0) | (window[:, -3] >= len(window))
                window[outside, -3:] = (0, len(window) - 1, -1)
                by_length[len(window)].append(window)
        self._groups = [torch.from_numpy(np.stack(group)) for group in by_length.values()]
        self._penalties = torch.from_numpy(penalties(list(kinds), config.luw_pos))

    def batches(self, words: int, rng: random.Random, device: str) -> Iterator[Batch]:
        """About `words` words at a time, in sentences of one length."""
        plan = []
        for group in self._groups:
            order = rng.sample(range(len(group)), len(group))
            parts = max(1, round(len(group) * group.shape[1] / words))
            plan += [(group, order[part::parts]) for part in range(min(parts, len(group)))]
        rng.shuffle(plan)
        for group, chosen in plan:
            rows = group[chosen].long()
            kind, *targets = rows[..., len(TABLES) :].unbind(-1)
            parts_of_batch = (rows[..., : len(TABLES)], self._penalties[kind], *targets)
            yield Batch(*(part.to(device) for part in parts_of_batch))

    @property
    def words(self) -> int:
        return sum(group.shape[0] * group.shape[1] for group in self._groups)
