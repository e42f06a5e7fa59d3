"""Chunking and parsing as an objective. Any label may be missing; what is given is learned."""

import random
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from hjtools.analysers.chunk.labels import Given, given, penalties
from hjtools.analysers.parse.hierarchy import hierarchical, zero_based_heads
from hjtools.core.sentence import LUW_LABEL, Sentence, spans
from hjtools.nn.config import WINDOW
from hjtools.nn.network import Network
from hjtools.train.nn.batching import equal_length_batches, head_penalties, hide_features
from hjtools.train.nn.settings import Settings

HEAD_RANGE = "HeadRange"
"""A MISC item, `5-7`, for a word whose head is known only to be one of words 5 to 7."""

# The columns after a word's features.
_LABEL, _FIRST_HEAD, _LAST_HEAD, _RELATION = range(-4, 0)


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


def _relation_scores(factors: Tensor, heads: Tensor) -> Tensor:
    """[batch, words, relations] for the arcs to `heads`, [batch, words]."""
    rows = torch.arange(len(heads), device=heads.device)[:, None]
    return (factors[:, :, 0] * factors[rows, heads, 1]).sum(2)


class Examples:
    def __init__(self, sentences: Sequence[Sentence], network: Network, settings: Settings) -> None:
        kinds: dict[Given, int] = {}
        relations = {relation: i for i, relation in enumerate(network.config.relations)}
        self._settings, self._hides, self._windows = settings, not network.config.encoder, []
        for sentence in sentences:
            features = network.featuriser(sentence.words, sentence.comment("scheme"))
            heads = _head_ranges(sentence) if relations else [(0, 0)] * len(features)
            targets = [
                (kinds.setdefault(given(word), len(kinds)), *head, relations.get(word.deprel, -1))
                for word, head in zip(sentence.words, heads, strict=True)
            ]
            rows = np.hstack([features, np.array(targets, dtype=np.int32)])
            for start in range(0, len(rows), WINDOW):
                window = rows[start : start + WINDOW]
                window[:, _FIRST_HEAD:_RELATION] -= start
                outside = (window[:, _LAST_HEAD] < 0) | (window[:, _FIRST_HEAD] >= len(window))
                window[outside, _FIRST_HEAD:] = (0, len(window) - 1, -1)
                self._windows.append(window)
        self._penalties = torch.from_numpy(penalties(list(kinds), network.config.luw_pos)).to(
            settings.device
        )

    def batches(self, rng: random.Random) -> list[Tensor]:
        return equal_length_batches(self._windows, self._settings, rng)

    def _unpack(self, batch: Tensor) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """Features, the penalties of labels and of heads, and relations (-1 if unknown)."""
        batch = batch.to(self._settings.device).long()
        heads = head_penalties(batch[..., _FIRST_HEAD], batch[..., _LAST_HEAD])
        return (
            batch[..., :_LABEL],
            self._penalties[batch[..., _LABEL]],
            heads,
            batch[..., _RELATION],
        )

    def loss(self, network: nn.Module, batch: Tensor) -> Tensor:
        """The negative log of the probability given to all that agrees with the annotation."""
        features, wrong_labels, wrong_heads, relations = self._unpack(batch)
        labels, *parse = network(hide_features(features) if self._hides else features)
        loss: Tensor = -(labels + wrong_labels).logsumexp(-1).sum()
        if parse:
            arcs, known = parse[0] + wrong_heads, relations >= 0
            scores = _relation_scores(parse[1], arcs.argmax(-1))[known]
            loss = (
                loss
                - arcs.logsumexp(-1).sum()
                + cross_entropy(scores, relations[known], reduction="sum")
            )
        return loss / self._settings.batch_words

    def correct(self, network: nn.Module, batch: Tensor) -> dict[str, Tensor]:
        features, wrong_labels, wrong_heads, relations = self._unpack(batch)
        labels, *parse = network(features)
        is_right = wrong_labels.gather(2, labels.argmax(-1, keepdim=True))[..., 0] == 0
        result = {"label": is_right[wrong_labels.any(-1)]}
        if parse:
            heads = parse[0].argmax(-1)
            attached = wrong_heads.gather(2, heads[..., None])[..., 0] == 0
            labelled = attached & (_relation_scores(parse[1], heads).argmax(-1) == relations)
            result |= {
                "head": attached[wrong_heads.any(-1)],
                "head and relation": labelled[relations >= 0],
            }
        return result
