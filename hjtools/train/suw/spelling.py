"""The ways in which old texts spell a word."""

import re
from itertools import islice, product

from hjtools.grammar.kana import HAS_KANJI, ROWS, devoice

# Historical kana for modern ones, likeliest first. Scribes confused them, so several are kept.
_INITIAL = {"い": "い ゐ", "え": "え ゑ", "お": "お を", "じ": "じ ぢ", "ず": "ず づ"}
_MEDIAL = {
    "わ": "は わ",
    "い": "ひ い ゐ",
    "う": "ふ う",
    "え": "へ え ゑ",
    "お": "ほ を お",
    "じ": "じ ぢ",
    "ず": "づ ず",
    "っ": "つ",
    "ん": "ん む",
    "む": "む ん",
    "ゃ": "や",
    "ゅ": "ゆ",
    "ょ": "よ",
}
_SYLLABLE = re.compile(".[ゅょ]う|[おこごそぞとどのほぼもよろ]う|.")
_ROW_OF = {kana: row for row in reversed(ROWS.values()) for kana in row}


def _choices(syllable: str, initial: bool) -> list[str]:
    row = _ROW_OF.get(syllable[0])
    if len(syllable) == 1 or row is None:
        return (_INITIAL if initial else _MEDIAL).get(syllable, syllable).split()
    if syllable[1] == "ょ":
        return [row[1] + "やう", row[3] + "う", row[3] + "ふ", row[1] + "よう"]
    if syllable[1] == "ゅ":
        return [row[1] + "う", row[1] + "ゆう", row[1] + "ふ"]
    return [row[0] + "う", syllable, row[0] + "ふ", syllable[0] + "ふ"]


def historical_spellings(word: str) -> list[str]:
    """What a word in modern kana, with or without kanji, may have been; likeliest first."""
    choices = [_choices(match[0], not match.start()) for match in _SYLLABLE.finditer(word)]
    return ["".join(parts) for parts in islice(product(*choices), 32)]


def partly_voiced_spellings(word: str) -> list[str]:
    """With some of its voicing marks, but not all: こざる and ごさる for ござる."""
    plain = devoice(word)
    choices = (dict.fromkeys(kana) for kana in zip(word, plain, strict=True))
    return [
        spelling for spelling in map("".join, product(*choices)) if spelling not in (word, plain)
    ]


def repeat_mark_spellings(word: str) -> list[str]:
    """いよいよ as いよ〳〵 and いよ〱, 人々 as 人人, and so on."""
    match = re.search(r"(..+?)\1", devoice(word))
    if match and not HAS_KANJI.match(word[match.end() - 1]):
        before, after = word[: match.end(1)], word[match.end() :]
    elif "々" in word[1:]:
        before, _, after = word.partition("々")
        return [before + mark + after for mark in (before[-1:], "〳〵", "〱", "ゝ")]
    else:
        return []
    return [before + mark + after for mark in ("〳〵", "〳″〵", "〱")]
