"""Conjugation, classical and modern, with UniDic's names for types and forms."""

from functools import cache
from typing import NamedTuple

from hjtools.grammar.entry import Entry
from hjtools.grammar.kana import HAS_KANJI, ROWS, hiragana, katakana, modernise

TERMINAL = "終止形-一般"
_MAIN_FORMS = ("未然形-一般", "連用形-一般", TERMINAL, "連体形-一般", "已然形-一般", "命令形")

# Endings of the main forms; a, i, u, e and o stand for the kana of the type's row.
_VERBS = {
    "文語四段": "a i u u e e",
    "文語上一段": "i i iる iる iれ iよ",
    "文語上二段": "i i u uる uれ iよ",
    "文語下一段": "e e eる eる eれ eよ",
    "文語下二段": "e e u uる uれ eよ",
    "文語カ行変格": "o i u uる uれ oよ",
    "文語サ行変格": "e i u uる uれ eよ",
    "文語ナ行変格": "a i u uる uれ e",
    "文語ラ行変格": "a i i u e e",
    "五段": "a i u u e e",
    "上一段": "i i iる iる iれ iろ",
    "下一段": "e e eる eる eれ eろ",
    "サ行変格": "i i uる uる uれ eよ",
}
_SOUND_CHANGES = {
    "文語四段-カ行": [("連用形-イ音便", "い")],
    "文語四段-ガ行": [("連用形-イ音便", "い")],
    "文語四段-サ行": [("連用形-イ音便", "い")],
    "文語四段-ハ行": [("連用形-ウ音便", "う"), ("連用形-促音便", "つ")],
    "文語四段-バ行": [("連用形-撥音便", "ん"), ("連用形-ウ音便", "う")],
    "文語四段-マ行": [("連用形-撥音便", "ん"), ("連用形-ウ音便", "う")],
    "文語四段-タ行": [("連用形-促音便", "つ")],
    "文語四段-ラ行": [("連用形-促音便", "つ")],
    "文語ラ行変格": [("連体形-撥音便", "ん")],
    **{f"五段-{row}行": [("連用形-イ音便", "い")] for row in "カガ"},
    **{f"五段-{row}行": [("連用形-撥音便", "ん")] for row in "ナバマ"},
    **{
        f"五段-{row}行": [("連用形-促音便", "っ"), ("連用形-促音便", "つ")]
        for row in ("タ", "ラ", "ワア")
    },
}
_MODERN_ADJECTIVE = {
    "語幹-一般": "",
    "連用形-一般": "く",
    "連用形-促音便": "かっ",
    TERMINAL: "い",
    "連体形-一般": "い",
    "仮定形-一般": "けれ",
}
Forms = tuple[tuple[str, str], ...]
"""Conjugation forms, each with its ending."""
_ADJECTIVE = {
    "語幹-一般": "",
    "連用形-一般": "く",
    "連用形-ウ音便": "う",
    "連体形-一般": "き",
    "已然形-一般": "けれ",
    "未然形-補助": "から",
    "連用形-補助": "かり",
    "連体形-補助": "かる",
    "連体形-撥音便": "か",
    "命令形": "かれ",
}


def _row(ctype: str, lemma_reading: str) -> str:
    if ctype == "五段-ワア行":
        return "わいうえお"
    if ctype.endswith("サ行変格") and lemma_reading.endswith(("ズル", "ジル", "ズ")):
        return ROWS["ザ"]
    return ROWS.get(ctype.partition("行")[0][-1:], "")


@cache
def _paradigm(ctype: str, row: str) -> Forms:
    if ctype == "形容詞":
        return tuple(_MODERN_ADJECTIVE.items())
    if ctype.startswith("文語形容詞"):
        # The し of a シク adjective belongs to its stem.
        return (*_ADJECTIVE.items(), (TERMINAL, "" if ctype.endswith("シク") else "し"))
    pattern = _VERBS.get(ctype.partition("-")[0])
    if not pattern or not row:
        return ()
    names = [
        name if ctype.startswith("文語") else name.replace("已然", "仮定") for name in _MAIN_FORMS
    ]
    endings = pattern.translate(str.maketrans("aiueo", row)).split()
    return (*zip(names, endings, strict=True), *_SOUND_CHANGES.get(ctype, ()))


def paradigm(ctype: str, lemma_reading: str) -> Forms:
    """The forms of a regular type, a classical one in historical kana; empty for other types."""
    return _paradigm(ctype, _row(ctype, lemma_reading))


def lemma_ending(ctype: str, lemma_reading: str) -> str:
    """The hiragana at the end of a lemma, which is a modern form, that follow its stem.

    アゲル as 文語下二段-ガ行 has げる. The result is empty if the lemma does not fit the type.
    """
    reading = hiragana(lemma_reading)
    if "形容詞" in ctype:
        candidates = ["い"] if ctype.endswith("シク") else ["い", "し"]
    else:
        row = _row(ctype, lemma_reading)
        candidates = [row[1] + "る", row[3] + "る", row[2] + "る", row[2], row[1]] if row else []
        candidates += [modernise(ending) for ending in candidates]
    return next((ending for ending in candidates if reading.endswith(ending)), "")


class Stem(NamedTuple):
    """One spelling of a word without its ending."""

    orth: str
    pron: str
    hides_kana: bool = False
    """The kanji also stands for the first kana of the ending, as in 見(み)る."""

    def spell(self, ending: str) -> str:
        return self.orth + (ending[1:] if self.hides_kana else ending)

    def pronounce(self, ending: str) -> str:
        if self.orth and not self.pron and not self.hides_kana:
            return ""
        if ending == "う" and self.pron:  # ウ音便: タカ+ウ is タコー, イミジ+ウ is イミジュー
            last = hiragana(self.pron[-1])
            for row in ROWS.values():
                if last in row[:2]:
                    vowel = modernise(row[4]) if last == row[0] else last + "ゅ"
                    return self.pron[:-1] + katakana(vowel) + "ー"
        return self.pron + katakana(modernise(ending) if self.pron else ending)


def stem_of(orth: str, pron: str, ending: str) -> Stem | None:
    """Take an ending off a word; None if the word does not have it."""
    pron = pron[: max(len(pron) - len(ending), 0)]
    if orth.endswith(ending):
        return Stem(orth[: len(orth) - len(ending)], pron)
    kept = orth[: len(orth) - len(ending) + 1]
    if orth.endswith(ending[1:]) and HAS_KANJI.match(kept[-1:]):
        return Stem(kept, pron, hides_kana=True)
    return None


def conjugate(entry: Entry, stem: Stem, extra: Forms = ()) -> list[Entry]:
    """Every form of a word in one spelling. A word that does not conjugate has one."""
    forms = paradigm(entry.ctype, entry.reading)
    if not forms:
        return [entry._replace(orth=stem.orth, pron=stem.pron)]
    entry = entry._replace(orth_base=stem.spell(dict(forms)[TERMINAL]))
    return [
        entry._replace(orth=orth, cform=cform, pron=stem.pronounce(ending))
        for cform, ending in (*forms, *extra)
        # A sound change is known only from its kana.
        if (orth := stem.spell(ending)) and not (stem.hides_kana and "音便" in cform)
    ]
