"""Kana tables."""

import re

KANJI = "\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003134f々"
HAS_KANJI = re.compile(f"[{KANJI}]")
PLAIN = "かきくけこさしすせそたちつてとはひふへほ"
VOICED = "がぎぐげござじずぜぞだぢづでどばびぶべぼ"
SEMI_VOICED = "ぱぴぷぺぽ"

# The five vowel grades of each row, in historical kana.
ROWS = {
    "ア": "あいうえお",
    "カ": "かきくけこ",
    "ガ": "がぎぐげご",
    "サ": "さしすせそ",
    "ザ": "ざじずぜぞ",
    "タ": "たちつてと",
    "ダ": "だぢづでど",
    "ナ": "なにぬねの",
    "ハ": "はひふへほ",
    "バ": "ばびぶべぼ",
    "マ": "まみむめも",
    "ヤ": "やいゆえよ",
    "ラ": "らりるれろ",
    "ワ": "わゐうゑを",
}

_TO_KATAKANA = {code: code + 0x60 for code in range(ord("ぁ"), ord("ゖ") + 1)}
_TO_HIRAGANA = {katakana: hiragana for hiragana, katakana in _TO_KATAKANA.items()}
_DEVOICE = str.maketrans(VOICED + SEMI_VOICED, PLAIN + PLAIN[-5:])
_VOICE = str.maketrans(PLAIN, VOICED)
_MODERNISE = str.maketrans("はひふへほゐゑをぢづ", "わいうえおいえおじず")


def katakana(text: str) -> str:
    return text.translate(_TO_KATAKANA)


def hiragana(text: str) -> str:
    return text.translate(_TO_HIRAGANA)


def devoice(text: str) -> str:
    return text.translate(_DEVOICE)


def voice(text: str) -> str:
    return text.translate(_VOICE)


def modernise(ending: str) -> str:
    """The modern kana for historical kana that do not begin a word: ひ is い."""
    return ending.translate(_MODERNISE)
