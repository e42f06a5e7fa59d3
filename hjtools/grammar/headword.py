"""A word as a dictionary of the classical language lists it: 思ふ, where UniDic has 思う."""

from functools import lru_cache
from typing import NamedTuple

from hjtools.core.token import CACHE_SIZE, Token
from hjtools.grammar.conjugation import TERMINAL, lemma_ending, paradigm, stem_of
from hjtools.grammar.entry import without_gloss
from hjtools.grammar.kana import HAS_KANJI, hiragana
from hjtools.grammar.pos import split_xpos

_IN_KANA = {"為る": "する"}


class Headword(NamedTuple):
    spelling: str  # 思ふ
    kana: str  # おもふ; empty if the word has no reading


@lru_cache(CACHE_SIZE)
def _headword(lemma: str, reading: str, xpos: str) -> Headword:
    lemma = _IN_KANA.get(lemma, without_gloss(lemma))
    kana = hiragana(reading) or ("" if HAS_KANJI.search(lemma) else hiragana(lemma))
    ctype = split_xpos(xpos)[1]
    modern = lemma_ending(ctype, reading) if ctype.startswith("文語") else ""
    classical = dict(paradigm(ctype, reading)).get(TERMINAL)
    stem = stem_of(lemma, "", modern) if modern else None
    if stem is None or classical is None:
        return Headword(lemma, kana)
    return Headword(stem.spell(classical), kana.removesuffix(modern) + classical)


def headword(token: Token) -> Headword:
    """The 終止形 in historical kana. A word of a modern conjugation keeps its modern form."""
    lemma = token.form if token.lemma == "_" else token.lemma
    return _headword(lemma, token.reading, token.xpos)
