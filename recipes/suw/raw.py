"""Unlabelled text of three styles, which shows the trainer what spellings are in use."""

from collections.abc import Iterator

from recipes.corpora import files
from recipes.suw import works

_TEXTBOOK_HOJOKI = ("予ものの心を", "前の年、かくのごとく")


def _passages(names: list[str]) -> Iterator[str]:
    for name in names:
        if not works.is_held_out(name):
            yield from works.passages(name)


def manyo() -> Iterator[str]:
    held_out = (*works.MANYO_TEST, works.MANYO_DEV)
    for line, poem in enumerate(works.passages(works.MANYO), 1):
        if not any(line in book for book in held_out):
            yield poem


def classical() -> Iterator[str]:
    """Verse and prose up to the Edo period. The Heian textbook passages overlap a test set."""
    prose = [
        f"premodern/{path.parent.name}/{path.stem}"
        for period in ("kamakura", "muromachi", "edo")
        for path in files(f"Premodern/{period}/*.txt")
    ]
    books = [f"codh/{path.parts[-3]}" for path in files("CODH/text/*/text/*_text.txt")]
    anthologies = [f"waka/{number:02}" for number in range(1, 22)]
    for passage in _passages([*prose, *books, *anthologies]):
        if not passage.startswith(_TEXTBOOK_HOJOKI):
            yield passage
    yield from manyo()


def _aozora(style: str) -> Iterator[str]:
    return _passages([name for name, row in works.aozora_index().items() if row["style"] == style])


def literary() -> Iterator[str]:
    yield from _aozora("literary")
    yield from works.passages("bible/bungo")


def colloquial() -> Iterator[str]:
    return _aozora("colloquial")
