"""A lattice CRF whose weights become MeCab's word costs and connection matrix."""

import random
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np
import torch
from torch.nn.functional import embedding_bag

from hjtools.grammar.entry import Entry
from hjtools.grammar.kana import HAS_KANJI
from hjtools.train.suw.features import EntryFeatures, contexts, unattested_penalty
from hjtools.train.suw.lattice import UNKNOWN_KANJI_LENGTH, Floats, Ints, Lattice, Trie, marginals
from hjtools.train.suw.lexeme import Item, Lexeme
from hjtools.train.suw.spelling import Attestations

UNKNOWN_POS = ("名詞-普通名詞-一般", "名詞-固有名詞-人名-一般")
_FOLDS = 8
_BATCH = 96
# Chosen on held-out works. Another work has more new words than another fold of the corpus does.
_NEW_WORD_BONUS = 1.5
_UNATTESTED_WEIGHT = 0.8


class Costs(NamedTuple):
    """Scores in nats; the start of a sentence is item 0, and the unknown words follow it."""

    items: list[Item]
    scores: Floats  # [items]
    left: Ints  # [items]
    right: Ints  # [items]
    matrix: Floats  # [right contexts, left contexts]


class Respeller:
    """Rewrites a sentence as another edition might have it. One edition is all that we have."""

    def __init__(self, items: Sequence[Item], seed: int) -> None:
        self._items = items
        self._random = random.Random(seed)
        groups: dict[tuple[int, str, bool], list[int]] = defaultdict(list)
        for i, item in enumerate(items):
            if item.lexeme.attested:
                groups[self._key(item, bool(HAS_KANJI.search(item.entry.orth)))].append(i)
        weight = {
            "given": 4,
            "lemma": 4,
            "kana": 4,
            "listed": 2,
            "n": 6,
            "bare": 0.5,
            "modern": 0.3,
        }
        self._choices = {
            key: (group, list(accumulate(weight.get(items[i].origin, 1) for i in group)))
            for key, group in groups.items()
        }

    @staticmethod
    def _key(item: Item, in_kanji: bool) -> tuple[int, str, bool]:
        return id(item.lexeme), item.entry.cform, in_kanji

    def __call__(self, sentence: list[int]) -> list[int]:
        draw = self._random.random
        if draw() < 0.45:
            return sentence
        rate, kanji_share = draw(), self._random.choice([0.1, 0.5, 0.9])
        dropped = self._random.choice([(), (), ("補助記号-読点",), ("補助記号",)])
        result = []
        for i in sentence:
            item = self._items[i]
            if item.entry.pos.startswith(dropped):
                continue
            in_kanji = draw() < kanji_share * (0.1 if item.entry.pos.startswith("助") else 1)
            if draw() < rate and (choices := self._choices.get(self._key(item, in_kanji))):
                i = self._random.choices(choices[0], cum_weights=choices[1])[0]
            result.append(i)
        return result or sentence


class Crf(torch.nn.Module):
    def __init__(self, items: Sequence[Item], raw: Attestations, counts: Ints) -> None:
        super().__init__()
        self.features = EntryFeatures(items, raw, counts)
        self.sides = contexts([item.entry for item in items], counts.sum(axis=0))
        (self.left, self._left_features), (self.right, self._right_features) = self.sides
        self.unigrams = torch.nn.Parameter(torch.zeros(self.features.size))
        shape = int(self._right_features.max()) + 1, int(self._left_features.max()) + 1
        self.bigrams = torch.nn.Parameter(torch.zeros(shape))

    def scores(self, entries: Ints, fold: int = -1) -> torch.Tensor:
        features = torch.from_numpy(self.features(entries, fold))
        weights = self.unigrams[features]  # [entries, features]
        if self.training:
            weights = weights * (
                (features >= self.features.lexical) | (torch.rand(len(entries), 1) > 0.2)
            )
        return weights.sum(dim=1)

    def matrix(self) -> torch.Tensor:
        rows = embedding_bag(torch.from_numpy(self._right_features), self.bigrams, mode="sum")
        return embedding_bag(
            torch.from_numpy(self._left_features), rows.T.contiguous(), mode="sum"
        ).T

    def backward(self, lattice: Lattice, gold: Ints, fold: int) -> float:
        """Set the gradients of the negative log-likelihood of `gold`: paths between zeros."""
        entries, node_entry = np.unique(lattice.entry, return_inverse=True)
        scores, matrix = self.scores(entries, fold) * torch.from_numpy(entries > 0), self.matrix()
        score_of, connection = scores.detach().numpy(), matrix.detach().contiguous().numpy()
        left, right = self.left[lattice.entry], self.right[lattice.entry]
        log_z, use, cells = marginals(lattice, score_of[node_entry], left, right, connection)
        gold_entry, gold_cells = (
            np.searchsorted(entries, gold),
            (self.right[gold[:-1]], self.left[gold[1:]]),
        )
        np.subtract.at(cells, gold_cells, 1)
        excess = np.bincount(node_entry, use) - np.bincount(gold_entry, minlength=len(entries))
        gradients = [torch.from_numpy(excess).float(), torch.from_numpy(cells)]
        torch.autograd.backward([scores, matrix], gradients)
        return log_z - float(score_of[gold_entry].sum() + connection[gold_cells].sum())


