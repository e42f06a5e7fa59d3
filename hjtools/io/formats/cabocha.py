"""CaboCha's lattice format (`cabocha -f1`), plain and with NINJAL's columns for LUWs."""

import re
from collections.abc import Iterable, Iterator
from functools import partial

from hjtools.core.layers import ROOT
from hjtools.core.sentence import Sentence
from hjtools.core.token import SYMBOL_POS, Token
from hjtools.grammar.entry import Entry
from hjtools.grammar.layout import UNIDIC_29, split
from hjtools.grammar.pos import join_xpos, split_xpos, with_suws
from hjtools.io.formats import mecab
from hjtools.io.formats.build import add_spacing, finish
from hjtools.io.formats.features import Features
from hjtools.io.misc import escape, quote
from hjtools.io.rows import Row
from hjtools.io.source import Source

CHUNK = re.compile(r"\* \d+ (-?\d+)[A-Z]+( |$)")
_HEADER = "#! "
_FUNCTION = ("助詞", "助動詞", "接尾辞-形容詞的", "接尾辞-動詞的")


def _head_and_function(words: list[Token]) -> str:
    """The last content word, and the last function word if one follows it."""
    head = function = 0
    for i, word in enumerate(words):
        if word.xpos.startswith(_FUNCTION):
            function = i
        elif not word.xpos.startswith(SYMBOL_POS):
            head = function = i
    return f"{head}/{function}"


def _extended_rows(sentence: Sentence) -> list[str]:
    sentence.require("luw")
    rows, starts = [], {start for start, _ in sentence.phrasing.spans}
    for luw in sentence.luws:
        cform = sentence.tokens[luw.end - 1].cform
        pos, ctype = split_xpos(luw.pos)
        fields = UNIDIC_29.fields(
            Entry("", pos, ctype, cform if ctype else "", luw.reading, luw.lemma)
        )[:8]
        for i, word in enumerate(sentence.tokens[luw.start : luw.end]):
            columns = "\t*,*,*,,,," if i else f"{luw.form}\t{','.join(map(quote, fields))}"
            rows.append(
                f"{mecab.row(word, UNIDIC_29)}\t{columns}\t{'B' if luw.start + i in starts else ''}"
            )
    return rows


def write(sentences: Iterable[Sentence], is_extended: bool = False) -> Iterator[str]:
    for sentence in sentences:
        if not (heads := sentence.bunsetsu_heads):
            raise sentence.error("this sentence has no bunsetsu tree: run hj-depparse first")
        word_rows = (
            _extended_rows(sentence) if is_extended else list(map(mecab.row, sentence.tokens))
        )
        rows = [line for line in sentence.comments if line.startswith(_HEADER)]
        for i, ((start, end), head) in enumerate(zip(sentence.phrasing.spans, heads, strict=True)):
            rows.append(f"* {i} {head}D {_head_and_function(sentence.tokens[start:end])} 0.000000")
            rows += word_rows[start:end]
        yield mecab.with_eos(sentence, rows)


def _row(reader: Features, columns: list[str]) -> Row:
    token = reader.token(*columns[:2])
    if len(columns) == 3 and columns[2].startswith(("B-", "I-")):
        token = token.with_note("NE", escape(columns[2]))
    if len(columns) < 5:
        return Row(token)
    if not columns[2]:
        return Row(token, luw="I")
    luw = UNIDIC_29.entry("", ",".join(map(quote, split(columns[3])[:7])))
    lemma = ",".join(split(columns[3])[7:])
    pos = join_xpos(luw.pos, luw.ctype)
    return Row(token, luw="B", luw_pos=pos, luw_lemma=lemma, luw_reading=luw.reading)


def _sentence(source: Source, reader: Features, block: mecab.Block) -> Sentence:
    comments, lines = block
    words: list[Row] = []
    mark, head = "B", None
    for number, line in lines:
        if match := CHUNK.match(line):
            mark, head = "B", max(int(match[1]), ROOT)
        elif line.startswith(_HEADER):
            comments.append(line)
        elif "\t" not in line:
            raise source.error(f"expected a chunk, a word or EOS, but found {line[:20]!r}", number)
        elif (columns := line.split("\t"))[0].strip():
            words.append(_row(reader, columns)._replace(bunsetsu=mark, bunsetsu_head=head))
            mark, head = "I", None
        else:
            add_spacing(words, columns[0])
    return finish(words, comments, source.name, lines[0][0])


def read(source: Source) -> Iterator[Sentence]:
    make = partial(_sentence, source, Features())
    return with_suws(source.sentences(mecab.blocks(source), make), source.on_error)
