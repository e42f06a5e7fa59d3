"""The network: a BiLSTM over word features, under a chunking head and optional parsing heads."""

import torch
from torch import Tensor, nn
from torch.nn.functional import leaky_relu

from hjtools.nn.config import WINDOW, Config
from hjtools.nn.features import FIRST, FORM, LAST, LEMMA, POS

_ARC_SIZE = 128
_RELATION_RANK = 3
_DISTANCES = [-8, -4, -2, -1, 0, 1, 2, 3, 4, 5, 7, 10, 14, 20, 30]


class ParserHeads(nn.Module):
    def __init__(self, size: int, relations: int, dropout: float) -> None:
        super().__init__()
        self.arc = nn.Linear(size, 2 * _ARC_SIZE)
        self.bilinear = nn.Linear(_ARC_SIZE, _ARC_SIZE)
        self.distance = nn.Linear(_ARC_SIZE, len(_DISTANCES) + 1)
        self.relation = nn.Linear(size, 2 * _RELATION_RANK * relations)
        self.dropout = nn.Dropout(dropout)
        nn.init.zeros_(self.bilinear.weight)
        offsets = torch.arange(WINDOW)[None, :] - torch.arange(WINDOW)[:, None]
        self.buckets: Tensor
        self.register_buffer(
            "buckets", torch.bucketize(offsets, torch.tensor(_DISTANCES)).byte(), False
        )
        self.relations = relations

    def forward(self, states: Tensor) -> tuple[Tensor, Tensor]:
        batch, length, _ = states.shape
        both = self.dropout(leaky_relu(self.arc(states), 0.1))
        dependents, heads = both[..., :_ARC_SIZE], both[..., _ARC_SIZE:]
        buckets = self.buckets[None, :length, :length].long().expand(batch, -1, -1)
        arcs = self.bilinear(dependents) @ heads.transpose(1, 2)
        arcs = arcs + self.distance(dependents).gather(2, buckets)
        factors = self.relation(states).view(batch, length, 2, _RELATION_RANK, self.relations)
        return arcs.log_softmax(-1), factors


class Network(nn.Module):
    def __init__(self, config: Config, tables: dict[str, list[str]], dropout: float = 0.0) -> None:
        super().__init__()
        self.words = nn.Embedding(len(tables["words"]), config.word_size)
        self.characters = nn.Embedding(len(tables["characters"]), config.character_size)
        self.tags = nn.Embedding(len(tables["tags"]), config.tag_size)
        for table in (self.words, self.characters, self.tags):
            nn.init.normal_(table.weight, std=0.3)
        size = config.word_size + 2 * config.character_size + config.tag_size
        between = dropout if config.layers > 1 else 0.0
        self.lstm = nn.LSTM(
            size,
            config.hidden,
            config.layers,
            batch_first=True,
            dropout=between,
            bidirectional=True,
        )
        self.dropout = nn.Dropout(dropout)
        self.chunk = nn.Linear(2 * config.hidden, 3 * len(config.luw_pos))
        self.parser = (
            ParserHeads(2 * config.hidden, len(config.relations), dropout)
            if config.relations
            else None
        )

    def forward(self, features: Tensor) -> tuple[Tensor, ...]:
        """Score sentences of equal length, so that nothing is padded.

        features  [batch, words, columns]
        labels    [batch, words, 3 * LUW POS]: log-probabilities of the joint labels
        arcs      [batch, dependents, heads]: log-probabilities; the root is its own head
        factors   [batch, words, as dependent or as head, rank, relations]
        """
        embedded = [
            self.words(features[..., FORM : LEMMA + 1]).sum(2),
            self.characters(features[..., FIRST : LAST + 1]).flatten(2),
            self.tags(features[..., POS:]).sum(2),
        ]
        states = self.dropout(self.lstm(self.dropout(torch.cat(embedded, -1)))[0])
        labels = self.chunk(states).log_softmax(-1)
        return (labels, *self.parser(states)) if self.parser else (labels,)
