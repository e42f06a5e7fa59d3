"""The network: an encoder of words, under heads that chunk, parse and order them."""

from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn.functional import leaky_relu

from hjtools.nn.config import WINDOW, Config
from hjtools.nn.features import FIRST, FORM, LAST, LEMMA, POS, Featuriser, Vocabulary

_PAIR_SIZE = 128
_RELATION_RANK = 3
_DISTANCES = [-8, -4, -2, -1, 0, 1, 2, 3, 4, 5, 7, 10, 14, 20, 30]


class LstmEncoder(nn.Module):
    def __init__(self, config: Config, tables: dict[str, list[str]], dropout: float) -> None:
        super().__init__()
        self.words = nn.Embedding(len(tables["words"]), config.word_size)
        self.characters = nn.Embedding(len(tables["characters"]), config.character_size)
        self.tags = nn.Embedding(len(tables["tags"]), config.tag_size)
        for table in (self.words, self.characters, self.tags):
            nn.init.normal_(table.weight, std=0.3)
        inputs = config.word_size + 2 * config.character_size + config.tag_size
        between = dropout if config.layers > 1 else 0.0
        self.lstm = nn.LSTM(
            inputs,
            config.hidden,
            config.layers,
            batch_first=True,
            dropout=between,
            bidirectional=True,
        )
        self.prepare: nn.Module = nn.Dropout(dropout)
        self.size = 2 * config.hidden

    def forward(self, features: Tensor) -> Tensor:
        """[batch, words, columns] to [batch, words, size]"""
        embedded = [
            self.words(features[..., FORM : LEMMA + 1]).sum(2),
            self.characters(features[..., FIRST : LAST + 1]).flatten(2),
            self.tags(features[..., POS:]).sum(2),
        ]
        states: Tensor = self.lstm(self.prepare(torch.cat(embedded, -1)))[0]
        return states


class PairScorer(nn.Module):
    """A biaffine score for every pair of words, plus the first word's liking for the distance."""

    def __init__(self, size: int, dropout: float) -> None:
        super().__init__()
        self.roles = nn.Linear(size, 2 * _PAIR_SIZE)
        self.bilinear = nn.Linear(_PAIR_SIZE, _PAIR_SIZE)
        self.distance = nn.Linear(_PAIR_SIZE, len(_DISTANCES) + 1)
        self.dropout = nn.Dropout(dropout)
        nn.init.zeros_(self.bilinear.weight)
        offsets = torch.arange(WINDOW)[None, :] - torch.arange(WINDOW)[:, None]
        self.buckets: Tensor
        self.register_buffer(
            "buckets", torch.bucketize(offsets, torch.tensor(_DISTANCES)).byte(), persistent=False
        )

    def forward(self, states: Tensor) -> Tensor:
        batch, length, _ = states.shape
        both = self.dropout(leaky_relu(self.roles(states), 0.1))
        first, second = both[..., :_PAIR_SIZE], both[..., _PAIR_SIZE:]
        buckets = self.buckets[None, :length, :length].long().expand(batch, -1, -1)
        scores: Tensor = self.bilinear(first) @ second.transpose(1, 2) + self.distance(
            first
        ).gather(2, buckets)
        return scores


class Network(nn.Module):
    def __init__(
        self,
        config: Config,
        vocabulary: Vocabulary,
        dropout: float = 0.0,
        trained: Path | None = None,
    ) -> None:
        """`trained` is the checkpoint folder whose weights will be loaded, if there is one."""
        super().__init__()
        self.config, self.vocabulary = config, vocabulary
        self.encoder: nn.Module
        self.featuriser: Featuriser
        if config.encoder:
            from hjtools.nn.pretrained import FOLDER
            from hjtools.nn.subword import SubwordEncoder

            name = trained / FOLDER if trained else config.encoder
            self.encoder = subwords = SubwordEncoder(
                name, config, vocabulary.tables["tags"], bool(trained)
            )
            self.featuriser, size = subwords.encode, subwords.size
        else:
            self.encoder = lstm = LstmEncoder(config, vocabulary.tables, dropout)
            self.featuriser, size = vocabulary.encode, lstm.size
        self.dropout = nn.Dropout(dropout)
        if config.relations or config.orders:
            self.arcs = PairScorer(size, dropout)
        if config.orders:
            self.order = PairScorer(size, dropout)
            return
        self.chunk = nn.Linear(size, 3 * len(config.luw_pos))
        if config.relations:
            self.relations = nn.Linear(size, 2 * _RELATION_RANK * len(config.relations))

    @property
    def outputs(self) -> list[str]:
        if self.config.orders:
            return ["arcs", "before"]
        return ["labels", "arcs", "factors"] if self.config.relations else ["labels"]

    def forward(self, features: Tensor) -> tuple[Tensor, ...]:
        """Score sentences of equal length, so that no word is padding.

        labels   [batch, words, 3 * LUW POS]: log-probabilities of the joint labels
        arcs     [batch, dependents, heads]: log-probabilities; the root is its own head
        factors  [batch, words, as dependent or as head, rank, relations]
        before   [batch, words, words]: log-odds that one word's bunsetsu precedes the other's
        """
        states = self.dropout(self.encoder(features))
        if self.config.orders:
            order = self.order(states)
            return self.arcs(states).log_softmax(-1), order - order.transpose(1, 2)
        labels = self.chunk(states).log_softmax(-1)
        if not self.config.relations:
            return (labels,)
        factors = self.relations(states).view(*states.shape[:2], 2, _RELATION_RANK, -1)
        return labels, self.arcs(states).log_softmax(-1), factors
