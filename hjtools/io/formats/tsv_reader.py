"""Reading our TSV, as users have corrected it and spreadsheets have saved it."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import pairwise
from operator import itemgetter
from typing import NamedTuple

from hjtools.core.sentence import Sentence
from hjtools.core.token import CACHE_SIZE
from hjtools.io import misc, rows
from hjtools.io.formats import conllu, corrections
from hjtools.io.formats.cells import is_title, read_mark, read_rows, require_one_line, split_row
from hjtools.io.formats.order import SORTED
from hjtools.io.formats.tsv import AS_ITEMS, COLUMNS, CONFIDENCE_COLUMNS
from hjtools.io.rows import Row
from hjtools.io.source import Source

_AS_SLOTS = ("reading", "pron", "luw_lemma", "luw_reading")
_OF_THE_SENTENCE = ("sent_id", "id", "comments")
_MAY_BE_CUT_OFF = {"comments", *CONFIDENCE_COLUMNS}  # by an editor that trims lines


def _name(heading: str) -> str:
    return "_".join(heading.lower().split())


def _is_header(cells: list[str]) -> bool:
    return set(map(_name, cells)) >= {"sent_id", "form", "xpos"}


def delimiter_of(line: str) -> str:
    """The delimiter if the line is our header, else an empty string."""
    return next((mark for mark in "\t,;" if _is_header(split_row(line, mark))), "")


class _Line(NamedTuple):
    number: int
    sent_id: str
    id: str
    comments: str
    header: tuple[str, ...]
    cells: list[str]


def _integer(cell: str) -> str:
    """pandas writes whole numbers as 2.0 in a column that has empty cells."""
    return cell.removesuffix(".0")


def _columns(cells: dict[str, str]) -> list[str]:
    """CoNLL-U's nine columns, from the cells that are not empty."""
    for name, cell in cells.items():
        if name in COLUMNS:
            require_one_line(name, cell)
    for name in ("head", "bunsetsu_head"):
        if name in cells:
            cells[name] = _integer(cells[name])
    for name in ("luw", "bunsetsu"):
        if name in cells:
            cells[name] = read_mark(cells[name], name)
    if "confidence" in cells:  # some locales write 0,5
        cells["confidence"] = cells["confidence"].replace(",", ".")
    items = misc.split(cells.get("misc", "_"))
    order = list(items)
    for name, value in cells.items():
        if name in AS_ITEMS:
            items[AS_ITEMS[name]] = misc.escape(value)
        elif name not in COLUMNS:  # a column that the user added, such as notes
            items[re.sub(r"[\s|=]", "_", name)] = misc.escape(value)
    info = misc.UnidicInfo(*misc.split_slots(items.pop(misc.INFO, "") or ""))
    if slots := str(info._replace(**{name: cells[name] for name in _AS_SLOTS if name in cells})):
        items[misc.INFO] = slots
    return [*(cells.get(name, "_") for name in rows.COLUMNS[:-1]), misc.join(items, order)]


def _filled(names: Iterable[str], cells: Iterable[str]) -> dict[str, str]:
    return {name: cell for name, cell in zip(names, cells, strict=False) if cell}


@lru_cache(16)
def _of_the_word(header: tuple[str, ...]) -> Callable[[Sequence[str]], tuple[str, ...]]:
    return itemgetter(*(i for i, name in enumerate(header) if name not in _OF_THE_SENTENCE))


@lru_cache(CACHE_SIZE)
def _row(names: tuple[str, ...], cells: tuple[str, ...]) -> Row:
    filled = _filled(names, cells)
    if "form" not in filled:
        raise ValueError("the form is empty")
    row = rows.read_row(_columns(filled))
    corrections.check_tags(row.token)
    return row


def _lines(source: Source) -> Iterator[_Line | None]:
    """The rows, and None for each header."""
    delimiter = next(filter(None, map(delimiter_of, source.head)), "\t")
    header: tuple[str, ...] = ()
    sent_id = ""
    for number, cells in read_rows(source.lines, delimiter):
        if (not header or header[0] == _name(cells[0])) and _is_header(cells):
            header = tuple(_name(cell) or f"column{i}" for i, cell in enumerate(cells, 1))
            places = [header.index(name) if name in header else None for name in _OF_THE_SENTENCE]
            yield None
        elif header:
            own_id, id_, comments = [
                cells[at] if at is not None and at < len(cells) else "" for at in places
            ]
            sent_id = own_id or sent_id
            yield _Line(number, sent_id, _integer(id_), comments, header, cells)
        elif not is_title(cells):
            raise source.error("a TSV needs a header with sent_id, form and xpos", number)


