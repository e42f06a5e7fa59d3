"""Readers (lines to sentences) and writers (sentences to text)."""

from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from hjtools.errors import DataError
from hjtools.formats import cabocha, conllu, openchj, tsv
from hjtools.formats.lines import read_lines
from hjtools.sentence import Sentence


def _peek(lines: Iterable[str]) -> tuple[str, Iterator[str]]:
    """The first line that is neither blank nor a comment, and all the lines."""
    lines, seen = iter(lines), []
    for line in lines:
        seen.append(line)
        if line.strip() and not line.startswith("#"):
            return line, chain(seen, lines)
    return "", iter(seen)


def is_analysed(line: str) -> bool:
    """Whether a line can only be from a table of words."""
    cells = line.split("\t")
    is_conllu = len(cells) == 10 and cells[0] == "1" and cells[3].isascii() and cells[6].isascii()
    return is_conllu or bool(tsv.delimiter_of(line)) or openchj.recognises(line)


def parse(lines: Iterable[str], source: str = "") -> Iterator[Sentence]:
    """Read CoNLL-U, our TSV, an OpenCHJ table or CaboCha's format, whichever the lines are."""
    first, lines = _peek(lines)
    if delimiter := tsv.delimiter_of(first):
        yield from tsv.read(lines, source, delimiter)
    elif openchj.recognises(first):
        yield from openchj.read(lines, source)
    elif cabocha.CHUNK.match(first):
        yield from cabocha.read(lines, source)
    elif not first or ("\t" in first and first[0].isdigit()):
        yield from conllu.read(lines, source)
    else:
        number = next(n for n, line in enumerate(lines, 1) if line == first)
        message = "this is not CoNLL-U or TSV: run hj-suw on the text first"
        raise DataError(message, source, number)


def read(path: str | Path, encoding: str | None = None) -> Iterator[Sentence]:
    """Stream the sentences of a file."""
    with open(path, "rb") as file:
        yield from parse(read_lines(file, str(path), encoding), str(path))
