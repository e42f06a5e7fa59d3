"""What MeCab makes of words that the lexicon lacks."""

import re

from hjtools.grammar.entry import Entry
from hjtools.grammar.kana import KANJI

NOUN, NAME, PLACE = "名詞-普通名詞-一般", "名詞-固有名詞-人名-一般", "名詞-固有名詞-地名-一般"
LONGEST_KANJI = 2
KATAKANA_RUN = re.compile("[ァ-ヺー]+")
_SHORT_KANJI_RUN = re.compile(f"[{KANJI}]{{1,{LONGEST_KANJI}}}")

# The first items of every lexicon: the edge of a sentence, then unknown words by example.
_GUESSED_POS = (NOUN, NAME, PLACE)
SPECIAL = (
    Entry("", "BOS/EOS"),
    *(Entry("漢字", pos, goshu="漢" if pos == NOUN else "固") for pos in _GUESSED_POS),
    *(Entry("カナ", pos, goshu="外" if pos == NOUN else "固") for pos in _GUESSED_POS),
)
KANJI_WORDS, KATAKANA_WORDS = range(1, 4), range(4, 7)

# Category, whether unknown words compete with known ones, whether a run is one word, longest word.
CHAR_DEF = f"""\
DEFAULT 0 0 1
SPACE 0 1 0
KANJI 1 0 {LONGEST_KANJI}
HIRAGANA 0 0 1
KATAKANA 1 1 0
ALPHA 1 1 0
NUMERIC 1 1 0
0x0020 SPACE
0x0030..0x0039 NUMERIC
0xFF10..0xFF19 NUMERIC
0x0041..0x005A ALPHA
0x0061..0x007A ALPHA
0x00C0..0x024F ALPHA
0xFF21..0xFF3A ALPHA
0xFF41..0xFF5A ALPHA
0x3041..0x3096 HIRAGANA
0x30A1..0x30FA KATAKANA
0x30FC KATAKANA
0x0000 KANJI # as which MeCab reads the rare kanji beyond 0xFFFF
0x3005 KANJI
0x3400..0x4DBF KANJI
0x4E00..0x9FFF KANJI
0xF900..0xFAFF KANJI
"""
UNTRAINED_POS = {
    "DEFAULT": "補助記号-一般",
    "SPACE": "補助記号-一般",
    "HIRAGANA": NOUN,
    "ALPHA": NOUN,
    "NUMERIC": "名詞-数詞",
}


def stand_in(entry: Entry) -> int | None:
    """The unknown word that MeCab could offer in the place of an entry."""
    if _SHORT_KANJI_RUN.fullmatch(entry.orth):
        words = KANJI_WORDS
    elif KATAKANA_RUN.fullmatch(entry.orth):
        words = KATAKANA_WORDS
    else:
        return None
    for item, kind in zip(words, ("普通名詞", "人名", "地名"), strict=True):
        if kind in entry.pos:
            return item
    return None
