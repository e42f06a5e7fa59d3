"""Analysers of historical and modern Japanese. Each command is a class here; see docs/python.md."""

import os
from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"

# Otherwise ONNX Runtime stores a device id and reports over the network once it is imported.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

if TYPE_CHECKING:
    from hjtools.analysers.chunk.chunker import BunsetsuChunker, LuwChunker
    from hjtools.analysers.parse.parser import Parser
    from hjtools.analysers.reorder.reorderer import Reorderer
    from hjtools.analysers.suw.analyser import SuwAnalyser
    from hjtools.core.errors import DataError, HjError, UsageError
    from hjtools.core.sentence import Sentence
    from hjtools.io.formats import read
    from hjtools.io.words import Word
    from hjtools.school.analysis import school_grammar
    from hjtools.scoring.scorer import evaluate
    from hjtools.search.query import Query

__all__ = [
    "BunsetsuChunker",
    "DataError",
    "HjError",
    "LuwChunker",
    "Parser",
    "Query",
    "Reorderer",
    "Sentence",
    "SuwAnalyser",
    "UsageError",
    "Word",
    "evaluate",
    "read",
    "school_grammar",
]
# Lightest first.
_MODULES = (
    "core.errors",
    "core.sentence",
    "io.words",
    "io.formats",
    "scoring.scorer",
    "school.analysis",
    "search.query",
    "analysers.suw.analyser",
    "analysers.chunk.chunker",
    "analysers.parse.parser",
    "analysers.reorder.reorderer",
)


def __getattr__(name: str) -> object:
    """Import on first use, so that a command does not pay for the others' libraries."""
    if name not in __all__:
        raise AttributeError(f"module 'hjtools' has no attribute {name!r}")
    modules = (import_module(f"hjtools.{module}") for module in _MODULES)
    return next(getattr(module, name) for module in modules if hasattr(module, name))
