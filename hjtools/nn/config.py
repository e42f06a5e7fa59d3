"""The shape of a network, as its manifest stores it."""

from typing import NamedTuple

WINDOW = 256
"""The most words that a network sees at once."""

WEIGHTS = "weights.safetensors"
GRAPH = "int8.onnx"
VOCABULARY = "vocabulary.json"


class Config(NamedTuple):
    luw_pos: list[str]
    relations: list[str]
    """Empty for a model that does not parse."""
    layers: int
    hidden: int
    word_size: int
    character_size: int
    tag_size: int
    orders: bool = False
    """Whether it scores the order of bunsetsu, for hj-reorder."""
    encoder: str = ""
    """The transformers model under the BiLSTM, or in its place if `layers` is 0."""
    pooling: str = "sum"
    pos_input: str = "embedding"
    reads_bunsetsu: bool = False
    """Whether a step is a bunsetsu. The reordering networks of 0.1.0 take a step a word."""
