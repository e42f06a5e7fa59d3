"""Any encoder of the transformers library, with its tokenizer."""

import math
import re
from collections.abc import Sequence
from functools import lru_cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor, nn

from hjtools.core.errors import UsageError
from hjtools.core.token import CACHE_SIZE

FOLDER = "encoder"
"""Where a checkpoint keeps the encoder's configuration and tokenizer."""

_WORD_START = "▁"  # SentencePiece puts this mark alone before Japanese, where it says nothing


class Piece(NamedTuple):
    """A subword, and its characters in the text."""

    number: int
    start: int
    end: int


class Pretrained(nn.Module):
    def __init__(self, name: str | Path, is_trained: bool = False, depth: float = 1.0) -> None:
        """With `is_trained`, `name` is a checkpoint's folder, whose weights are loaded later.

        Otherwise `depth` is the share of the layers to keep, from the bottom.
        """
        super().__init__()
        if not find_spec("transformers"):
            raise UsageError(
                "this needs transformers: run `pip install '.[train]'` in the checkout"
            )
        library = import_module("transformers")  # here, because it takes seconds
        library.logging.set_verbosity_error()
        library.logging.disable_progress_bar()
        try:
            self.tokenizer = library.AutoTokenizer.from_pretrained(name)
            # Tohoku's first BERTs were trained on IPADIC's words, but their files do not say so,
            # and transformers now falls back on UniDic.
            if (
                getattr(self.tokenizer, "word_tokenizer_type", "") == "mecab"
                and not self.tokenizer.mecab_kwargs
            ):
                self.tokenizer = library.AutoTokenizer.from_pretrained(
                    name, mecab_kwargs={"mecab_dic": "ipadic"}
                )
            config = library.AutoConfig.from_pretrained(name)
            if is_trained:
                self.model = library.AutoModel.from_config(config, dtype=torch.float32)
            else:
                config.num_hidden_layers = math.ceil(depth * config.num_hidden_layers)
                self.model = library.AutoModel.from_pretrained(
                    name, config=config, dtype=torch.float32
                )
        except (OSError, ValueError, ImportError) as error:
            raise UsageError(
                f"cannot load the encoder {name}: {str(error).splitlines()[0]}"
            ) from None
        self.size: int = self.model.config.hidden_size
        # Less the two special tokens, and the two positions that RoBERTa does not use.
        self.limit: int = getattr(self.model.config, "max_position_embeddings", 512) - 4
        marks = (
            self.tokenizer.cls_token_id,
            self.tokenizer.sep_token_id,
            self.tokenizer.unk_token_id,
        )
        self.cls, self.sep, self.unknown = (mark or 0 for mark in marks)
        self.pieces = lru_cache(CACHE_SIZE)(self._pieces)

    def _pieces(self, text: str) -> list[int]:
        pieces = [piece for piece in self.tokenizer.tokenize(text) if piece != _WORD_START]
        return self.tokenizer.convert_tokens_to_ids(pieces) or [self.unknown]

    def pieces_in_text(self, text: str) -> list[Piece]:
        """The subwords of running text. Only a tokenizer that `is_fast` knows where they lie."""
        found = self.tokenizer(text, add_special_tokens=False, return_offsets_mapping=True)
        rows = zip(found.tokens(), found["input_ids"], found["offset_mapping"], strict=True)
        return [Piece(number, *place) for piece, number, place in rows if piece != _WORD_START]

    def freeze(self, depth: float) -> None:
        """Stop training the embeddings, and the share `depth` of the layers above them."""
        frozen = int(depth * self.model.config.num_hidden_layers)
        for name, weights in self.model.named_parameters():
            layer = re.search(r"\.(\d+)\.", name)
            if int(layer[1]) < frozen if layer else "embeddings" in name:
                weights.requires_grad_(False)

    def states(self, rows: Sequence[Tensor]) -> Tensor:
        """[rows, 1 + longest + 1, size] for rows of at most `limit` subwords."""
        whole = [
            torch.cat([row.new_tensor([self.cls]), row, row.new_tensor([self.sep])]) for row in rows
        ]
        ids = nn.utils.rnn.pad_sequence(whole, batch_first=True, padding_value=-1).to(
            self.model.device
        )
        padded = ids.masked_fill(ids < 0, self.tokenizer.pad_token_id or 0)
        states: Tensor = self.model(input_ids=padded, attention_mask=ids >= 0).last_hidden_state
        return states

    def long_states(self, rows: Sequence[Tensor]) -> Tensor:
        """[all subwords, size]. A row past the encoder's limit goes in overlapping windows."""
        margin = self.limit // 8
        windows, kept = [], []
        for row in rows:
            step = len(row) if len(row) <= self.limit else self.limit - 2 * margin
            for at in range(0, len(row), step):
                start = max(at - margin, 0)
                windows.append(row[start : at + step + margin])
                kept.append(slice(1 + at - start, 1 + min(at + step, len(row)) - start))
        states = self.states(windows)
        return torch.cat([window[part] for window, part in zip(states, kept, strict=True)])

    def save(self, checkpoint: Path) -> None:
        self.tokenizer.save_pretrained(checkpoint / FOLDER)
        self.model.config.save_pretrained(checkpoint / FOLDER)
