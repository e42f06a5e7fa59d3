"""The encoder of Ozaki et al.: a transformer over subwords, pooled into words."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

from hjtools.core.token import Token
from hjtools.grammar.pos import split_xpos
from hjtools.nn.config import Config
from hjtools.nn.features import Features
from hjtools.nn.pretrained import Pretrained

PIECES = 32  # of one word; the rest of a longer one, such as a URL, adds nothing to its vector


class SubwordEncoder(nn.Module):
    def __init__(self, pretrained: Pretrained, config: Config, tags: list[str]) -> None:
        super().__init__()
        self.pretrained = pretrained
        self._pooling, self._tags = config.pooling, {tag: i for i, tag in enumerate(tags)}
        self.tags = (
            nn.Embedding(len(tags), config.tag_size) if config.pos_input == "embedding" else None
        )
        self.size = self.pretrained.size + (config.tag_size if self.tags else 0)

    def encode(self, words: Sequence[Token], scheme: str = "") -> Features:
        """A row for each word: its POS, then its subwords, which never cross a word boundary."""
        rows = np.full((len(words), 1 + PIECES), -1, dtype=np.int32)
        for row, word in zip(rows, words, strict=True):
            pos = split_xpos(word.xpos)[0]
            pieces = self.pretrained.pieces(word.form if self.tags else f"{word.form} {pos}")[
                :PIECES
            ]
            row[: 1 + len(pieces)] = [self._tags.get(pos, 0), *pieces]
        return rows

    def forward(self, features: Tensor) -> Tensor:
        """[batch, words, 1 + subwords] to [batch, words, size]"""
        pieces = features[..., 1:].long()
        is_piece = pieces >= 0
        states = self.pretrained.long_states(
            [row[mask] for row, mask in zip(pieces, is_piece, strict=True)]
        )
        counts = is_piece.sum(-1).flatten()
        if self._pooling == "head":
            pooled = states[counts.cumsum(0) - counts]
        else:
            owner = torch.repeat_interleave(counts)[:, None].expand_as(states)
            reduce = "sum" if self._pooling == "sum" else "amax"
            pooled = states.new_zeros(len(counts), states.shape[1]).scatter_reduce(
                0, owner, states, reduce, include_self=False
            )
        pooled = pooled.view(*features.shape[:2], -1)
        return torch.cat([pooled, self.tags(features[..., 0])], -1) if self.tags else pooled
