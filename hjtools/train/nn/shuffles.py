"""Reordering as an objective: each epoch, every sentence in a fresh order, to be put back."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, nll_loss

from hjtools.analysers.reorder.tree import is_head_final_tree
from hjtools.core.errors import DataError
from hjtools.core.sentence import Sentence
from hjtools.nn.bunsetsu_features import COLUMN, COMMA, NO_COMMA, BunsetsuVocabulary
from hjtools.nn.bunsetsu_network import BunsetsuNetwork
from hjtools.nn.config import WINDOW
from hjtools.nn.features import Features
from hjtools.train.nn.settings import Settings

Numbers = NDArray[np.int64]

# The paper removes every comma. Writers' commas tell much of the tree, so some sentences keep them,
# and some of those keep their order too: most of what users give is well written.
_WITH_COMMAS = 0.3
_AS_WRITTEN = 0.1
# Pairs that are not siblings follow from the tree; only the paper's decoder needs them.
_OTHER_PAIR_WEIGHT = 0.05
_DRAFT_WEIGHT = 0.3
_WORDS_IN_A_BUNSETSU = 3


class Trees(NamedTuple):
    """Sentences of equally many bunsetsu. The root is its own head."""

    features: Features  # [sentences, bunsetsu, columns]
    heads: Numbers  # [sentences, bunsetsu]


class Batch(NamedTuple):
    features: Tensor
    heads: Tensor
    original_places: Tensor


def with_usable_trees(sentences: Sequence[Sentence]) -> list[tuple[Sentence, list[int]]]:
    """The sentences that can be shuffled, each with the heads of its bunsetsu."""
    trees = ((s, s.bunsetsu_heads) for s in sentences if len(s.tokens) <= WINDOW)
    usable = [(s, heads) for s, heads in trees if len(heads) > 2 and is_head_final_tree(heads)]
    if not usable:
        raise DataError("no sentence has three bunsetsu and a tree: run hj-depparse on it first")
    return usable


def shuffled_places(heads: Numbers, ranks: NDArray[np.float64]) -> Numbers:
    """Each bunsetsu's place once siblings are sorted by rank. All are [sentences, bunsetsu].

    With random ranks this is a pseudo-sentence of the paper's section 4.2.
    """
    rows, root = np.arange(len(heads)), heads.shape[1] - 1
    sizes, starts = np.ones_like(heads), np.zeros_like(heads)
    for b in range(root):
        sizes[rows, heads[:, b]] += sizes[:, b]
    for b in reversed(range(root)):
        is_ahead = (heads == heads[:, b, None]) & (ranks < ranks[:, b, None])
        starts[:, b] = starts[rows, heads[:, b]] + (sizes * is_ahead)[:, :root].sum(1)
    return starts + sizes - 1


def under_one_head(heads: Numbers, rng: np.random.Generator) -> NDArray[np.float64]:
    """Ranks that disturb the phrases of one head, as a writer's slip does, and keep the rest."""
    places = np.arange(heads.shape[1])
    is_far = heads > places + 1  # every phrase but the last under a head
    slip = (rng.random(heads.shape) * is_far).argmax(1, keepdims=True)
    is_shuffled = heads == np.take_along_axis(heads, slip, 1)
    first, second = np.where(is_shuffled, rng.random((2, *heads.shape)), places)
    # Half of all draws for two phrases change nothing, so such a draw gets a second chance.
    is_unchanged = (shuffled_places(heads, first) == places).all(1, keepdims=True)
    ranks: NDArray[np.float64] = np.where(is_unchanged, second, first)
    return ranks


def _hide(features: Tensor) -> Tensor:
    """Blank what users' input may lack: known words and conjugation forms."""
    hidden = torch.zeros(features.shape, dtype=torch.bool)
    hidden[..., [COLUMN["head"], COLUMN["first"]]] = torch.rand(*features.shape[:2], 1) < 0.04
    hidden[..., COLUMN["cform"]] = torch.rand(len(features), 1) < 0.1
    return features.masked_fill(hidden.to(features.device), 0)


