"""The UniDic lexemes that we know, found by how they sound."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import unidic_lite

from hjtools.analysers.suw import mecab
from hjtools.grammar.conjugation import TERMINAL, lemma_ending, paradigm
from hjtools.grammar.entry import Entry
from hjtools.grammar.kana import KANJI, hiragana, katakana, modernise
from hjtools.grammar.layout import UNIDIC_LITE, split
from hjtools.grammar.lookup import standard_spelling
from hjtools.grammar.sounds import rough_sound

CONTINUATIVE = "連用形-一般"
NOUN = "名詞-普通名詞-一般"
_CONTENT = ("名詞", "代名詞", "形状詞", "副詞", "動詞", "形容詞", "感動詞", "接続詞", "連体詞")
_FAMILIES = {
    "四段": "四段",
    "五段": "四段",
    "上一段": "上",
    "上二段": "上",
    "下一段": "下",
    "下二段": "下",
    "形容詞": "形容詞",
}
_NOT_KANJI = re.compile(f"[^{KANJI}]")
_UNCOSTED = 20_000


def kanji_of(text: str) -> str:
    return _NOT_KANJI.sub("", standard_spelling(text))


@dataclass
class Known:
    entry: Entry
    spellings: set[str] = field(default_factory=set)
    """The kanji of each spelling."""
    ctypes: set[str] = field(default_factory=set)
    count: int = 0
    """Occurrences in old text."""
    cost: int = _UNCOSTED
    """Its lowest cost in the modern dictionary."""


def modern_entries(prefixes: tuple[str, ...] = _CONTENT) -> Iterator[tuple[Entry, str, int]]:
    """Each entry of the modern UniDic without sequential voicing, with its kana and cost."""
    for token in mecab.tokens(Path(unidic_lite.DICDIR, "sys.dic"), prefixes):
        fields = split(token.features)
        if fields[14] in ("*", "基本形") and fields[16] in ("*", "基本形"):
            yield UNIDIC_LITE.entry(fields[8], token.features), fields[17], token.cost


def ending(entry: Entry, cform: str = CONTINUATIVE) -> str:
    return dict(paradigm(entry.ctype, entry.reading)).get(cform, "")


def coin(reading: str, pos: str, ctype: str = "") -> Entry:
    """The lexeme of a word that UniDic lacks, from its modern reading (of the 連用形, if any)."""
    if "形容詞" in ctype:
        pos, reading = "形容詞-一般", reading[:-1] + "イ"
    elif "二段" in ctype or "一段" in ctype:
        reading += "ル"
    elif ctype:
        terminal = ending(Entry("", pos, ctype), TERMINAL)
        reading = reading[:-1] + katakana(modernise(terminal)) + ("ル" if "サ行変" in ctype else "")
    if "固有" in pos:
        return Entry("", pos, reading=reading, lemma=reading, goshu="固")
    return Entry("", pos, ctype, reading=reading, lemma=hiragana(reading), goshu="和")


def _key(kana: str, ctype: str) -> tuple[str, str]:
    """A word that conjugates is filed under its 連用形, which sounds the same in every period."""
    kind = ctype.removeprefix("文語").partition("-")[0]
    return rough_sound(kana), _FAMILIES.get(kind, kind)


def _identity(entry: Entry) -> tuple[str, str, str, str]:
    pos = entry.pos if "固有" in entry.pos else entry.pos.partition("-")[0]
    return entry.reading, entry.lemma, pos, _key("", entry.ctype)[1]


class Lexemes:
    def __init__(self, old: Counter[Entry], modern: Iterable[tuple[Entry, str, int]]) -> None:
        """`old` has the words of old text; their POS wins where the `modern` one differs."""
        self._known: dict[tuple[str, str, str, str], Known] = {}
        self._by_sound: dict[tuple[str, str], list[Known]] = defaultdict(list)
        for entry, count in old.most_common():
            if entry.pos.startswith(_CONTENT) and entry.reading:
                size = len(entry.reading) - len(lemma_ending(entry.ctype, entry.reading))
                self._add(entry, entry.reading[:size] + ending(entry)).count += count
                if not entry.ctype and not kanji_of(entry.orth):
                    self._add(entry, entry.orth)
        for entry, kana, cost in modern:
            is_potential = entry.ctype.startswith("下一段") and entry.form_base != entry.reading
            if entry.cform in ("", CONTINUATIVE) and entry.goshu != "外" and not is_potential:
                known = self._add(entry, kana)
                known.cost = min(known.cost, cost)

    def _add(self, entry: Entry, kana: str) -> Known:
        key = _key(kana, entry.ctype)
        lexeme = Entry("", entry.pos, entry.ctype, "", entry.reading, entry.lemma, "", entry.goshu)
        known = self._known.setdefault(_identity(entry), Known(lexeme))
        known.spellings |= {kanji_of(entry.orth), kanji_of(entry.lemma)} - {""}
        known.ctypes.add(entry.ctype)
        if not any(other is known for other in self._by_sound[key]):
            self._by_sound[key].append(known)
        return known

    def find(self, kana: str, ctype: str = "") -> list[Known]:
        """Homophones, likeliest first. `kana` is the 連用形 if there is a `ctype`."""
        found = self._by_sound.get(_key(hiragana(kana), ctype), [])
        return sorted(found, key=lambda known: (-known.count, known.cost))

    def count(self, lexeme: Entry) -> int:
        known = self._known.get(_identity(lexeme))
        return known.count if known else 0

    def spellings(self, lexeme: Entry) -> set[str]:
        known = self._known.get(_identity(lexeme))
        return known.spellings if known else {kanji_of(lexeme.lemma)} - {""}

    @cached_property
    def _by_kanji(self) -> dict[str, list[Entry]]:
        index = defaultdict(list)
        for known in self._known.values():
            for kanji in known.spellings:
                index[kanji].append(known.entry)
        return index

    def spelled(self, kanji: str) -> list[Entry]:
        """The lexemes that have a spelling with just these kanji."""
        return self._by_kanji.get(kanji, [])
