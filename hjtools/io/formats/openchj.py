"""Writing OpenCHJ's word tables. `table` reads them."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path

from hjtools.core.offsets import STEP, positions
from hjtools.core.sentence import Sentence
from hjtools.core.token import CACHE_SIZE, Token
from hjtools.grammar.entry import Entry
from hjtools.io.formats.cells import write_row

_HEADER = (
    "sample_id subcorpus start end boundary key lemma lForm pos cType cForm pron wType".split()
)


@lru_cache(CACHE_SIZE)
def _cells(word: Token) -> tuple[str, ...]:
    e = Entry.as_in_dictionary(word)
    return e.orth, e.lemma, e.reading, e.pos, e.ctype, e.cform, e.pron, e.goshu


def _rows(sentences: Iterable[Sentence]) -> Iterator[list[list[str]]]:
    last_sample, end = "", STEP
    for sentence in sentences:
        sample = sentence.comment("sample") or Path(sentence.source).stem or "text"
        subcorpus = sentence.comment("subcorpus")
        starts = positions(sentence, end if sample == last_sample else STEP)
        rows: list[list[str]] = []
        for token, start in zip(sentence.tokens, starts, strict=True):
            end, boundary = start + STEP * len(token.form), "I" if rows else "B"
            rows.append([sample, subcorpus, str(start), str(end), boundary, *_cells(token)])
        last_sample = sample
        yield rows


def write_tsv(sentences: Iterable[Sentence], is_raw: bool = False) -> Iterator[str]:
    return ("".join(write_row(row, is_raw=is_raw) for row in rows) for rows in _rows(sentences))


def write_csv(sentences: Iterable[Sentence]) -> Iterator[str]:
    """For spreadsheets, which need the byte-order mark to see that the file is UTF-8."""
    yield "\ufeff" + write_row(_HEADER, ",")
    yield from ("".join(write_row(row, ",") for row in rows) for rows in _rows(sentences))
