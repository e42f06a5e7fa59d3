"""OpenCHJ's word tables: 13 tab-separated columns, or comma-separated with a header."""

import csv
from collections.abc import Iterable, Iterator

from hjtools import misc
from hjtools.errors import DataError
from hjtools.grammar.entry import Entry
from hjtools.grammar.upos import refine_upos
from hjtools.sentence import Sentence, Word

_COLUMNS = (
    *("sample_id", "subcorpus", "start", "end", "boundary", "key", "lemma", "lForm"),
    *("pos", "cType", "cForm", "pron", "wType"),
)
_CSV_HEADER = "sample_id,start,end,boundary,"


def recognises(line: str) -> bool:
    cells = line.split("\t")
    return line.startswith(_CSV_HEADER) or (len(cells) == len(_COLUMNS) and cells[4] in ("B", "I"))


def _rows(lines: Iterable[str], source: str) -> Iterator[tuple[int, dict[str, str]]]:
    header: list[str] = []
    for number, line in enumerate(lines, 1):
        if line.startswith(_CSV_HEADER):
            header = line.split(",")
        elif line.strip():
            cells = next(csv.reader([line])) if header else line.split("\t")
            names = header or _COLUMNS
            if len(cells) != len(names):
                message = f"an OpenCHJ row has {len(names)} columns, not {len(cells)}"
                raise DataError(message, source, number)
            yield number, dict(zip(names, cells, strict=True))


def _finish(sentence: Sentence) -> Sentence:
    sentence.words[-1] = sentence.words[-1].with_misc({"SpaceAfter": ""})
    sentence.words = refine_upos(sentence.words)
    sentence.comments.append(f"# text = {sentence.text}")
    return sentence


def read(lines: Iterable[str], source: str = "") -> Iterator[Sentence]:
    words: list[Word] = []
    sentence = Sentence(words)
    for number, row in _rows(lines, source):
        if row["boundary"] == "B" and words:
            yield _finish(sentence)
            words = []
        if not row["key"].strip():
            if words and row["key"]:
                spacing = {"SpaceAfter": "", "SpacesAfter": misc.escape(row["key"])}
                words[-1] = words[-1].with_misc(spacing)
            continue
        if not words:
            sent_id = "".join(f"{row['sample_id']}-{row['start']}".split())
            sentence = Sentence(words, [f"# sent_id = {sent_id}"], [], source, number)
        entry = Entry(
            *(row[name] for name in ("key", "pos", "cType", "cForm", "lForm", "lemma")),
            pron=row.get("pron", ""),
            goshu=row["wType"],
        )
        words.append(entry.word(row["key"]))
    if words:
        yield _finish(sentence)
