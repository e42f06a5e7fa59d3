"""Reordering as an objective: each epoch, every sentence in a fresh order, to be put back."""

import random
from collections.abc import Iterator, Sequence
from itertools import accumulate, combinations
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from hjtools.analysers.reorder.rewrite import is_comma
from hjtools.analysers.reorder.tree import is_head_final_tree, shuffled
from hjtools.core.errors import DataError
from hjtools.core.sentence import Sentence
from hjtools.core.token import Token
from hjtools.nn.config import WINDOW
from hjtools.nn.features import Features, Vocabulary
from hjtools.nn.pair_classifier import Pair
from hjtools.train.nn.batching import equal_length_batches, head_penalties, hide_features
from hjtools.train.nn.settings import Settings

# The paper removes every comma. Writers' commas tell much of the tree, so some sentences keep them.
_WITH_COMMAS = 0.3
# Pairs that are not siblings follow from the tree; only the paper's decoder needs them.
_OTHER_PAIR_WEIGHT = 0.1
_PAIR_BATCH = 16

# The columns after a word's features, set on the last word of each bunsetsu.
_PLACE, _FIRST_HEAD, _LAST_HEAD = range(-3, 0)


class _Tree(NamedTuple):
    units: list[list[Token]]
    heads: list[int]


def _trees(sentences: Sequence[Sentence]) -> list[_Tree]:
    trees = [
        _Tree([s.tokens[a:b] for a, b in s.phrasing.spans], s.bunsetsu_heads)
        for s in sentences
        if len(s.tokens) <= WINDOW
    ]
    usable = [tree for tree in trees if len(tree.units) > 2 and is_head_final_tree(tree.heads)]
    if not usable:
        raise DataError("no sentence has three bunsetsu and a tree: run hj-depparse on it first")
    return usable


def _without_commas(units: list[list[Token]]) -> list[list[Token]]:
    return [unit[:-1] if len(unit) > 1 and is_comma(unit[-1]) else unit for unit in units]


class Shuffles:
    """For our network, which scores all pairs, and the arcs, in one pass."""

    def __init__(
        self, sentences: Sequence[Sentence], vocabulary: Vocabulary, settings: Settings
    ) -> None:
        self._trees, self._vocabulary, self._settings = _trees(sentences), vocabulary, settings

    def _rows(self, tree: _Tree, rng: random.Random) -> Features:
        units = tree.units if rng.random() < _WITH_COMMAS else _without_commas(tree.units)
        order = shuffled(tree.heads, rng)
        last = dict(
            zip(order, (end - 1 for end in accumulate(len(units[b]) for b in order)), strict=True)
        )
        words = [word for b in order for word in units[b]]
        targets = np.full((len(words), 3), (-1, 0, len(words) - 1), dtype=np.int32)
        for b, head in enumerate(tree.heads[:-1]):
            targets[last[b]] = b, last[head] - len(units[head]) + 1, last[head]
        return np.hstack([self._vocabulary.encode_bunsetsu(words, list(last.values())), targets])

    def batches(self, rng: random.Random) -> list[Tensor]:
        return equal_length_batches(
            [self._rows(tree, rng) for tree in self._trees], self._settings, rng
        )

    def _unpack(self, batch: Tensor) -> tuple[Tensor, Tensor, Tensor, Tensor, Tensor]:
        """Features, head penalties, and three [batch, words, words]: pair, siblings, in order."""
        batch = batch.to(self._settings.device).long()
        place, head = batch[..., _PLACE], batch[..., _LAST_HEAD]
        is_pair = ((place >= 0)[:, :, None] & (place >= 0)[:, None, :]).triu(1)
        are_siblings = is_pair & (head[:, :, None] == head[:, None, :])
        wrong_heads = head_penalties(batch[..., _FIRST_HEAD], head)
        return (
            batch[..., :_PLACE],
            wrong_heads,
            is_pair,
            are_siblings,
            place[:, :, None] < place[:, None, :],
        )

    def loss(self, network: nn.Module, batch: Tensor) -> Tensor:
        features, wrong_heads, is_pair, are_siblings, in_order = self._unpack(batch)
        arcs, before = network(hide_features(features))
        weights = torch.where(are_siblings, 1.0, _OTHER_PAIR_WEIGHT * is_pair)
        pairs = binary_cross_entropy_with_logits(before, in_order.float(), weights, reduction="sum")
        loss: Tensor = pairs - (arcs + wrong_heads).logsumexp(-1).sum()
        return loss / self._settings.batch_words

    def correct(self, network: nn.Module, batch: Tensor) -> dict[str, Tensor]:
        features, wrong_heads, is_pair, are_siblings, in_order = self._unpack(batch)
        arcs, before = network(features)
        attached = wrong_heads.gather(2, arcs.argmax(-1, keepdim=True))[..., 0] == 0
        is_right = (before > 0) == in_order
        return {
            "head": attached[wrong_heads.any(-1)],
            "pair": is_right[is_pair],
            "sibling pair": is_right[are_siblings],
        }


class ShuffledPairs:
    """For the paper's classifier, which takes one pair at a time."""

    def __init__(self, sentences: Sequence[Sentence], settings: Settings) -> None:
        self._trees, self._settings = _trees(sentences), settings

    def _pairs(self, rng: random.Random) -> Iterator[tuple[Pair, bool]]:
        for units, heads in self._trees:
            order, bare = shuffled(heads, rng), _without_commas(units)
            texts = ["".join(word.form for word in bare[b]) for b in order]
            for i, j in combinations(range(len(order) - 1), 2):
                yield Pair(texts, i, j), order[i] > order[j]

    def batches(self, rng: random.Random) -> list[list[tuple[Pair, bool]]]:
        pairs = sorted(self._pairs(rng), key=lambda pair: (len(pair[0].texts), rng.random()))
        size = self._settings.batch_sentences or _PAIR_BATCH
        batches = [pairs[at : at + size] for at in range(0, len(pairs), size)]
        return rng.sample(batches, len(batches))

    def _scores(self, network: nn.Module, batch: list[tuple[Pair, bool]]) -> tuple[Tensor, Tensor]:
        swaps = torch.tensor([is_swapped for _, is_swapped in batch], device=self._settings.device)
        return network([pair for pair, _ in batch]), swaps.long()

    def loss(self, network: nn.Module, batch: list[tuple[Pair, bool]]) -> Tensor:
        return cross_entropy(*self._scores(network, batch))

    def correct(self, network: nn.Module, batch: list[tuple[Pair, bool]]) -> dict[str, Tensor]:
        scores, swaps = self._scores(network, batch)
        return {"pair": scores.argmax(-1) == swaps}
