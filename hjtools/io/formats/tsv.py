"""Our TSV: one word a row under a header. It holds all that the CoNLL-U holds."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache, partial
from itertools import groupby

from hjtools.core.sentence import (
    BUNSETSU_HEAD,
    BUNSETSU_LABEL,
    LUW_LABEL,
    LUW_POS,
    Sentence,
    Word,
)
from hjtools.io import misc
from hjtools.io.formats.build import check_tree
from hjtools.io.formats.cells import read_rows, split_row, write_row
from hjtools.io.formats.conllu import EXTRA_ID
from hjtools.io.source import Source

_MISC_COLUMNS = {
    "cform": "CForm",
    "goshu": "Goshu",
    "luw": LUW_LABEL,
    "luw_pos": LUW_POS,
    "bunsetsu": BUNSETSU_LABEL,
    "bunsetsu_head": BUNSETSU_HEAD,
}
_INFO_COLUMNS = ("reading", "pron", "luw_lemma", "luw_reading")
_WORD_COLUMNS = (
    *("form", "lemma", "reading", "pron", "upos", "xpos", "cform", "goshu"),
    *("luw", "luw_pos", "luw_lemma", "luw_reading", "bunsetsu", "bunsetsu_head"),
    *("head", "deprel", "feats", "deps", "misc"),
)
_NUMBERS = ("id", "head", "bunsetsu_head")
_OF_THE_ROW = ("sent_id", "id", "comments")
COLUMNS = ("sent_id", "id", *_WORD_COLUMNS, "comments")


Row = tuple[int, list[str], list[str]]  # line number, header, cells


def _name(heading: str) -> str:
    return "_".join(heading.lower().split())


def _is_header(cells: list[str]) -> bool:
    return set(map(_name, cells)) >= {"sent_id", "form", "xpos"}


def delimiter_of(line: str) -> str:
    """The delimiter if the line is our header, else an empty string."""
    return next((mark for mark in "\t,;" if _is_header(split_row(line, mark))), "")


@lru_cache(misc.CACHE_SIZE)
def _cells(word: Word) -> tuple[str, ...]:
    info = word.info
    moved = dict.fromkeys(_MISC_COLUMNS.values(), "")
    moved["UnidicInfo"] = str(info._replace(**dict.fromkeys(_INFO_COLUMNS, "")))
    cells = {
        **{k: "" if v == "_" else v for k, v in word.with_misc(moved)._asdict().items()},
        **{column: word.get(key) for column, key in _MISC_COLUMNS.items()},
        **{column: getattr(info, column) for column in _INFO_COLUMNS},
        "form": word.form,
    }
    return tuple(cells[column] for column in _WORD_COLUMNS)


def write(sentences: Iterable[Sentence]) -> Iterator[str]:
    for count, sentence in enumerate(sentences, 1):
        rows = [(str(i), word) for i, word in enumerate(sentence.words, 1)]
        for at, row in reversed(sentence.extra_rows):
            id_, *columns = row.split("\t")
            rows.insert(at, (id_, Word(*columns)))
        sent_id = sentence.comment("sent_id") or str(count)
        comments = "\\n".join(
            comment.replace("\\", "\\\\").replace("\t", "\\t") for comment in sentence.comments
        )
        header = write_row(COLUMNS) if count == 1 else ""
        yield header + "".join(
            write_row((sent_id, id_, *_cells(word), "" if i else comments))
            for i, (id_, word) in enumerate(rows)
        )


def _word(row: Mapping[str, str]) -> Word:
    return _word_of(tuple(item for item in row.items() if item[1] and item[0] not in _OF_THE_ROW))


@lru_cache(misc.CACHE_SIZE)
def _word_of(cells: tuple[tuple[str, str], ...]) -> Word:
    row = dict(cells)
    word = Word(*(row.get(column) or "_" for column in Word._fields))
    given = {column: row[column] for column in _INFO_COLUMNS if row.get(column)}
    changes = {key: misc.escape(row[name]) for name, key in _MISC_COLUMNS.items() if row.get(name)}
    # A column that the user added, such as notes, is kept as a MISC item of that name.
    changes |= {
        re.sub(r"[\s|=]", "_", name): misc.escape(value)
        for name, value in row.items()
        if value and name not in COLUMNS
    }
    return word.with_misc({**changes, "UnidicInfo": str(word.info._replace(**given))})


def _keyed_rows(source: Source) -> Iterator[tuple[tuple[str, int], Row]]:
    """Each row, under a key that changes with its sentence."""
    delimiter = next(filter(None, map(delimiter_of, source.head)), "\t")
    header: list[str] = []
    sent_id, last_id, restarts = "", "", 0
    for number, cells in read_rows(source.lines, delimiter):
        if (not header or header[0] == _name(cells[0])) and _is_header(cells):
            header = [_name(cell) or f"column{i}" for i, cell in enumerate(cells, 1)]
            restarts += 1  # `cat` of two tables
        elif header:
            row = dict(zip(header, cells, strict=False))
            # A sent_id may repeat. A first row twice over is a word that the user has split.
            restarts += row.get("id") == "1" != last_id and bool(row.get("comments"))
            last_id = row.get("id", "")
            sent_id = row.get("sent_id") or sent_id
            yield (sent_id, restarts), (number, header, cells)
        elif sum(map(bool, cells)) > 2:  # more than a title above the table
            raise source.error("a TSV needs a header with sent_id, form and xpos", number)


def _sentence(source: Source, rows: list[Row]) -> Sentence:
    sentence = Sentence([], source=source.name)
    word_lines: list[int] = []
    renumbered = 0
    for number, header, cells in rows:
        if any(cells[len(header) :]) or len(cells) < len(header) - (header[-1] == "comments"):
            raise source.error(f"{len(cells)} columns under a header of {len(header)}", number)
        row = dict(zip(header, cells, strict=False))
        # pandas writes whole numbers as 2.0 in a column that has empty cells.
        row |= {name: row[name].removesuffix(".0") for name in _NUMBERS if name in row}
        if not row.get("form"):
            raise source.error("the form is empty", number)
        comments = misc.unescape(row.get("comments", "")).split("\n")
        # A row that was copied, to split a word, brings the comments again.
        sentence.comments += [
            c if c[0] == "#" else f"# {c}" for c in comments if c and c not in sentence.comments
        ]
        id_ = row.get("id", "")
        if EXTRA_ID.fullmatch(id_):
            sentence.extra_rows.append((len(word_lines), "\t".join([id_, *_word(row)])))
            continue
        sentence.words.append(_word(row))
        word_lines.append(number)
        if "id" in row and id_ != str(len(word_lines)):
            renumbered = renumbered or number
    if not word_lines:
        raise source.error("this sentence has no words", number)
    if renumbered and any(word.head != "_" for word in sentence.words):
        message = "the ids are out of order, so the heads are ambiguous: renumber or clear them"
        raise source.error(message, renumbered)
    if "comments" not in row and row["sent_id"]:
        sentence.comments = [f"# sent_id = {row['sent_id']}", f"# text = {sentence.text}"]
    text = sentence.comment("text")
    if text and not sentence.extra_rows and "".join(text.split()) != "".join(sentence.text.split()):
        # The user has corrected a form.
        sentence.comments = [
            c.replace(f"# text = {text}", f"# text = {sentence.text}") for c in sentence.comments
        ]
    sentence.line = word_lines[0]
    check_tree(sentence, word_lines)
    return sentence


def read(source: Source) -> Iterator[Sentence]:
    blocks = ([row for _, row in rows] for _, rows in groupby(_keyed_rows(source), lambda r: r[0]))
    return source.sentences(blocks, partial(_sentence, source))
