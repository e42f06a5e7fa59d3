"""Views for reading and counting: spaced text, and one LUW a row. Neither is read back."""

from collections.abc import Iterable, Iterator

from hjtools.formats.cells import write_row
from hjtools.sentence import BUNSETSU_LABEL, LUW_LABEL, Sentence, spans

_LUW_COLUMNS = ("sent_id", "id", "form", "lemma", "reading", "pos", "bunsetsu", "suws")


def write_spaced(sentences: Iterable[Sentence], unit: str) -> Iterator[str]:
    """A line for each sentence, with a space between units: `suw`, `luw` or `bunsetsu`."""
    for sentence in sentences:
        forms = [word.form for word in sentence.words]
        if unit != "suw":
            starts = sentence.starts(LUW_LABEL if unit == "luw" else BUNSETSU_LABEL)
            forms = ["".join(forms[start:end]) for start, end in spans(starts, len(forms))]
        yield " ".join(forms) + "\n"


def write_luws(sentences: Iterable[Sentence]) -> Iterator[str]:
    for count, sentence in enumerate(sentences, 1):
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
