"""CoNLL-U."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from itertools import chain, repeat, takewhile
from operator import methodcaller
from typing import NamedTuple

from hjtools.core.layers import Tree
from hjtools.core.sentence import Sentence
from hjtools.core.token import CACHE_SIZE
from hjtools.io.rows import COLUMNS, Row, lines_of, read_row, with_rows
from hjtools.io.source import Source

EXTRA_ID = re.compile(r"\d+[-.]\d+")
CUT_OFF = "the input is cut off before the end of this sentence"


_END = "\0end"  # follows the last line
_IDS = list(map(str, range(1, 1000)))
_WIDTH = len(COLUMNS) + 1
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


def _checked_row(columns: list[str]) -> Row:
    if len(columns) != len(COLUMNS):
        raise ValueError(f"a CoNLL-U row has 10 tab-separated columns, not {len(columns) + 1}")
    if not columns[0]:
        raise ValueError("FORM is empty")
    return read_row([column or "_" for column in columns] if "" in columns else columns)


@lru_cache(CACHE_SIZE)
def _row(text: str) -> Row:
    return _checked_row(text.rstrip().split("\t"))


@lru_cache(CACHE_SIZE)
def _row_without_arc(
    form: str, lemma: str, upos: str, xpos: str, feats: str, deps: str, misc: str
) -> Row:
    return _checked_row([form, lemma, upos, xpos, feats, "_", "_", deps, misc.rstrip()])


def _plain_rows(lines: list[str]) -> tuple[list[Row], Tree | None]:
    """All the rows at once. Raises ValueError unless they are words 1, 2, 3, all parsed or none.

    The arcs are read apart, because a word recurs far more often than a word with its arc.
    """
    if lines[0].split("\t")[6:7] == ["_"]:
        ids, _, texts = zip(*map(str.partition, lines, repeat("\t")), strict=True)
        if list(ids) != _IDS[: len(lines)]:
            raise ValueError
        return list(map(_row, texts)), None
    cells = "\t".join(lines).split("\t")
    if len(cells) != _WIDTH * len(lines) or cells[::_WIDTH] != _IDS[: len(lines)]:
        raise ValueError
    *tags, heads, relations, deps, misc = (cells[at::_WIDTH] for at in range(1, _WIDTH))
    if "_" in relations or "" in relations or not "".join(heads).isdecimal():
        raise ValueError
    tree = Tree([int(head) - 1 for head in heads], relations)
    return list(map(_row_without_arc, *tags, deps, misc)), tree


def is_cut_off(sentence: Sentence) -> bool:
    """Whether the words spell only the start of the sentence's text."""
    text, forms = ("".join(s.split()) for s in (sentence.comment("text"), sentence.text))
    return len(forms) < len(text) and text.startswith(forms)


def _line_by_line(source: Source, block: _Block) -> Sentence:
    """For a sentence that has rows of other kinds, or a fault to name."""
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
    comments = [line.rstrip("\t") for line in takewhile(_is_comment, block.lines)]
    if not block.is_ended:
        return _line_by_line(source, block)
    try:
        rows, tree = _plain_rows(block.lines[len(comments) :])
    except ValueError:
        return _line_by_line(source, block)
    line = block.first + len(comments)
    sentence = Sentence([], comments, [], source.name, line)
    return with_rows(sentence, rows, range(line, line + len(rows)), tree)


def read(source: Source) -> Iterator[Sentence]:
    return source.sentences(_blocks(source), partial(_sentence, source))


def write(sentences: Iterable[Sentence]) -> Iterator[str]:
    for sentence in sentences:
        rows = lines_of(sentence)
        for at, row in reversed(sentence.extra_rows):
            rows.insert(at, row)
        yield "\n".join([*sentence.comments, *rows, "\n"])
