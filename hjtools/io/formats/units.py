"""Views for reading and counting: spaced text, and one LUW a row."""

from collections.abc import Iterable, Iterator

from hjtools.core.sentence import Sentence
from hjtools.core.token import Token
from hjtools.io.formats.build import finish
from hjtools.io.formats.cells import write_row
from hjtools.io.rows import Row, filled_labels
from hjtools.io.source import Source

_LUW_COLUMNS = ("sent_id", "id", "form", "lemma", "reading", "pos", "bunsetsu", "suws")


def write_spaced(sentences: Iterable[Sentence], unit: str) -> Iterator[str]:
    """A line for each sentence, with a space between units: `suw`, `luw` or `bunsetsu`."""
    for sentence in sentences:
        sentence.require(unit)
        forms = [word.form for word in sentence.tokens]
        if unit != "suw":
            units = sentence.luws if unit == "luw" else sentence.phrasing.spans
            forms = ["".join(forms[span.start : span.end]) for span in units]
        yield " ".join(forms) + "\n"


def write_luws(sentences: Iterable[Sentence], is_raw: bool = False) -> Iterator[str]:
    for count, sentence in enumerate(sentences, 1):
        sentence.require("luw")
        sent_id, words = sentence.comment("sent_id") or str(count), sentence.tokens
        marks = filled_labels(sentence).bunsetsu
        rows = [] if count > 1 else [write_row(_LUW_COLUMNS)]
        for i, luw in enumerate(sentence.luws, 1):
            parts = " ".join(word.form for word in words[luw.start : luw.end])
            cells = luw.form, luw.lemma, luw.reading, luw.pos, marks[luw.start], parts
            rows.append(write_row((sent_id, str(i), *cells), is_raw=is_raw))
        yield "".join(rows)


def read_spaced(source: Source) -> Iterator[Sentence]:
    """Words without tags, which is enough to score a segmentation."""

    def make(row: tuple[int, str]) -> Sentence:
        words = [Row(Token(form)) for form in row[1].split()]
        return finish(words, [f"# sent_id = s{row[0]}-1"], source.name, row[0])

    return source.sentences((row for row in source.numbered() if row[1].strip()), make)
