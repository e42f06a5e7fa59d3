"""The compact encoder: a BiLSTM over embeddings of each word's features."""

import torch
from torch import Tensor, nn

from hjtools.nn.config import Config
from hjtools.nn.features import FIRST, FORM, LAST, LEMMA, POS, SCHEME


class LstmEncoder(nn.Module):
    def __init__(
        self, config: Config, tables: dict[str, list[str]], dropout: float, more_inputs: int = 0
    ) -> None:
        super().__init__()
        self.words = nn.Embedding(len(tables["words"]), config.word_size)
        self.characters = nn.Embedding(len(tables["characters"]), config.character_size)
        self.tags = nn.Embedding(len(tables["tags"]), config.tag_size)
        for table in (self.words, self.characters, self.tags):
            nn.init.normal_(table.weight, std=0.3)
        inputs = config.word_size + 2 * config.character_size + config.tag_size + more_inputs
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

    def embed(self, features: Tensor) -> list[Tensor]:
        """The parts of the BiLSTM's input, each [batch, words, its own size]."""
        return [
            self.words(features[..., FORM : LEMMA + 1]).sum(2),
            self.characters(features[..., FIRST : LAST + 1]).flatten(2),
            self.tags(features[..., POS : SCHEME + 1]).sum(2),
        ]

    def forward(self, features: Tensor) -> Tensor:
        """[batch, words, columns] to [batch, words, size]"""
        states: Tensor = self.lstm(self.prepare(torch.cat(self.embed(features), -1)))[0]
        return states
