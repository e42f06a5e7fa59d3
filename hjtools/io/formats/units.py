"""Views for reading and counting: spaced text, and one LUW a row."""

from collections.abc import Iterable, Iterator

from hjtools.core.sentence import BUNSETSU_LABEL, LUW_LABEL, Sentence, Word, spans
from hjtools.io.formats.build import finish
from hjtools.io.formats.cells import write_row
from hjtools.io.source import Source

_LUW_COLUMNS = ("sent_id", "id", "form", "lemma", "reading", "pos", "bunsetsu", "suws")


def write_spaced(sentences: Iterable[Sentence], unit: str) -> Iterator[str]:
    """A line for each sentence, with a space between units: `suw`, `luw` or `bunsetsu`."""
    for sentence in sentences:
        sentence.require(unit)
        forms = [word.form for word in sentence.words]
        if unit != "suw":
            starts = sentence.starts(LUW_LABEL if unit == "luw" else BUNSETSU_LABEL)
            forms = ["".join(forms[start:end]) for start, end in spans(starts, len(forms))]
        yield " ".join(forms) + "\n"


def write_luws(sentences: Iterable[Sentence]) -> Iterator[str]:
    for count, sentence in enumerate(sentences, 1):
        sentence.require("luw")
        sent_id, words = sentence.comment("sent_id") or str(count), sentence.words
        rows = [] if count > 1 else [write_row(_LUW_COLUMNS)]
        for i, luw in enumerate(sentence.luws, 1):
            parts = " ".join(word.form for word in words[luw.start : luw.end])
            bunsetsu = words[luw.start].get(BUNSETSU_LABEL)
            rows.append(
                write_row(
                    (sent_id, str(i), luw.form, luw.lemma, luw.reading, luw.pos, bunsetsu, parts)
                )
            )
        yield "".join(rows)


def read_spaced(source: Source) -> Iterator[Sentence]:
    """Words without tags, which is enough to score a segmentation."""

    def make(row: tuple[int, str]) -> Sentence:
        words = [Word(form, misc="SpaceAfter=No") for form in row[1].split()]
        return finish(words, [f"# sent_id = s{row[0]}-1"], source.name, row[0])

    return source.sentences((row for row in source.numbered() if row[1].strip()), make)
