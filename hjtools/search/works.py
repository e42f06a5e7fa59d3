"""Which work each sentence of a stream is in."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from hjtools.core.sentence import Sentence

GROUPINGS = ("work", "sample", "file")


def in_works(sentences: Iterable[Sentence], by: str = "work") -> Iterator[tuple[str, Sentence]]:
    """A work is what a corpus calls so, or else a document, a titled text or a file."""
    files: dict[str, str] = {}
    source, document = None, ""
    for sentence in sentences:
        if sentence.source != source:
            source, document = sentence.source, ""
            stem = Path(source).stem or "text"
            files.setdefault(source, source if stem in files.values() else stem)
        opened = sentence.comment("newdoc id")
        if opened and opened != sentence.comment("sent_id"):  # GSD calls each sentence a document
            document = opened
        if by == "work":
            # A corpus table's samples are only parts of works.
            title = "" if document or sentence.comment("start") else sentence.comment("sample")
            name = sentence.comment("work") or document or title
        else:
            name = sentence.comment("sample") if by == "sample" else ""
        yield name or files[source], sentence
