"""A word as a dictionary of the classical language lists it: 思ふ, where UniDic has 思う."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from hjtools.core.token import CACHE_SIZE, Token
from hjtools.grammar.conjugation import TERMINAL, Stem, lemma_ending, paradigm, stem_of
from hjtools.grammar.entry import without_gloss
from hjtools.grammar.historical import attested, respelled
from hjtools.grammar.kana import HAS_KANJI, hiragana
from hjtools.grammar.pos import split_xpos

_IN_KANA = {"為る": "する"}
_LONGEST = 24  # characters; a longer "word" is a number or an address


class Headword(NamedTuple):
    spelling: str  # 思ふ
    kana: str  # おもふ; empty if the word has no reading


class Parts(NamedTuple):
    """A lemma in modern kana, and the historical endings that follow its stem."""

    stem: Stem  # its `pron` is the stem's reading, in hiragana
    endings: dict[str, str]
    """By conjugation form; empty if the word has no regular classical conjugation."""


def parts(lemma: str, reading: str, ctype: str) -> Parts:
    lemma = _IN_KANA.get(lemma, without_gloss(lemma))
    kana = hiragana(reading) or ("" if HAS_KANJI.search(lemma) else hiragana(lemma))
    modern = lemma_ending(ctype, reading or lemma) if ctype.startswith("文語") else ""
    endings = dict(reversed(paradigm(ctype, reading)))
    if modern and endings and (stem := stem_of(lemma, kana, modern)):
        return Parts(stem, endings)
    return Parts(Stem(lemma, kana), {})


@lru_cache(CACHE_SIZE)
def _inflected(lemma: str, reading: str, xpos: str, cform: str) -> Headword:
    ctype = split_xpos(xpos)[1]
    stem, endings = parts(lemma, reading, ctype)
    ending = endings.get(cform, endings.get(TERMINAL, ""))
    is_modern = bool(ctype) and not ctype.startswith("文語")
    if stem.pron and not is_modern and len(stem.orth) <= _LONGEST:
        kana = attested().of(stem.orth, stem.pron).text
        stem = stem._replace(orth=respelled(stem.orth, kana), pron=kana)
    has_kana = reading or not HAS_KANJI.search(stem.orth)
    return Headword(stem.spell(ending), stem.pron + ending if has_kana else "")


def lemma_of(token: Token) -> str:
    return token.form if token.lemma in ("_", "") else token.lemma


def _written(token: Token) -> str:
    """UniDic's lemma for a name is only its sound, such as ウジ for 宇治."""
    is_sound = token.lemma == token.reading and token.xpos.startswith("名詞-固有名詞")
    return token.form if is_sound and HAS_KANJI.search(token.form) else lemma_of(token)


def headword(token: Token) -> Headword:
    """The 終止形 in historical kana. A word of a modern conjugation keeps its modern form."""
    return _inflected(_written(token), token.reading, token.xpos, TERMINAL)


def inflected(token: Token) -> Headword:
    """The headword in the form that the token has: 思ひ and おもひ, however the text spells it."""
    lemma = _written(token)
    endings = parts(lemma, token.reading, split_xpos(token.xpos)[1]).endings
    if token.cform and token.cform not in endings:
        kana = token.pron if HAS_KANJI.search(token.form) else token.form
        return Headword(token.form, hiragana(kana))
    return _inflected(lemma, token.reading, token.xpos, token.cform)


def compound_headword(words: Sequence[Token]) -> Headword:
    """Of an LUW: 思ひ and たまへ give 思ひ給ふ."""
    spellings, kana = zip(*map(inflected, words[:-1]), headword(words[-1]), strict=True)
    return Headword("".join(spellings), "".join(kana) if all(kana) else "")