def _as_unknown(item: Item, count: int) -> int:
    """The unknown-word entry that may stand in for a rare word in training, or 0."""
    orth, pos = item.entry[:2]
    is_kanji = len(HAS_KANJI.findall(orth)) == len(orth) <= UNKNOWN_KANJI_LENGTH
    if not is_kanji or count > 5 or item.lexeme.modern_cost is not None:
        return 0
    return 2 if "固有名詞" in pos else 1 if "普通名詞" in pos else 0


def train_crf(
    lexicon: Sequence[Item],
    corpus: Sequence[Sequence[Entry]],
    raw: Attestations,
    epochs: int,
    seed: int,
    log: Callable[[str], None],
) -> Costs:
    torch.manual_seed(seed)
    rng = random.Random(seed)
    special = [Entry("", "BOS/EOS"), *(Entry("〇", pos) for pos in UNKNOWN_POS)]
    items = [Item(entry, Lexeme(entry), "", "unknown") for entry in special]
    items += sorted(lexicon, key=lambda item: item.entry)
    index = {item.entry[:6]: i for i, item in enumerate(items)}
    sentences = [[index[entry[:6]] for entry in sentence] for sentence in corpus]
    # Folds are stretches of the corpus, so that a name keeps to few of them.
    size = -(-len(sentences) // _FOLDS)
    folds = [sentences[at : at + size] for at in range(0, len(sentences), size)]
    counts = np.array([np.bincount(np.concatenate(fold), minlength=len(items)) for fold in folds])
    total = counts.sum(axis=0)
    unknown = {int(i): u for i in np.flatnonzero(total) if (u := _as_unknown(items[i], total[i]))}

    trie = Trie([item.entry.orth for item in items], len(UNKNOWN_POS))
    respell = Respeller(items, seed)
    crf = Crf(items, raw, counts)
    optimiser = torch.optim.Adagrad(
        [
            {"params": [crf.unigrams], "lr": 0.3, "weight_decay": 0.3 * _BATCH / len(sentences)},
            {"params": [crf.bigrams], "lr": 0.12, "weight_decay": 3.0 * _BATCH / len(sentences)},
        ],
        initial_accumulator_value=1.0,
    )
    average = torch.optim.swa_utils.AveragedModel(torch.nn.ParameterList(crf.parameters()))
    for epoch in range(epochs):
        batches = []
        for f, fold in enumerate(folds):
            rng.shuffle(fold)
            batches += [(f, fold[at : at + _BATCH]) for at in range(0, len(fold), _BATCH)]
        rng.shuffle(batches)
        loss = 0.0
        for step, (f, batch) in enumerate(batches):
            batch = [respell(sentence) for sentence in batch]
            lattice = trie.lattice(["".join(items[i].entry.orth for i in s) for s in batch])
            path = [0, *(i for sentence in batch for i in (*sentence, 0))]
            hidden = {i: unknown[i] for i in path if i in unknown and rng.random() < 0.5}
            kept = ~np.isin(lattice.entry, list(hidden))
            lattice = Lattice(
                lattice.begin[kept], lattice.end[kept], lattice.entry[kept], len(batch)
            )
            optimiser.zero_grad()
            loss += crf.backward(lattice, np.array([hidden.get(i, i) for i in path]), f)
            optimiser.step()
            if epoch >= epochs // 2 and step % 8 == 0:
                average.update_parameters(torch.nn.ParameterList(crf.parameters()))
        log(f"epoch {epoch + 1}: loss {loss / total.sum():.4f} a word")
    crf.eval()
    with torch.no_grad():
        for weights, mean in zip(crf.parameters(), average.parameters(), strict=True):
            weights.copy_(mean)
        scores = crf.scores(np.arange(len(items)))
        is_new = torch.tensor(
            [bool(item.lexeme.stems and not item.lexeme.attested) for item in items]
        )
        matrix = crf.matrix() - _UNATTESTED_WEIGHT * torch.from_numpy(
            unattested_penalty(sentences, *crf.sides)
        )
        return Costs(
            items, (scores + _NEW_WORD_BONUS * is_new).numpy(), crf.left, crf.right, matrix.numpy()
        )
