"""hj-reorder's network, which reads a sentence one bunsetsu at a time.

In a shuffled sentence a bunsetsu's neighbours say little. So the lower layers draft a tree, and
the top layer reads each bunsetsu with its likely head, its likely dependents and its phrase's size.
"""

from typing import ClassVar

import torch
from torch import Tensor, nn

from hjtools.nn.bunsetsu_features import COLUMN, TABLES, BunsetsuVocabulary
from hjtools.nn.config import Config
from hjtools.nn.network import PairScorer

# The vectors of a group are summed, and the groups stand side by side.
_GROUPS = (
    ("head", "head_pos"),
    ("first", "first_pos", "head_start"),
    ("head_end", "shape", "length", "brackets"),
    ("ending", "ending_pos", "cform", "comma"),
    ("function_words", "first_function", "second_function", "next_to_last_function"),
)
_MESSAGE_SIZE = 56
_SIZES = (1.5, 2.5, 3.5, 5, 7, 10, 14, 20)  # bunsetsu; a phrase is compared with each
_SQUARINGS = 3  # a phrase's size counts descendants up to 15 arcs down


def _rightward(scores: Tensor) -> Tensor:
    """Log-probabilities of heads to the right. The last bunsetsu has none, and takes itself."""
    places = torch.arange(scores.shape[1], device=scores.device)
    offsets = places[None, :] - places[:, None]
    return (scores.float() - 1e3 * (offsets <= 0) - 1e3 * (offsets < 0)).log_softmax(-1)


def _phrase_sizes(heads: Tensor) -> Tensor:
    """[batch, bunsetsu, 1] from the probabilities of heads, [batch, dependents, heads]."""
    sizes = 1 + heads.sum(1, keepdim=True)
    for _ in range(_SQUARINGS):
        heads = heads @ heads
        sizes = sizes + sizes @ heads
    return sizes.transpose(1, 2)


class BunsetsuNetwork(nn.Module):
    outputs: ClassVar = ["arcs", "before"]

    def __init__(self, config: Config, vocabulary: BunsetsuVocabulary, dropout: float = 0) -> None:
        super().__init__()
        self.config, self.vocabulary = config, vocabulary
        self.words, self.characters, self.tags = tables = [
            nn.Embedding(len(vocabulary.tables[name]), config.word_size)
            for name in ("words", "characters", "tags")
        ]
        for table in tables:
            nn.init.normal_(table.weight, std=0.2)
        size = 2 * config.hidden
        self.lower = nn.LSTM(
            len(_GROUPS) * config.word_size,
            config.hidden,
            max(config.layers - 1, 1),
            batch_first=True,
            bidirectional=True,
        )
        self.draft = PairScorer(size, 0)
        self.messages = nn.Linear(size, 2 * _MESSAGE_SIZE)
        self.upper = nn.LSTM(
            size + 2 * _MESSAGE_SIZE + 2 * len(_SIZES),
            config.hidden,
            batch_first=True,
            bidirectional=True,
        )
        self.arcs, self.order = PairScorer(size, 0), PairScorer(size, 0)
        self.dropout = nn.Dropout(dropout)

    def _embed(self, features: Tensor) -> Tensor:
        vectors = [
            getattr(self, name)(features[..., TABLES.index(name) :][..., : TABLES.count(name)])
            for name in dict.fromkeys(TABLES)
        ]
        columns = [column for table in vectors for column in table.unbind(2)]
        groups = [[columns[COLUMN[name]] for name in group] for group in _GROUPS]
        return torch.cat([sum(group[1:], group[0]) for group in groups], -1)

    def _from_the_tree(self, states: Tensor, draft: Tensor) -> Tensor:
        """[batch, bunsetsu, size], within ±1: what heads and dependents tell each bunsetsu."""
        heads = draft.exp().triu(1)
        down, up = self.messages(states).tanh().chunk(2, -1)
        sizes = _phrase_sizes(heads.detach())
        is_larger = (2 * (sizes / sizes.new_tensor(_SIZES)).log()).tanh()
        from_head = heads @ torch.cat([down, is_larger], -1)
        return torch.cat([from_head, (heads.transpose(1, 2) @ up / 2).tanh(), is_larger], -1)

    def scores(self, features: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The draft's arcs, which only training needs, and then the outputs."""
        lower = self.dropout(self.lower(self.dropout(self._embed(features)))[0])
        draft = _rightward(self.draft(lower))
        upper = self.upper(torch.cat([lower, self._from_the_tree(lower, draft)], -1))[0]
        states = (lower + upper) / 2
        order = self.order(states).float()
        return draft, _rightward(self.arcs(states)), order - order.transpose(1, 2)

    def forward(self, features: Tensor) -> tuple[Tensor, Tensor]:
        """Score sentences of equally many bunsetsu.

        arcs    [batch, dependents, heads]: log-probabilities; the root is its own head
        before  [batch, bunsetsu, bunsetsu]: log-odds that one precedes the other
        """
        _, arcs, before = self.scores(features)
        return arcs, before
