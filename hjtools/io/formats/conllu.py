"""CoNLL-U."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from itertools import chain, takewhile
from operator import methodcaller
from typing import NamedTuple

from hjtools.core.sentence import Sentence
from hjtools.core.token import CACHE_SIZE
from hjtools.io.lines import lines_of, read_bare_lines, read_lines
from hjtools.io.rows import COLUMNS, Row, read_row, with_columns, with_rows
from hjtools.io.source import Source

EXTRA_ID = re.compile(r"\d+[-.]\d+")
CUT_OFF = "the input is cut off before the end of this sentence"


_END = "\0end"  # follows the last line
_is_comment = methodcaller("startswith", "#")


class _Block(NamedTuple):
    first: int
    """The number of its first line."""
    lines: list[str]
    is_ended: bool
    """Whether a blank line follows."""


def _blocks(source: Source) -> Iterator[_Block]:
    lines, first = chain(source.lines, [_END]), 1
    block: list[str] = []
    while not block or block[-1] is not _END:
        block += takewhile(str.strip, lines)
        if block and block[-1] is not _END and not all(map(_is_comment, reversed(block))):
            yield _Block(first, block, True)
            block, first = [], first + len(block) + 1
        else:  # comments that stand apart go with the next sentence
            first += 1
    if len(block) > 1:
        yield _Block(first - 1, block[:-1], False)


@lru_cache(CACHE_SIZE)
def _row(text: str) -> Row:
    columns = text.rstrip().split("\t")
    if len(columns) != len(COLUMNS):
        raise ValueError(f"a CoNLL-U row has 10 tab-separated columns, not {len(columns) + 1}")
    if not columns[0]:
        raise ValueError("FORM is empty")
    return read_row([column or "_" for column in columns] if "" in columns else columns)


def is_cut_off(sentence: Sentence) -> bool:
    """Whether the words spell only the start of the sentence's text."""
    text, forms = ("".join(s.split()) for s in (sentence.comment("text"), sentence.text))
    return len(forms) < len(text) and text.startswith(forms)


def _line_by_line(source: Source, block: _Block) -> Sentence:
    """For a sentence that has rows of other kinds or layouts, or a fault to name."""
    first, lines, is_ended = block
    sentence = Sentence([], source=source.name)
    rows: list[Row] = []
    row_lines = []
    for number, line in enumerate(lines, first):
        id_, _, text = line.partition("\t")
        if id_ == str(len(rows) + 1):
            try:
                rows.append(_row(text))
            except ValueError as error:
                raise source.error(str(error), number) from None
            row_lines.append(number)
        elif line.startswith("#"):
            sentence.comments.append(line.rstrip("\t"))
        elif EXTRA_ID.fullmatch(id_) and text.count("\t") == len(COLUMNS) - 1:
            sentence.extra_rows.append((len(rows), line))
        else:
            expected = f"expected the row of word {len(rows) + 1} or a blank line"
            raise source.error(f"{expected}, but found {line[:20]!r}", number)
    if not rows or (
        not is_ended and is_cut_off(sentence.replace(tokens=[row.token for row in rows]))
    ):
        raise source.error(CUT_OFF, number)
    sentence.line = row_lines[0]
    return with_rows(sentence, rows, row_lines)


def _sentence(source: Source, block: _Block) -> Sentence:
    if block.is_ended:
        comments = [line.rstrip("\t") for line in takewhile(_is_comment, block.lines)]
        lines, first = block.lines[len(comments) :], block.first + len(comments)
        if tokens := read_bare_lines(lines):
            return Sentence(tokens, comments, [], source.name, first)
        if columns := read_lines(lines, source.needs_layers):
            sentence = Sentence([], comments, [], source.name, first)
            return with_columns(sentence, *columns, range(first, first + len(lines)))
    return _line_by_line(source, block)


def read(source: Source) -> Iterator[Sentence]:
    return source.sentences(_blocks(source), partial(_sentence, source))


def write(sentences: Iterable[Sentence]) -> Iterator[str]:
    for sentence in sentences:
        rows = lines_of(sentence)
        for at, row in reversed(sentence.extra_rows):
            rows.insert(at, row)
        yield "\n".join([*sentence.comments, *rows, "\n"])
