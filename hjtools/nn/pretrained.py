"""Any encoder of the transformers library, with its tokenizer."""

from collections.abc import Sequence
from functools import lru_cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

import torch
from torch import Tensor, nn

from hjtools.core.errors import UsageError
from hjtools.io.misc import CACHE_SIZE

FOLDER = "encoder"
"""Where a checkpoint keeps the encoder's configuration and tokenizer."""


class Pretrained(nn.Module):
    def __init__(self, name: str | Path, is_trained: bool = False) -> None:
        """With `is_trained`, `name` is a checkpoint's folder, whose weights are loaded later."""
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
            if is_trained:
                self.model = library.AutoModel.from_config(
                    library.AutoConfig.from_pretrained(name), dtype=torch.float32
                )
            else:
                self.model = library.AutoModel.from_pretrained(name, dtype=torch.float32)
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
        self.cls, self.sep, self._unknown = (mark or 0 for mark in marks)
        self.pieces = lru_cache(CACHE_SIZE)(self._pieces)

    def _pieces(self, text: str) -> list[int]:
        # SentencePiece puts a lone word-start mark before Japanese, which says nothing.
        pieces = [piece for piece in self.tokenizer.tokenize(text) if piece != "▁"]
        return self.tokenizer.convert_tokens_to_ids(pieces) or [self._unknown]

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

    def save(self, checkpoint: Path) -> None:
        self.tokenizer.save_pretrained(checkpoint / FOLDER)
        self.model.config.save_pretrained(checkpoint / FOLDER)
