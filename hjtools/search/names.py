"""The names under which a word is found: its lemma, its classical headword and its reading."""

from functools import lru_cache
from typing import NamedTuple

from hjtools.core.token import CACHE_SIZE, Token
from hjtools.grammar import historical, unidic
from hjtools.grammar.headword import headword, parts
from hjtools.grammar.kana import HAS_KANJI, hiragana
from hjtools.grammar.lookup import characters, standard_spelling
from hjtools.grammar.pos import join_xpos, split_xpos
from hjtools.search.units import Unit

_RA_IRREGULAR = {("有る", "アル"), ("居る", "オル"), ("侍る", "ハベル")}


class Names(NamedTuple):
    exact: frozenset[str]
    sounds: frozenset[str]
    """Keys for headwords whose historical kana may be other than we give them."""


def _sound(name: str, is_inflecting: bool) -> str:
    """An ending keeps its kana: 給ふ is a name of 給える, but 給う is another word's."""
    return historical.key(name[:-1]) + name[-1:] if is_inflecting else historical.key(name)


def _classical_type(lemma: str, reading: str, ctype: str) -> str:
    """A 五段 verb is the same word as its 四段 ancestor, and many forms could be either."""
    if not ctype.startswith("五段"):
        return ctype
    if (lemma, reading) in _RA_IRREGULAR:
        return "文語ラ行変格"
    return ctype.replace("五段", "文語四段").replace("ワア", "ハ")


@lru_cache(CACHE_SIZE)
def _names(lemma: str, reading: str, xpos: str) -> Names:
    pos, ctype = split_xpos(xpos)
    if not reading and HAS_KANJI.search(lemma):  # other tools' files may have none
        reading = unidic.reading_of(lemma, pos)
    ctype = _classical_type(lemma, reading, ctype)
    spelling, kana = headword(Token(lemma, lemma, xpos=join_xpos(pos, ctype), reading=reading))
    stem, endings = parts(lemma, reading, ctype)
    exact = {lemma, reading, hiragana(reading), spelling, kana}
    if endings and stem.pron:  # as やんごとなし is, besides やむごとなし
        exact.add(stem.pron + endings["終止形-一般"])
    doubtful = [spelling] if HAS_KANJI.search(spelling) else []
    if kana and not historical.attested().of(stem.orth, stem.pron).is_certain:
        doubtful.append(kana)
    return Names(frozenset(exact - {""}), frozenset(_sound(n, bool(ctype)) for n in doubtful))


def names_of(unit: Unit) -> Names:
    word = unit.words[0]
    names = _names(unit.lemma, unit.reading, unit.token.xpos)
    more = [word.lexeme] if word.lexeme != unit.lemma else []
    if word is not unit.token:  # an LUW has the names that its words give it, too
        more = list(unit.headword)
        if len(unit.words) == 1:
            more += _names(word.lemma, word.reading, word.xpos).exact
    return names._replace(exact=names.exact.union(filter(None, more))) if any(more) else names


class Name:
    """A word as someone types it."""

    def __init__(self, text: str) -> None:
        self.text = text
        plain = standard_spelling(characters(text)[0])
        self.spellings = {text, plain}
        self._sounds = {False: _sound(plain, False), True: _sound(plain, True)}
        # 逢ふ and 云ふ are nobody's headwords. They are ways to write 会う and 言う.
        entries = unidic.entries(plain) if HAS_KANJI.search(plain) else []
        is_name = any(
            plain in _names(e.lemma, e.reading, e.token(plain).xpos).exact for e in entries
        )
        self._lexemes = {
            (e.lemma, e.reading) for e in entries if not is_name and "固有名詞" not in e.pos
        }
        self._kanji = set(HAS_KANJI.findall(plain + text))

    def names(self, unit: Unit) -> bool:
        if (unit.lemma, unit.reading) in self._lexemes:
            return True
        if self._kanji and self._kanji.isdisjoint(unit.lemma + unit.form + unit.words[0].lexeme):
            return False  # most words, and much quicker than finding their names
        exact, sounds = names_of(unit)
        return not exact.isdisjoint(self.spellings) or self._sounds[bool(unit.ctype)] in sounds

    def resembles(self, unit: Unit) -> bool:
        """Whether someone who found nothing under this name may have meant the unit."""
        if not self.spellings.isdisjoint((unit.form, unit.token.orth_base)):
            return True
        if self._kanji:
            return bool(unit.ctype and self.text[1:]) and unit.lemma.startswith(self.text[:-1])
        return historical.key(unit.headword.kana) == self._sounds[False]
