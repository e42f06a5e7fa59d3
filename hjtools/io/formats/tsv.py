"""Our TSV: one word a row under a header. It holds all that the CoNLL-U holds."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import pairwise
from operator import itemgetter
from typing import NamedTuple

from hjtools.core.sentence import Sentence
from hjtools.core.token import CACHE_SIZE, Token
from hjtools.grammar.pos import misspelling
from hjtools.io import misc, rows
from hjtools.io.formats import conllu, corrections
from hjtools.io.formats.cells import guarded, read_mark, read_rows, split_row, write_row
from hjtools.io.rows import Row
from hjtools.io.source import Source

COLUMNS = (
    *("sent_id", "id", "form", "lemma", "reading", "pron", "upos", "xpos", "cform", "goshu"),
    *("luw", "luw_pos", "luw_lemma", "luw_reading", "bunsetsu", "bunsetsu_head"),
    *("head", "deprel", "feats", "deps", "misc", "comments"),
)
CONFIDENCE_COLUMNS = ("confidence", "alternatives")
"""They follow the others if the first sentence has them. Otherwise such items stay in `misc`."""

_AS_ITEMS = {
    "cform": "CForm",
    "goshu": "Goshu",
    "confidence": "Confidence",
    "alternatives": "Alternatives",
    "luw": misc.LUW_LABEL,
    "luw_pos": misc.LUW_POS,
    "bunsetsu": misc.BUNSETSU_LABEL,
    "bunsetsu_head": misc.BUNSETSU_HEAD,
}
_AS_SLOTS = ("reading", "pron", "luw_lemma", "luw_reading")
_OF_THE_SENTENCE = ("sent_id", "id", "comments")
_SORTED = "the rows are not in the order of the text: undo the sorting of the table"
_MAY_BE_CUT_OFF = {"comments", *CONFIDENCE_COLUMNS}  # by an editor that trims lines


def _name(heading: str) -> str:
    return "_".join(heading.lower().split())


def _is_header(cells: list[str]) -> bool:
    return set(map(_name, cells)) >= {"sent_id", "form", "xpos"}


def delimiter_of(line: str) -> str:
    """The delimiter if the line is our header, else an empty string."""
    return next((mark for mark in "\t,;" if _is_header(split_row(line, mark))), "")


def _blank(column: str) -> str:
    return "" if column == "_" else column


class _Writer:
    """Each part of a row is formatted once for all the words that share it."""

    def __init__(self, has_confidence: bool, is_raw: bool) -> None:
        self._has_confidence, self._is_raw = has_confidence, is_raw
        self._token = lru_cache(CACHE_SIZE)(self._token_cells)
        self._luw = lru_cache(CACHE_SIZE)(self._cells)
        self._structure = lru_cache(CACHE_SIZE)(self._structure_cells)

    def _cells(self, *texts: str) -> str:
        return "\t".join([guarded(text, "\t", self._is_raw) for text in texts])

    def _token_cells(self, token: Token, role: str) -> tuple[str, str, str]:
        """The cells before the layers, those before the comments, and those after."""
        if misspelling(token.xpos, token.cform):
            token = corrections.sealed(token)
        items = misc.items_of(token)
        moved = {name: items.pop(_AS_ITEMS[name], "") for name in ("cform", "goshu")}
        last = ""
        if self._has_confidence:
            moved = {name: items.pop(_AS_ITEMS[name], "") for name in CONFIDENCE_COLUMNS}
            # Not guarded: it is a number, for a spreadsheet to sort by.
            number = "" if token.confidence is None else moved["confidence"]
            if moved["confidence"] and not number:
                items["Confidence"] = moved["confidence"]
            last = f"\t{number}\t{self._cells(token.alternatives)}"
        if role:
            items[misc.BUNSETSU_ROLE] = role
        _, lexeme, orth, orth_base, _, *more = misc.own_slots(token)
        if info := str(misc.UnidicInfo("", lexeme, orth, orth_base, "", *more)):
            items[misc.INFO] = info
        tags = _blank(token.upos), _blank(token.xpos), token.cform, token.goshu
        first = self._cells(token.form, _blank(token.lemma), token.reading, token.pron, *tags)
        rest = token.feats, token.deps, misc.join(items, token.order)
        return first, self._cells(*map(_blank, rest)), last

    def _structure_cells(self, mark: str, phrase: int | None, head: int | None, name: str) -> str:
        numbers = (_blank(rows.write_head(number)) for number in (phrase, head))
        return self._cells(mark, *numbers, name)

    def header(self) -> str:
        return write_row(COLUMNS + CONFIDENCE_COLUMNS if self._has_confidence else COLUMNS)

    def _extra_row(self, row: str) -> tuple[str, str, str]:
        """A range or an empty node, whose columns are not ours to read."""
        id_, form, *columns = row.split("\t")
        lemma, upos, xpos, feats, head, relation, deps, items = map(_blank, columns)
        cells = (form, lemma, "", "", upos, xpos, *[""] * 8, head, relation, feats, deps, items)
        return self._cells(id_), self._cells(*cells), "\t\t" if self._has_confidence else ""

    def sentence(self, sentence: Sentence, sent_id: str) -> str:
        labels = rows.filled_labels(sentence)
        tokens = corrections.protected(sentence)
        columns = zip(
            map(self._token, tokens, labels.roles),
            map(self._luw, labels.luw, labels.luw_pos, labels.luw_lemma, labels.luw_reading),
            map(
                self._structure,
                labels.bunsetsu,
                labels.bunsetsu_heads,
                labels.heads,
                labels.relations,
            ),
            strict=True,
        )
        parts: list[tuple[int | str, str, str]] = [
            (number, f"{first}\t{luw}\t{structure}\t{rest}", last)
            for number, ((first, rest, last), luw, structure) in enumerate(columns, 1)
        ]
        for at, row in reversed(sentence.extra_rows):
            parts.insert(at, self._extra_row(row))
        escaped = (line.replace("\\", "\\\\").replace("\t", "\\t") for line in sentence.comments)
        comments, sent_id = self._cells("\\n".join(escaped)), self._cells(sent_id)
        lines = [f"{sent_id}\t{id_}\t{cells}\t{last}\n" for id_, cells, last in parts]
        id_, cells, last = parts[0]
        lines[0] = f"{sent_id}\t{id_}\t{cells}\t{comments}{last}\n"
        return "".join(lines)


def write(sentences: Iterable[Sentence], is_raw: bool = False) -> Iterator[str]:
    """`is_raw` leaves out the apostrophes that keep cells text in a spreadsheet."""
    writer = None
    for count, sentence in enumerate(sentences, 1):
        header = ""
        if writer is None:
            has_confidence = any(
                token.confidence is not None or token.alternatives for token in sentence.tokens
            )
            writer = _Writer(has_confidence, is_raw)
            header = writer.header()
        yield header + writer.sentence(sentence, sentence.comment("sent_id") or str(count))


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
        if name in _AS_ITEMS:
            items[_AS_ITEMS[name]] = misc.escape(value)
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
        elif len(list(filter(None, cells))) > 2:  # more than a title above the table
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
        raise source.error(_SORTED, lines[0].number)
    misplaced = [line for number, line in enumerate(lines, 1) if line.id != str(number)]
    if not misplaced or "id" not in lines[0].header:
        return
    numbered = [line for line in lines if line.id.isdecimal()]
    for before, line in pairwise(numbered):
        if 1 < int(line.id) < int(before.id):  # from 1 again is a sentence joined on
            raise source.error(_SORTED, line.number)
    if numbered and numbered[0].id != "1":
        fragments.add(sent_id)
    if has_heads:
        message = "the ids are out of order, so the heads are ambiguous: renumber or clear them"
        raise source.error(message, misplaced[0].number)


def _sentence(source: Source, fragments: set[str], block: tuple[list[_Line], bool]) -> Sentence:
    lines, is_last = block
    sentence = Sentence([], source=source.name)
    words: list[Row] = []
    word_lines: list[_Line] = []
    for line in lines:
        if line.comments:  # a row that was copied, to split a word, brings them again
            sentence.comments += [c for c in _comments(line) if c not in sentence.comments]
        try:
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
    sentence.line = word_lines[0].number
    sentence = rows.with_rows(sentence, words, [line.number for line in word_lines])
    if is_last and conllu.is_cut_off(sentence):
        raise source.error(conllu.CUT_OFF, lines[-1].number)
    if "comments" not in lines[0].header and lines[0].sent_id:
        sentence.comments = [f"# sent_id = {lines[0].sent_id}", f"# text = {sentence.text}"]
    return corrections.followed(sentence, words)


def read(source: Source) -> Iterator[Sentence]:
    return source.sentences(_blocks(source), partial(_sentence, source, set()))
