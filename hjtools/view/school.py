"""品詞分解 as a table: in columns for a terminal, or as TSV."""

from collections.abc import Iterable, Iterator

from hjtools.io.formats.cells import write_row
from hjtools.school.analysis import SchoolSentence
from hjtools.school.word import OR, SYMBOL, SchoolWord
from hjtools.view import terminal

_COLUMNS = (
    "語",
    "基本形",
    "読み",
    "品詞",
    "活用の種類",
    "活用形",
    "意味",
    "敬語",
    "音便",
    "係り結び",
    "備考",
)


def _cells(word: SchoolWord) -> list[str]:
    return [
        word.form,
        word.headword,
        word.kana,
        word.pos,
        word.conjugation,
        word.inflection,
        OR.join(word.meanings),
        OR.join(word.honorifics),
        word.sound_change,
        word.musubi,
        word.note,
    ]


def tsv(sentences: Iterable[SchoolSentence]) -> Iterator[str]:
    """A word a row, punctuation too, so that the text can be read down the column."""
    yield write_row(("文", *_COLUMNS))
    for number, (_, words) in enumerate(sentences, 1):
        yield "".join(write_row((str(number), *_cells(word))) for word in words)


def _brief(word: SchoolWord) -> list[str]:
    """Few enough columns for a terminal's width."""
    headword = word.headword if word.inflection else ""
    if word.kana not in ("", word.form, headword):
        headword += f"（{word.kana}）"
    remarks = (
        OR.join(word.meanings),
        word.honorific_label,
        word.note,
        word.sound_change,
        word.musubi,
    )
    said = " ".join(filter(None, remarks))
    return [word.form, headword, word.pos, word.conjugation, word.inflection, said]


def columns(sentences: Iterable[SchoolSentence]) -> Iterator[str]:
    for sentence, words in sentences:
        rows = [_brief(word) for word in words if word.pos != SYMBOL]
        yield terminal.block(
            sentence, [["語", "基本形", *_COLUMNS[3:6], "意味など"], *rows], "<<<<<<"
        )
