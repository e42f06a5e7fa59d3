"""Writing OpenCHJ's word tables. `table` reads them."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path

from hjtools.core.sentence import Sentence, Word
from hjtools.grammar.entry import Entry
from hjtools.io.formats.cells import write_row
from hjtools.io.formats.table import STEP
from hjtools.io.misc import CACHE_SIZE

_HEADER = (
    "sample_id subcorpus start end boundary key lemma lForm pos cType cForm pron wType".split()
)


@lru_cache(CACHE_SIZE)
def _cells(word: Word) -> tuple[str, ...]:
    e = Entry.as_in_dictionary(word)
    return e.orth, e.lemma, e.reading, e.pos, e.ctype, e.cform, e.pron, e.goshu


def _rows(sentences: Iterable[Sentence]) -> Iterator[list[list[str]]]:
    sample, at = "", STEP
    for sentence in sentences:
        name = sentence.comment("sample") or Path(sentence.source).stem or "text"
        start, subcorpus = sentence.comment("start"), sentence.comment("subcorpus")
        sample, at = name, int(start) if start.isdecimal() else at if name == sample else STEP
        rows: list[list[str]] = []
        for word in sentence.words:
            at = int(word.get("Start")) if word.get("Start").isdecimal() else at
            end = at + STEP * len(word.form)
            rows.append([sample, subcorpus, str(at), str(end), "I" if rows else "B", *_cells(word)])
            at = end + STEP * len(word.space_after) * (len(rows) < len(sentence.words))
        yield rows


def write_tsv(sentences: Iterable[Sentence]) -> Iterator[str]:
    return ("".join(map(write_row, rows)) for rows in _rows(sentences))


def write_csv(sentences: Iterable[Sentence]) -> Iterator[str]:
    """For spreadsheets, which need the byte-order mark to see that the file is UTF-8."""
    yield "\ufeff" + write_row(_HEADER, ",")
    yield from ("".join(write_row(row, ",") for row in rows) for rows in _rows(sentences))
