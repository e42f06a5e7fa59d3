"""Our TSV: one word a row under a header. It holds all that the CoNLL-U holds."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import groupby

from hjtools import misc
from hjtools.errors import DataError
from hjtools.formats.cells import read_rows, write_row
from hjtools.formats.conllu import EXTRA_ID
from hjtools.formats.rows import check_tree
from hjtools.sentence import (
    BUNSETSU_HEAD,
    BUNSETSU_LABEL,
    LUW_LABEL,
    LUW_POS,
    Sentence,
    Word,
)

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
COLUMNS = ("sent_id", "id", *_WORD_COLUMNS, "comments")


def delimiter_of(header: str) -> str:
    """The delimiter if the line is our header, else an empty string."""
    for delimiter in "\t,;":
        names = {name.strip('" ').lower() for name in header.split(delimiter)}
        if names >= {"sent_id", "form"}:
            return delimiter
    return ""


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


def _records(
    lines: Iterable[str], source: str, delimiter: str
) -> Iterator[tuple[tuple[str, int], int, dict[str, str]]]:
    """Yield each row's sentence key, line number and cells by column."""
    header: list[str] = []
    sent_id, restarts = "", 0
    for number, cells in read_rows(lines, source, delimiter):
        if "sent_id" in (names := [cell.lower() for cell in cells]) and "form" in names:
            header = [name or f"column{i}" for i, name in enumerate(names, 1)]
            restarts += 1  # `cat` of two tables
            continue
        if any(cells[len(header) :]):
            raise DataError(f"{len(cells)} columns under a header of {len(header)}", source, number)
        row = dict(zip(header, cells, strict=False))
        if not row.get("form"):
            raise DataError("the form is empty", source, number)
        if len(cells) < len(header) - (header[-1] == "comments"):
            raise DataError(f"{len(cells)} columns under a header of {len(header)}", source, number)
        restarts += row.get("id") == "1" and bool(row.get("comments"))  # a repeated sent_id
        sent_id = row.get("sent_id") or sent_id
        yield (sent_id, restarts), number, row


def read(lines: Iterable[str], source: str = "", delimiter: str = "\t") -> Iterator[Sentence]:
    for (sent_id, _), records in groupby(_records(lines, source, delimiter), lambda r: r[0]):
        sentence = Sentence([], source=source)
        word_lines: list[int] = []
        renumbered = 0
        for _, number, row in records:
            comments = misc.unescape(row.get("comments", "")).split("\n")
            for comment in filter(None, comments):
                if comment not in sentence.comments:
                    sentence.comments.append(comment if comment[0] == "#" else f"# {comment}")
            id_ = row.get("id", "")
            if EXTRA_ID.fullmatch(id_):
                sentence.extra_rows.append((len(word_lines), "\t".join([id_, *_word(row)])))
                continue
            sentence.words.append(_word(row))
            word_lines.append(number)
            if "id" in row and id_ != str(len(word_lines)):
                renumbered = renumbered or number
        if not word_lines:
            raise DataError("this sentence has no words", source, number)
        if renumbered and any(word.head != "_" for word in sentence.words):
            message = "the ids are out of order, so the heads are ambiguous: renumber or clear them"
            raise DataError(message, source, renumbered)
        if "comments" not in row and sent_id:
            sentence.comments = [f"# sent_id = {sent_id}"]
        sentence.line = word_lines[0]
        check_tree(sentence, word_lines)
        yield sentence
