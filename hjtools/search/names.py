"""The names under which a word is found: its lemma, its classical headword and its reading."""

import re
from functools import lru_cache
from typing import NamedTuple

from hjtools.core.token import CACHE_SIZE, Token
from hjtools.grammar import historical, unidic
from hjtools.grammar.conjugation import TERMINAL
from hjtools.grammar.headword import Headword, headword, parts
from hjtools.grammar.kana import HAS_KANJI, KANJI, ROWS, hiragana
from hjtools.grammar.lookup import characters, standard_spelling
from hjtools.grammar.pos import join_xpos, split_xpos
from hjtools.search.units import Unit

_MERGED_ROWS = {"ヤ": "ア", "ワ": "ア", "ダ": "ザ"}  # いう is ゆう, ゑ is え, ぢ is じ
_INITIALS = {kana: _MERGED_ROWS.get(name, name) for name, row in ROWS.items() for kana in row}
_INITIALS["ん"] = _INITIALS["む"]
_RA_IRREGULAR = {("有る", "アル"), ("居る", "オル"), ("侍る", "ハベル")}
_OLDER_ROWS = {"ア": "アハヤワ", "ザ": "ザダ"}


class Names(NamedTuple):
    exact: frozenset[str]
    sounds: frozenset[str]
    """Keys for headwords whose historical kana may be other than we give them."""
    older: frozenset[str]
    """What a word of a modern conjugation may once have been called: 覚ゆ, for 覚える."""


def _sound(name: str, is_inflecting: bool) -> str:
    """An ending keeps its kana: 給ふ is a name of 給える, but 給う is another word's."""
    return historical.key(name[:-1]) + name[-1:] if is_inflecting else historical.key(name)


@lru_cache(CACHE_SIZE)
def _initial(letter: str) -> str:
    """What neither conjugation nor a change of orthography alters in a word's first letter."""
    return _INITIALS.get(hiragana(letter), hiragana(letter))


def _classical_type(lemma: str, reading: str, ctype: str) -> str:
    """A 五段 verb is the same word as its 四段 ancestor, and many forms could be either."""
    if not ctype.startswith("五段"):
        return ctype
    if (lemma, reading) in _RA_IRREGULAR:
        return "文語ラ行変格"
    return ctype.replace("五段", "文語四段").replace("ワア", "ハ")


def _older_types(reading: str, ctype: str) -> list[str]:
    kind, _, row = ctype.partition("-")
    if kind == "形容詞":
        return ["文語形容詞-シク" if reading.endswith(("シイ", "ジイ")) else "文語形容詞-ク"]
    if kind in ("カ行変格", "サ行変格"):
        return [f"文語{kind}"]
    if kind == "下一段" or (kind == "上一段" and len(reading) > 2):  # 見る was always 上一段
        return [f"文語{kind[0]}二段-{old}行" for old in _OLDER_ROWS.get(row[:1], row[:1])]
    return [f"文語{ctype}"] if kind == "上一段" else []


@lru_cache(CACHE_SIZE)
def _names(lemma: str, reading: str, xpos: str) -> Names:
    pos, ctype = split_xpos(xpos)
    if not reading and HAS_KANJI.search(lemma):  # other tools' files may have none
        reading = unidic.reading_of(lemma, pos)

    def headword_as(ctype: str) -> Headword:
        return headword(Token(lemma, lemma, xpos=join_xpos(pos, ctype), reading=reading))

    ctype = _classical_type(lemma, reading, ctype)
    spelling, kana = headword_as(ctype)
    stem, endings = parts(lemma, reading, ctype)
    exact = {lemma, reading, hiragana(reading), spelling, kana}
    if endings and stem.pron:  # as やんごとなし is, besides やむごとなし
        exact.add(stem.pron + endings[TERMINAL])
    if pos.startswith("助"):
        exact.add(kana.replace("む", "ん"))
    doubtful = [spelling] if HAS_KANJI.search(spelling) else []
    if kana and not historical.attested().of(stem.orth, stem.pron).is_certain:
        doubtful.append(kana)
    return Names(
        frozenset(exact - {""}),
        frozenset(_sound(name, bool(ctype)) for name in doubtful),
        frozenset(name for old in _older_types(reading, ctype) for name in headword_as(old)),
    )