class Shuffles:
    """For our network, which scores all pairs, and the arcs, in one pass."""

    def __init__(
        self, sentences: Sequence[Sentence], vocabulary: BunsetsuVocabulary, settings: Settings
    ) -> None:
        self._settings = settings
        self._comma, self._no_comma = map(vocabulary.tables["tags"].index, (COMMA, NO_COMMA))
        by_length = defaultdict(list)
        for sentence, heads in with_usable_trees(sentences):
            features = vocabulary.encode(sentence.tokens, sentence.phrasing.spans)
            by_length[len(heads)].append((features, [*heads[:-1], len(heads) - 1]))
        self._groups = [Trees(*map(np.array, zip(*g, strict=True))) for g in by_length.values()]

    def _shuffled(self, trees: Trees, rng: np.random.Generator) -> Batch:
        features, heads = trees.features.copy(), trees.heads
        places, kind = np.arange(heads.shape[1]), rng.random((len(heads), 1))
        commas = (features[..., COLUMN["comma"]] == self._comma) & (kind < _WITH_COMMAS)
        is_as_written = (kind < _AS_WRITTEN) & commas.any(1, keepdims=True)
        ranks, [other] = rng.random(heads.shape), rng.spawn(1)
        is_full = other.random(kind.shape) < self._settings.full_shuffles
        ranks = np.where(is_full, ranks, under_one_head(heads, other))
        new = shuffled_places(heads, np.where(is_as_written, places, ranks))

        # A writer would put the commas to suit the new order: on phrases that reach far.
        old_reach, reach = heads - places, np.take_along_axis(new, heads, 1) - new
        may_gain = commas.any(1, keepdims=True) & (rng.random(heads.shape) < 0.4)
        commas &= (reach > 1) | (old_reach == 1)
        commas |= may_gain & (reach > old_reach + 2)
        features[..., COLUMN["comma"]] = np.where(commas, self._comma, self._no_comma)

        order, rows = new.argsort(1), np.arange(len(heads))[:, None]
        arrays = features[rows, order], (new + reach)[rows, order], order
        return Batch(*map(torch.from_numpy, arrays))

    def _batches(self, rng: np.random.Generator) -> Iterator[Batch]:
        for trees in self._groups:
            count, length = trees.heads.shape
            size = self._settings.batch_words / _WORDS_IN_A_BUNSETSU / length
            whole = self._shuffled(trees, rng)
            parts = min(max(1, round(count / size)), count)
            for rows in np.array_split(rng.permutation(count), parts):
                yield Batch(*(tensor[rows] for tensor in whole))

    def batches(self, rng: random.Random) -> list[Batch]:
        batches = list(self._batches(np.random.default_rng(rng.getrandbits(32))))
        return rng.sample(batches, len(batches))

    def _unpack(self, batch: Batch) -> tuple[Tensor, Tensor, Tensor, Tensor, Tensor]:
        """Features, heads, and three [batch, bunsetsu, bunsetsu]: pair, siblings, in order."""
        features, heads, places = (tensor.to(self._settings.device) for tensor in batch)
        have_one_head = heads[:, :, None] == heads[:, None, :]
        is_pair = torch.ones_like(have_one_head).triu(1)
        is_pair[:, :, -1] = False
        in_order = places[:, :, None] < places[:, None, :]
        return features, heads, is_pair, is_pair & have_one_head, in_order

    def loss(self, network: nn.Module, batch: Batch) -> Tensor:
        assert isinstance(network, BunsetsuNetwork)
        features, heads, is_pair, are_siblings, in_order = self._unpack(batch)
        draft, arcs, before = network.scores(_hide(features))
        weights = torch.where(are_siblings, 1.0, _OTHER_PAIR_WEIGHT * is_pair)
        pairs = binary_cross_entropy_with_logits(before, in_order.float(), weights, reduction="sum")
        tree = nll_loss(
            (arcs + _DRAFT_WEIGHT * draft).flatten(0, 1), heads.flatten(), reduction="sum"
        )
        return (pairs + tree) / self._settings.batch_words

    def correct(self, network: nn.Module, batch: Batch) -> dict[str, Tensor]:
        features, heads, _, are_siblings, in_order = self._unpack(batch)
        arcs, before = network(features)
        return {
            "head": (arcs.argmax(-1) == heads)[:, :-1].flatten(),
            "sibling pair": ((before > 0) == in_order)[are_siblings],
        }
