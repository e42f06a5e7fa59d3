"""Chunked corpora for the experiments of docs/experiments.md."""

from collections.abc import Iterable, Iterator

from hjtools.analysers.chunk.chunker import LuwChunker
from hjtools.core.sentence import Sentence
from recipes import corpora
from recipes.chunk_rules import chunked


def speeches(split: str) -> Iterator[Sentence]:
    """The spoken style is chunked as today's is, by our modern model."""
    return LuwChunker("modern", "cpu")(corpora.speeches(split))


def decided(sentences: Iterable[Sentence], period: str) -> Iterator[Sentence]:
    """Those that the rules label throughout, and that can so be scored."""
    return (found for sentence in sentences if (found := chunked(sentence, period)).bunsetsu)