def _opens_sentence(line: _Line, before: _Line) -> bool:
    if line.sent_id != before.sent_id:
        return True
    if line.id != "1" or not line.comments:
        return False
    if before.id != "1" or line.comments != before.comments:  # a sent_id may repeat
        return True
    # A first row twice over is a word that the user has split, unless it is the whole sentence.
    form = dict(zip(line.header, line.cells, strict=False)).get("form")
    return line.cells == before.cells and f"# text = {form}" in _comments(line)


def _blocks(source: Source) -> Iterator[tuple[list[_Line], bool]]:
    """The rows of each sentence, and whether it is the last of its table."""
    block: list[_Line] = []
    for line in _lines(source):
        if block and (line is None or _opens_sentence(line, block[-1])):
            yield block, line is None
            block = []
        if line:
            block.append(line)
    if block:
        yield block, True


def _comments(line: _Line) -> list[str]:
    texts = filter(None, misc.unescape(line.comments).split("\n"))
    return [text if text.startswith("#") else f"# {text}" for text in texts]


def _word_cells(line: _Line) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The names and cells of a row's word."""
    header, cells = line.header, line.cells
    if len(cells) != len(header):
        if any(cells[len(header) :]) or not _MAY_BE_CUT_OFF.issuperset(header[len(cells) :]):
            raise ValueError(f"{len(cells)} columns under a header of {len(header)}")
        cells = cells + [""] * len(header)
    select = _of_the_word(header)
    return select(header), select(cells)


def _check_order(source: Source, lines: list[_Line], has_heads: bool, fragments: set[str]) -> None:
    """Rows may be split, merged and added without renumbering, but not sorted.

    `fragments` gathers the sentences that came without their first row. None may come again.
    """
    sent_id = lines[0].sent_id
    if sent_id in fragments:
        raise source.error(SORTED, lines[0].number)
    misplaced = [line for number, line in enumerate(lines, 1) if line.id != str(number)]
    if not misplaced or "id" not in lines[0].header:
        return
    numbered = [line for line in lines if line.id.isdecimal()]
    for before, line in pairwise(numbered):
        is_joined_on = line.id == "1" and numbered[0].id == "1"  # a second sentence
        if int(line.id) < int(before.id) and not is_joined_on:
            raise source.error(SORTED, line.number)
    if numbered and numbered[0].id != "1":
        fragments.add(sent_id)
    if has_heads:
        message = "the ids are out of order, so the heads are ambiguous: renumber or clear them"
        raise source.error(message, misplaced[0].number)


def _unspaced(words: list[Row]) -> list[Row]:
    """With no `misc` to give the spacing, only Latin words have spaces between them."""
    result = []
    for word, following in pairwise(words):
        edge = word.token.form[-1] + following.token.form[0]
        space = " " if edge.isascii() and edge.isalnum() else ""
        result.append(word._replace(token=word.token.replace(space_after=space)))
    return [*result, words[-1]]


def _sentence(source: Source, fragments: set[str], block: tuple[list[_Line], bool]) -> Sentence:
    lines, is_last = block
    sentence = Sentence([], source=source.name)
    words: list[Row] = []
    word_lines: list[_Line] = []
    for line in lines:
        if line.comments:  # a row that was copied, to split a word, brings them again
            sentence.comments += [c for c in _comments(line) if c not in sentence.comments]
        try:
            require_one_line("sent_id", line.sent_id)
            names, cells = _word_cells(line)
            if conllu.EXTRA_ID.fullmatch(line.id):
                row = "\t".join([line.id, *_columns(_filled(names, cells))])
                sentence.extra_rows.append((len(words), row))
            else:
                words.append(_row(names, cells))
                word_lines.append(line)
        except ValueError as error:
            raise source.error(str(error), line.number) from None
    if not words:
        raise source.error("this sentence has no words", lines[-1].number)
    _check_order(source, word_lines, any(row.head is not None for row in words), fragments)
    if "misc" not in lines[0].header:
        words = _unspaced(words)
    sentence.line = word_lines[0].number
    sentence = rows.with_rows(sentence, words, [line.number for line in word_lines])
    if is_last and conllu.is_cut_off(sentence):
        raise source.error(conllu.CUT_OFF, lines[-1].number)
    if "comments" not in lines[0].header and lines[0].sent_id:
        sentence.comments = [f"# sent_id = {lines[0].sent_id}", f"# text = {sentence.text}"]
    return corrections.followed(sentence, words)


def read(source: Source) -> Iterator[Sentence]:
    return source.sentences(_blocks(source), partial(_sentence, source, set()))
