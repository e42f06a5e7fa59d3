"""CoNLL-U."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial

from hjtools.core.sentence import Sentence
from hjtools.core.token import CACHE_SIZE
from hjtools.io.rows import COLUMNS, Row, lines_of, read_row, with_rows
from hjtools.io.source import Source

EXTRA_ID = re.compile(r"\d+[-.]\d+")
CUT_OFF = "the input is cut off before the end of this sentence"


@lru_cache(CACHE_SIZE)
def _row(text: str) -> Row:
    columns = text.rstrip().split("\t")
    if len(columns) != len(COLUMNS):
        raise ValueError(f"a CoNLL-U row has 10 tab-separated columns, not {len(columns) + 1}")
    if not columns[0]:
        raise ValueError("FORM is empty")
    return read_row([column or "_" for column in columns] if "" in columns else columns)


def _blocks(source: Source) -> Iterator[tuple[int, list[str], bool]]:
    """Each sentence's first line number, its lines, and whether a blank line ended it."""
    block: list[str] = []
    first = 1
    for line in source.lines:
        if line and not line.isspace():
            block.append(line)
        elif any(not kept.startswith("#") for kept in reversed(block)):
            yield first, block, True
            block, first = [], first + len(block) + 1
        else:  # comments that stand apart go with the next sentence
            first += 1
    if block:
        yield first, block, False


def is_cut_off(sentence: Sentence) -> bool:
    """Whether the words spell only the start of the sentence's text."""
    text, forms = ("".join(s.split()) for s in (sentence.comment("text"), sentence.text))
    return len(forms) < len(text) and text.startswith(forms)


def _sentence(source: Source, block: tuple[int, list[str], bool]) -> Sentence:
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


def read(source: Source) -> Iterator[Sentence]:
    return source.sentences(_blocks(source), partial(_sentence, source))


def write(sentences: Iterable[Sentence]) -> Iterator[str]:
    for sentence in sentences:
        rows = lines_of(sentence)
        for at, row in reversed(sentence.extra_rows):
            rows.insert(at, row)
        yield "\n".join([*sentence.comments, *rows, "\n"])
