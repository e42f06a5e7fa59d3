"""A teacher's encoder: a transformer reads the running text, and the BiLSTM reads the words.

The transformer gets the subwords that it was pretrained on, which may cross word boundaries. Each
word takes the states of the subwords that hold its first and its last character.
"""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

import numpy as np
import torch
from torch import Tensor

from hjtools.core.token import Token
from hjtools.grammar.okurigana import usual_spelling
from hjtools.nn.config import Config
from hjtools.nn.features import TABLES, Features, Vocabulary
from hjtools.nn.lstm import LstmEncoder
from hjtools.nn.pretrained import Pretrained
from hjtools.nn.subword import PIECES

# The columns after a word's features: whether it begins inside an earlier word's subword, and
# then the subwords that begin in it, padded with -1.
_IS_JOINED = len(TABLES)
_FIRST_PIECE = _IS_JOINED + 1


class StackedEncoder(LstmEncoder):
    def __init__(
        self, pretrained: Pretrained, config: Config, vocabulary: Vocabulary, dropout: float
    ) -> None:
        super().__init__(config, vocabulary.tables, dropout, more_inputs=2 * config.hidden)
        self.pretrained, self._vocabulary = pretrained, vocabulary
        self.narrow = torch.nn.Linear(2 * pretrained.size, 2 * config.hidden)

    def _pieces(self, words: Sequence[Token]) -> tuple[list[list[int]], list[bool]]:
        """For each word, the subwords that begin in it, and whether an earlier one runs into it."""
        if not self.pretrained.tokenizer.is_fast:
            return [self.pretrained.pieces(word.form) for word in words], [False] * len(words)
        starts = [0, *accumulate(len(word.form) for word in words)]
        pieces: list[list[int]] = [[] for _ in words]
        is_joined = [False] * len(words)
        for piece in self.pretrained.pieces_in_text("".join(word.form for word in words)):
            first = bisect_right(starts, piece.start, hi=len(words)) - 1
            pieces[first].append(piece.number)
            for later in range(first + 1, bisect_right(starts, piece.end - 1)):
                is_joined[later] = True
        for own, joined in zip(pieces, is_joined, strict=True):
            if not own and not joined:  # the tokenizer has dropped it, as it does spaces
                own.append(self.pretrained.unknown)
        return pieces, is_joined

    def encode(self, words: Sequence[Token], scheme: str = "") -> Features:
        pieces, is_joined = self._pieces(usual_spelling(words))
        rows = np.full((len(words), _FIRST_PIECE + PIECES), -1, dtype=np.int32)
        rows[:, :_IS_JOINED] = self._vocabulary.encode(words, scheme)
        rows[:, _IS_JOINED] = is_joined
        for row, own in zip(rows[:, _FIRST_PIECE:], pieces, strict=True):
            row[: len(own)] = own[:PIECES]
        return rows

    def embed(self, features: Tensor) -> list[Tensor]:
        pieces = features[..., _FIRST_PIECE:].long()
        is_piece = pieces >= 0
        states = self.pretrained.long_states(
            [row[mask] for row, mask in zip(pieces, is_piece, strict=True)]
        )
        counts = is_piece.sum(-1).flatten()
        ends = counts.cumsum(0)
        firsts = ends - counts - features[..., _IS_JOINED].flatten()
        edges = torch.cat([states[firsts], states[ends - 1]], -1)  # [all words, 2 * size]
        return [*super().embed(features), self.narrow(edges).view(*features.shape[:2], -1)]
