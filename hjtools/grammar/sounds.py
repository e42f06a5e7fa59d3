"""Telling whether historical and modern kana spell the same sounds."""

import re

from hjtools.grammar.kana import ROWS, devoice, hiragana, katakana, modernise

_ROW_OF = {kana: row for row in reversed(ROWS.values()) for kana in row} | dict.fromkeys(
    "ぱぴぷぺぽ", "ぱぴぷぺぽ"
)
_LARGE = str.maketrans("ぁぃぅぇぉっゃゅょゎ", "あいうえおつやゆよわ")
_INITIAL = str.maketrans("ゐゑをぢづ", "いえおじず")


def _long_vowel(match: re.Match[str]) -> str:
    """あう is おう, いう is ゆう, and えう is よう, in any row."""
    kana = match[0][0]
    row = _ROW_OF.get(kana)
    if row is None or kana in (row[2], row[4]):
        return match[0]
    if kana == row[0]:
        return row[4].replace("を", "お") + "う"
    onset = "" if row == ROWS["ア"] else row[1].translate(_INITIAL)
    return onset + ("ゆう" if kana == row[1] else "よう")


def modern_reading(kana: str) -> str:
    """The katakana of one native morpheme in historical kana: かはづ is カワズ."""
    return katakana(kana[:1].translate(_INITIAL) + modernise(kana[1:]))


def sound(kana: str) -> str:
    """A key that a word has in either orthography: くわうてい and コウテイ share one."""
    text = hiragana(modern_reading(hiragana(kana).translate(_LARGE)))
    text = re.sub("くわ|ぐわ", lambda match: "か" if match[0] == "くわ" else "が", text)
    return re.sub(".う", _long_vowel, text)


def rough_sound(kana: str) -> str:
    """The same, without what has changed since the Nara period: voicing, and む for ん."""
    return sound(devoice(hiragana(sound(kana)))).replace("ん", "む")
