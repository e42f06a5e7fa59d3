"""The readers and writers, under the name that users import."""

from collections.abc import Iterable, Iterator

from hjtools.core.arguments import as_sentences
from hjtools.core.sentence import Sentence
from hjtools.io import formats
from hjtools.io.formats import read

__all__ = ["WRITERS", "read"]


def _checking(write: formats.Writer) -> formats.Writer:
    def checked(sentences: Iterable[Sentence]) -> Iterator[str]:
        return write(as_sentences(sentences, "a writer"))

    return checked


WRITERS = {name: _checking(write) for name, write in formats.WRITERS.items()}
