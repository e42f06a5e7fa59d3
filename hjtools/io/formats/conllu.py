"""CoNLL-U. Rows are split here because the `conllu` package reads a tenth as fast."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from operator import add

from hjtools.core.sentence import Sentence, Word
from hjtools.io.formats.build import check_tree
from hjtools.io.misc import CACHE_SIZE
from hjtools.io.source import Source

EXTRA_ID = re.compile(r"\d+[-.]\d+")


@lru_cache(CACHE_SIZE)
def _word(row: str) -> Word:
    columns = row.rstrip().split("\t")
    if len(columns) != len(Word._fields):
        raise ValueError(f"a CoNLL-U row has 10 tab-separated columns, not {len(columns) + 1}")
    if not columns[0]:
        raise ValueError("FORM is empty")
    return Word._make([column or "_" for column in columns] if "" in columns else columns)


def _blocks(source: Source) -> Iterator[tuple[int, list[str], bool]]:
    """Each sentence's first line number, its lines, and whether a blank line ended it."""
    block: list[str] = []
    first = 1
    for line in source.lines:
        if line and not line.isspace():
            block.append(line)
        elif any(not kept.startswith("#") for kept in reversed(block)):
            yield first, block, True
            block, first = [], first + len(block) + 1
        else:  # comments that stand apart go with the next sentence
            first += 1
    if block:
        yield first, block, False


def _is_cut_off(sentence: Sentence) -> bool:
    text, forms = ("".join(s.split()) for s in (sentence.comment("text"), sentence.text))
    return len(forms) < len(text) and text.startswith(forms)


def _sentence(source: Source, block: tuple[int, list[str], bool]) -> Sentence:
    first, lines, is_ended = block
    sentence = Sentence([], source=source.name)
    words, word_lines = sentence.words, []
    for number, line in enumerate(lines, first):
        id_, _, row = line.partition("\t")
        if id_ == str(len(words) + 1):
            try:
                words.append(_word(row))
            except ValueError as error:
                raise source.error(str(error), number) from None
            word_lines.append(number)
        elif line.startswith("#"):
            sentence.comments.append(line.rstrip("\t"))
        elif EXTRA_ID.fullmatch(id_) and row.count("\t") == 8:
            sentence.extra_rows.append((len(words), line))
        else:
            expected = f"expected the row of word {len(words) + 1} or a blank line"
            raise source.error(f"{expected}, but found {line[:20]!r}", number)
    if not words or (not is_ended and _is_cut_off(sentence)):
        raise source.error("the input is cut off before the end of this sentence", number)
    sentence.line = word_lines[0]
    check_tree(sentence, word_lines)
    return sentence


def read(source: Source) -> Iterator[Sentence]:
    return source.sentences(_blocks(source), partial(_sentence, source))


@lru_cache(128)
def _ids(count: int) -> list[str]:
    return [f"{i}\t" for i in range(1, count + 1)]


def write(sentences: Iterable[Sentence]) -> Iterator[str]:
    for sentence in sentences:
        rows = list(map(add, _ids(len(sentence.words)), map("\t".join, sentence.words)))
        for at, row in reversed(sentence.extra_rows):
            rows.insert(at, row)
        yield "\n".join([*sentence.comments, *rows, "\n"])
