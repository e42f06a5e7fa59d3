"""What a training run can be told."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Settings:
    task: str
    epochs: int = 20
    layers: int = 2
    hidden: int = 96
    learning_rate: float = 3e-3
    dropout: float = 0.25
    batch_words: int = 700
    batch_sentences: int = 0
    """If set, batches are counted in sentences, as in the paper."""
    clip: float = 1.0
    decay_steps: int = 0
    """If set, the rate falls by a quarter in this many steps; else it follows a cosine."""
    min_count: int = 2
    vectors: str = ""
    encoder: str = ""
    pooling: str = "sum"
    pos_input: str = "embedding"
    freeze_embeddings: bool = False
    frozen_depth: float = 0.0
    """The share of an encoder's layers, from the bottom, that is frozen with its embeddings."""
    extra_words: int = 0
    """If set, each epoch draws about this many words of the extra corpora, not all of them."""
    full_shuffles: float = 0.2
    """The share of sentences that are shuffled under every head. The rest are under one."""
    seed: int = 0
    device: str = "cpu"


_TABLE_2 = {
    "encoder": "tohoku-nlp/bert-base-japanese-whole-word-masking",
    "dropout": 0.5,
    "clip": 5.0,
    "decay_steps": 5000,
}
PRESETS: dict[str, dict[str, object]] = {
    "paper-gsd": {**_TABLE_2, "learning_rate": 2e-5, "batch_sentences": 28, "epochs": 50},
    "paper-chj": {**_TABLE_2, "learning_rate": 5e-6, "batch_sentences": 24, "epochs": 20},
}
"""Table 2 of Ozaki et al."""

_BY_TASK: dict[str, dict[str, object]] = {
    "luw": {},
    "depparse": {"epochs": 36, "layers": 3, "hidden": 128, "dropout": 0.3},
    "reorder": {"epochs": 14, "layers": 3, "hidden": 144},
}
_WITH_ENCODER: dict[str, object] = {
    "epochs": 5,
    "layers": 0,
    "learning_rate": 1e-4,
    "dropout": 0.1,
    "batch_words": 350,
}
_TEACHER: dict[str, object] = {
    "epochs": 8,
    "layers": 2,
    "hidden": 200,
    "learning_rate": 7e-5,
    "dropout": 0.25,
    "batch_words": 400,
    "min_count": 3,
    "freeze_embeddings": True,
    "frozen_depth": 0.25,
}
_FROM_A_MODEL: dict[str, object] = {"epochs": 10, "learning_rate": 1e-3, "min_count": 1}


def resolve(task: str, preset: str | None, is_continued: bool, **given: object) -> Settings:
    """What the user gave, over the preset, over the defaults for this kind of run."""
    chosen = {name: value for name, value in given.items() if value is not None}
    defaults = _FROM_A_MODEL if is_continued else {}
    if chosen.get("encoder") or preset:
        is_papers = preset or "pooling" in chosen or "pos_input" in chosen
        defaults = _TEACHER if task == "depparse" and not is_papers else _WITH_ENCODER
    values: dict[str, Any] = _BY_TASK[task] | defaults | PRESETS.get(preset or "", {}) | chosen
    return Settings(task, **values)
