"""CoNLL-U. Rows are split here because the `conllu` package reads a tenth as fast."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain

from hjtools.errors import DataError
from hjtools.formats.rows import check_tree
from hjtools.misc import CACHE_SIZE
from hjtools.sentence import Sentence, Word

EXTRA_ID = re.compile(r"\d+[-.]\d+")


@lru_cache(CACHE_SIZE)
def _word(row: str) -> Word:
    columns = row.rstrip().split("\t")
    if len(columns) != len(Word._fields):
        raise ValueError(f"a CoNLL-U row has 10 tab-separated columns, not {len(columns) + 1}")
    if not columns[0]:
        raise ValueError("FORM is empty")
    return Word._make([column or "_" for column in columns] if "" in columns else columns)


def read(lines: Iterable[str], source: str = "") -> Iterator[Sentence]:
    sentence = Sentence([], source=source)
    word_lines: list[int] = []
    for number, line in enumerate(chain(lines, [""]), 1):
        id_, _, row = line.partition("\t")
        if id_ == str(len(word_lines) + 1):
            try:
                sentence.words.append(_word(row))
            except ValueError as error:
                raise DataError(str(error), source, number) from None
            word_lines.append(number)
        elif not line.strip():
            if word_lines:
                sentence.line = word_lines[0]
                if any(word.head != "_" for word in sentence.words):
                    check_tree(sentence, word_lines)
                yield sentence
                sentence, word_lines = Sentence([], source=source), []
        elif line.startswith("#"):
            sentence.comments.append(line.rstrip("\t"))
        elif EXTRA_ID.fullmatch(id_) and row.count("\t") == 8:
            sentence.extra_rows.append((len(word_lines), line))
        else:
            expected = f"expected the row of word {len(word_lines) + 1} or a blank line"
            raise DataError(f"{expected}, but found {line[:20]!r}", source, number)
    if sentence.comments or sentence.extra_rows:
        raise DataError("the input ends before this sentence's words", source, number - 1)


def write(sentences: Iterable[Sentence]) -> Iterator[str]:
    join = "\t".join
    for sentence in sentences:
        rows = [f"{i}\t{join(word)}" for i, word in enumerate(sentence.words, 1)]
        for at, row in reversed(sentence.extra_rows):
            rows.insert(at, row)
        yield "\n".join([*sentence.comments, *rows, "\n"])
