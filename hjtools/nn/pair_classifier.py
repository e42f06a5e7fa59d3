"""The paper's pair model: a transformer that reads `[CLS] b_i [SEP] b_j [SEP] sentence [SEP]`."""

from collections.abc import Sequence
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray

from hjtools.nn.pretrained import Pretrained

_BATCH = 32


class Pair(NamedTuple):
    texts: Sequence[str]
    first: int
    second: int


class PairClassifier(torch.nn.Module):
    def __init__(self, encoder: str | Path, is_trained: bool = False) -> None:
        super().__init__()
        self.pretrained = Pretrained(encoder, is_trained)
        self.head = torch.nn.Linear(self.pretrained.size, 2)

    def forward(self, pairs: Sequence[Pair]) -> torch.Tensor:
        """[pairs, 2]: scores for "the first stays first" and "the second goes first"."""
        pieces, sep = self.pretrained.pieces, self.pretrained.sep
        rows = []
        for texts, i, j in pairs:
            # The pair comes first, so an overlong sentence costs context and never the pair.
            ids = [*pieces(texts[i]), sep, *pieces(texts[j]), sep, *pieces("".join(texts))]
            rows.append(torch.tensor(ids[: self.pretrained.limit]))
        scores: torch.Tensor = self.head(self.pretrained.states(rows)[:, 0])
        return scores

    @torch.inference_mode()
    def before(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """The log-odds that each bunsetsu precedes each other; the last is not asked about."""
        matrix = np.zeros((len(texts), len(texts)), dtype=np.float32)
        pairs = [Pair(texts, i, j) for i, j in combinations(range(len(texts) - 1), 2)]
        for at in range(0, len(pairs), _BATCH):
            batch = pairs[at : at + _BATCH]
            for (_, i, j), (stays, swaps) in zip(batch, self(batch).tolist(), strict=True):
                matrix[i, j], matrix[j, i] = stays - swaps, swaps - stays
        return matrix
