"""The network: an encoder of words, under heads that chunk, parse and order them."""

from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn.functional import leaky_relu

from hjtools.nn.config import WINDOW, Config
from hjtools.nn.features import Featuriser, Vocabulary
from hjtools.nn.lstm import LstmEncoder
from hjtools.nn.pretrained import FOLDER, Pretrained
from hjtools.nn.stacked import StackedEncoder
from hjtools.nn.subword import SubwordEncoder

_PAIR_SIZE = 128
_RELATION_RANK = 3
# Under a BiLSTM, a transformer's top layers cost time and add little: they serve its pretraining.
_STACKED_DEPTH = 0.75
_DISTANCES = [-8, -4, -2, -1, 0, 1, 2, 3, 4, 5, 7, 10, 14, 20, 30]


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


def relation_scores(factors: Tensor, heads: Tensor) -> Tensor:
    """[batch, words, relations] for the arcs to `heads`, [batch, words]."""
    rows = torch.arange(len(heads), device=heads.device)[:, None]
    return (factors[:, :, 0] * factors[rows, heads, 1]).sum(2)


def _pretrained(config: Config, trained: Path | None, depth: float) -> Pretrained:
    if trained:
        return Pretrained(trained / FOLDER, is_trained=True)
    return Pretrained(config.encoder, depth=depth)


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
        self.encoder: LstmEncoder | SubwordEncoder
        self.featuriser: Featuriser
        if not config.encoder:
            self.encoder = LstmEncoder(config, vocabulary.tables, dropout)
            self.featuriser = vocabulary.encode
        elif config.layers:
            pretrained = _pretrained(config, trained, _STACKED_DEPTH)
            self.encoder = StackedEncoder(pretrained, config, vocabulary, dropout)
            self.featuriser = self.encoder.encode
        else:
            pretrained = _pretrained(config, trained, 1.0)
            self.encoder = SubwordEncoder(pretrained, config, vocabulary.tables["tags"])
            self.featuriser = self.encoder.encode
        size = self.encoder.size
        self.dropout = nn.Dropout(dropout)
        if config.relations or config.orders:
            self.arcs = PairScorer(size, dropout)
        if config.orders:  # only in checkpoints of 0.1.0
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
        # In mixed precision, scores are widened before they are normalised.
        if self.config.orders:
            order = self.order(states).float()
            return self.arcs(states).float().log_softmax(-1), order - order.transpose(1, 2)
        labels = self.chunk(states).float().log_softmax(-1)
        if not self.config.relations:
            return (labels,)
        factors = self.relations(states).float().view(*states.shape[:2], 2, _RELATION_RANK, -1)
        return labels, self.arcs(states).float().log_softmax(-1), factors
