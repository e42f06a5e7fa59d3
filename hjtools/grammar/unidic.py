"""Looking a word up in the modern UniDic."""

from functools import cache
from pathlib import Path
from typing import Any

from hjtools.grammar.entry import Entry
from hjtools.grammar.layout import UNIDIC_LITE

_ANALYSES = 30


@cache
def tagger() -> Any:
    import fugashi
    import unidic_lite

    folder = Path(unidic_lite.DICDIR).as_posix()
    return fugashi.GenericTagger(f'-r "{folder}/mecabrc" -d "{folder}"')


def entries(spelling: str) -> list[Entry]:
    """The words whose dictionary form may be written so, likeliest first."""
    whole = [
        UNIDIC_LITE.entry(spelling, words[0].feature_raw)
        for words in tagger().nbestToNodeList(spelling, _ANALYSES)
        if len(words) == 1 and not words[0].is_unk
    ]
    return [entry for entry in whole if entry.orth_base == spelling]


def reading_of(lemma: str, pos: str) -> str:
    """The likeliest reading of a lemma of this word class, or an empty string."""
    word_class = pos.partition("-")[0]
    return next((e.reading for e in entries(lemma) if e.pos.startswith(word_class)), "")
