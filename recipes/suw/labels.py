"""Our model-labelled words, put back on the texts that they were stored without.

A file in annotations/suw/ has a row for each sentence: its work, line, column and checksum, its
period, and its words as `length.number`. The number is a row of words.tsv, which has no spellings.
Text that we composed ourselves stands in the place of the work.
"""

import zlib
from collections.abc import Iterator
from functools import cache

from hjtools.core.errors import DataError
from hjtools.core.sentence import Sentence
from hjtools.grammar.entry import Entry
from hjtools.grammar.lookup import characters
from recipes import corpora
from recipes.suw import works

GENRES = (
    *("nara", "heian", "waka", "kamakura", "edo-literary", "edo-colloquial"),
    *("sorobun", "kundoku", "meiji", "prewar"),
)


def checksum(text: str) -> str:
    return f"{zlib.crc32(text.encode()):08x}"


@cache
def lines_of(work: str) -> list[str]:
    """What the rows point into: a character for each that a reader sees, and no spacing."""
    return [characters(passage)[0].replace(" ", "") for passage in works.passages(work)]


@cache
def _entries() -> list[Entry]:
    tags, words = (
        [line.split("\t") for line in corpora.annotation_lines(f"suw/{name}.tsv")]
        for name in ("tags", "words")
    )
    entries = []
    for lemma, reading, row in words:
        pos, ctype, cform, goshu = tags[int(row)]
        entries.append(Entry("", pos, ctype, cform, reading, lemma, goshu=goshu))
    return entries


def _text(place: list[str], length: int) -> str:
    if len(place) == 1:
        return place[0]
    work, line, column, expected = place
    text = "".join(lines_of(work)[int(line) - 1 : int(line)])[int(column) - 1 :][:length]
    if checksum(text) != expected:
        raise DataError("this is not the text that was labelled", work, int(line))
    return text


def read(name: str) -> Iterator[Sentence]:
    """The sentences of annotations/suw/NAME.tsv."""
    for number, row in enumerate(corpora.annotation_lines(f"suw/{name}.tsv"), 1):
        *place, period, labels = row.split("\t")
        words = [tuple(map(int, label.split("."))) for label in labels.split()]
        text = _text(place, sum(length for length, _ in words))
        comments = [f"# sent_id = {name}-{number}", f"# text = {text}", f"# period = {period}"]
        if len(place) > 1:
            comments.append(f"# sample = {place[0]}")
        tokens = []
        for length, entry in words:
            tokens.append(_entries()[entry].token(text[:length]))
            text = text[length:]
        yield Sentence(tokens, comments)