def names_of(unit: Unit) -> Names:
    word = unit.words[0]
    names = _names(unit.lemma, unit.reading, unit.token.xpos)
    more = [word.lexeme] if word.lexeme != unit.lemma else []
    if "固有名詞" in unit.pos:  # its lemma may be only its sound
        more += [*unit.headword, standard_spelling(unit.form)]
    if word is not unit.token:  # an LUW has the names that its words give it, too
        more += unit.headword
        if len(unit.words) == 1:
            more += _names(word.lemma, word.reading, word.xpos).exact
    return names._replace(exact=names.exact.union(filter(None, more))) if any(more) else names


class Name:
    """A word as someone types it."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.plain = plain = standard_spelling(characters(text)[0])
        self.spellings = {text, plain}
        self._sounds = {False: _sound(plain, False), True: _sound(plain, True)}
        self._initials = {_initial(text[:1]), _initial(plain[:1])}
        self._kanji = set(HAS_KANJI.findall(plain))
        self._in_kana = re.compile(re.sub(f"[{KANJI}]+", ".+", re.escape(plain)))
        known = unidic.entries(plain)
        entries = [entry for entry in known if "固有名詞" not in entry.pos]
        self._proper_names = {(e.lemma, e.pos) for e in known if self._kanji and not entries}
        # Today 立つ is one verb and 立てる another, though both were once 立つ.
        self._is_modern_verb = any(
            entry.pos.startswith("動詞") and entry.ctype.startswith("五段") and len(plain) > 1
            for entry in entries
        )
        # 逢ふ and 云ふ are nobody's headwords. They are ways to write 会う and 言う.
        is_variant = self._kanji and not any(
            plain in _names(e.lemma, e.reading, join_xpos(e.pos, e.ctype)).exact for e in entries
        )
        self._lexemes = {(e.lemma, e.reading) for e in entries if is_variant}

    def may_start_with(self, unit: Unit) -> bool:
        """False for most words, and much quicker than finding their names."""
        word = unit.words[0]
        texts = {unit.lemma, unit.reading, unit.form, word.lemma, word.reading, word.lexeme}
        initials = [_initial(text[:1]) for text in texts]
        return not unit.reading or not self._initials.isdisjoint(initials)

    def _has_fewer_kanji_than(self, unit: Unit) -> bool:
        """Whether it is the headword with kana for some kanji, as 心うし is 心憂し."""
        if not self._kanji or not self._kanji < set(HAS_KANJI.findall(unit.lemma)):
            return False
        spelling, kana = unit.headword
        either_way = HAS_KANJI.sub(r"(?:\g<0>|[ぁ-ん]{1,4})", re.escape(spelling))
        return bool(self._in_kana.fullmatch(kana) and re.fullmatch(either_way, self.plain))

    def names(self, unit: Unit) -> bool:
        if (unit.lemma, unit.reading) in self._lexemes:
            return True
        if (unit.lemma, unit.pos) in self._proper_names and not HAS_KANJI.search(unit.form):
            return True
        if not self.may_start_with(unit):
            return False
        exact, sounds, older = names_of(unit)
        return (
            not exact.isdisjoint(self.spellings)
            or self._sounds[bool(unit.ctype)] in sounds
            or (self.plain in older and not self._is_modern_verb)
            or self._has_fewer_kanji_than(unit)
        )

    def spells(self, unit: Unit) -> bool:
        """Whether this is the text's way to write the unit, as 親王 is for 御子."""
        if unit.form not in self.spellings and unit.token.orth_base not in self.spellings:
            return False
        if unit.ctype:  # in kana, one word's ending is often another word
            is_base = unit.token.orth_base in self.spellings or "終止" in unit.token.cform
            return is_base and bool(self._kanji)
        return bool(self._kanji) or (len(self.plain) > 1 and not unit.pos.startswith("助"))

    def resembles(self, unit: Unit) -> bool:
        """Whether someone who found nothing under this name may have meant the unit."""
        if not self.spellings.isdisjoint((unit.form, unit.token.orth_base)):
            return True
        if not self.may_start_with(unit):
            return False
        is_older = self.plain in names_of(unit).older
        return is_older or historical.key(unit.headword.kana) == self._sounds[False]
