"""Whether kana in brackets read the kanji before them, or are a title or a remark."""

import re
from itertools import islice

from hjtools.grammar import kana, unidic

_RUBY = re.compile(f"(?<![{kana.KANJI}])([{kana.KANJI}]{{1,12}}+)《([ぁ-ヿ]+)》(?=([ぁ-ゖ]{{,3}}))")
_MARKED_RUBY = re.compile("｜[^｜《》。、\\s]{1,30}《[ぁ-ヿ]+》")
_MOST_TRIED = 8  # in one line
_ANALYSES = 20
_KANA_FIELD = 17  # in unidic-lite
_LARGE = str.maketrans("ぁぃぅぇぉっゃゅょゎむ", "あいうえおつやゆよわん")
# What the old spellings write otherwise: くわ for か, and the long vowels of かう, けう and きう.
_OLD_SPELLINGS = [
    (re.compile("くわ"), "か"),
    (re.compile("[やゆよ](?=う)"), ""),
    *((re.compile(f"[{row}]う"), f"{row[0]}う") for row in kana.ROWS.values()),
]


def _sound(reading: str) -> str:
    """A reading without the differences between old and new kana."""
    sound = kana.modernise(kana.devoice(kana.hiragana(reading)).translate(_LARGE))
    for spelling, replacement in _OLD_SPELLINGS:
        sound = spelling.sub(replacement, sound)
    return kana.devoice(sound)


def _is_known(kanji: str, reading: str, okurigana: str) -> bool:
    """Whether the dictionary can read the kanji so, alone or with the kana after them."""
    for ending in {"", okurigana}:
        for words in unidic.tagger().nbestToNodeList(kanji + ending, _ANALYSES):
            known = "".join(
                word.surface if word.is_unk else word.feature[_KANA_FIELD] for word in words
            )
            if _sound(known) == _sound(reading + ending):
                return True
    return False


def has_ruby(line: str) -> bool:
    """Whether a line has ruby beyond doubt: 映画《おくりびと》 looks the same, and is a title."""
    if "《" not in line:
        return False
    candidates = islice(_RUBY.finditer(line), _MOST_TRIED)
    return bool(_MARKED_RUBY.search(line)) or any(_is_known(*c.groups()) for c in candidates)
