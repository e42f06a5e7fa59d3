"""Analysers of historical and modern Japanese. Each command is a class here; see docs/python.md."""

import os
from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"

# Otherwise ONNX Runtime stores a device id and reports over the network once it is imported.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

if TYPE_CHECKING:
    from hjtools.chunk.chunker import BunsetsuChunker, LuwChunker
    from hjtools.errors import DataError, HjError, UsageError
    from hjtools.formats import read
    from hjtools.parse.parser import Parser
    from hjtools.reorder.reorderer import Reorderer
    from hjtools.score.scorer import evaluate
    from hjtools.sentence import Sentence, Word
    from hjtools.suw.analyser import SuwAnalyser

__all__ = [
    "BunsetsuChunker",
    "DataError",
    "HjError",
    "LuwChunker",
    "Parser",
    "Reorderer",
    "Sentence",
    "SuwAnalyser",
    "UsageError",
    "Word",
    "evaluate",
    "read",
]
# Lightest first.
_MODULES = (
    "errors",
    "sentence",
    "formats",
    "score.scorer",
    "suw.analyser",
    "chunk.chunker",
    "parse.parser",
    "reorder.reorderer",
)


def __getattr__(name: str) -> object:
    """Import on first use, so that a command does not pay for the others' libraries."""
    if name not in __all__:
        raise AttributeError(f"module 'hjtools' has no attribute {name!r}")
    modules = (import_module(f"hjtools.{module}") for module in _MODULES)
    return next(getattr(module, name) for module in modules if hasattr(module, name))
