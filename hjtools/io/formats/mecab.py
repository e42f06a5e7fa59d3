"""MeCab's output with UniDic's features: a word a line, and EOS after each sentence."""

from collections.abc import Iterable, Iterator
from functools import lru_cache, partial

from hjtools.core.comments import BLANK_LINES
from hjtools.core.sentence import Sentence
from hjtools.core.token import CACHE_SIZE, Token
from hjtools.grammar.entry import Entry
from hjtools.grammar.layout import UNIDIC_LITE, Layout
from hjtools.grammar.pos import with_suws
from hjtools.io.formats.build import add_spacing, finish
from hjtools.io.formats.features import Features
from hjtools.io.misc import quote
from hjtools.io.rows import Row
from hjtools.io.source import Source

Block = tuple[list[str], list[tuple[int, str]]]  # comments, and numbered lines


def recognises(line: str) -> bool:
    cells = line.split("\t")
    is_tabular = len(cells) == 8 and not cells[4].isascii() and cells[1][:1] not in "0123456789"
    return line == "EOS" or is_tabular or (len(cells) == 2 and cells[1].count(",") > 4)


def blocks(source: Source) -> Iterator[Block]:
    lines: list[tuple[int, str]] = []
    count = blanks = 0
    for number, line in source.numbered():
        if line.strip() != "EOS":
            if line.strip(" \t"):
                lines.append((number, line.rstrip(" ")))
            continue
        count += 1
        if any(row.partition("\t")[0].strip() for _, row in lines if "\t" in row):
            comments = [f"# sent_id = s{count}-1"]
            if blanks:
                comments.append(f"# {BLANK_LINES} = {blanks}")
            yield comments, lines
            blanks = 0
        else:
            blanks += 1
        lines = []
    if lines:
        source.on_error(
            source.error("the input is cut off before this sentence's EOS", lines[-1][0])
        )


def _sentence(source: Source, reader: Features, block: Block) -> Sentence:
    words: list[Row] = []
    for number, line in block[1]:
        form, tab, features = line.partition("\t")
        if not tab or 0 < features.count("\t") < 5:
            raise source.error(f"expected a word or EOS, but found {line[:20]!r}", number)
        if form.strip():
            words.append(Row(reader.token(form, features)))
        else:
            add_spacing(words, form)
    return finish(words, block[0], source.name, block[1][0][0])


def read(source: Source) -> Iterator[Sentence]:
    make = partial(_sentence, source, Features())
    return with_suws(source.sentences(blocks(source), make), source.on_error)


@lru_cache(CACHE_SIZE)
def row(token: Token, layout: Layout = UNIDIC_LITE) -> str:
    entry = Entry.as_in_dictionary(token)
    fields = layout.fields(entry)[: None if entry.lemma else 6]
    return f"{token.form}\t{','.join(quote(field or '*') for field in fields)}"


def with_eos(sentence: Sentence, rows: list[str]) -> str:
    blanks = sentence.comment(BLANK_LINES)
    return "\n".join([*["EOS"] * (int(blanks) if blanks.isdecimal() else 0), *rows, "EOS\n"])


def write(sentences: Iterable[Sentence]) -> Iterator[str]:
    return (with_eos(sentence, list(map(row, sentence.tokens))) for sentence in sentences)
