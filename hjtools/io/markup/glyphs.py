"""The characters that Aozora Bunko has to describe, because Shift JIS lacks them."""

import re
import unicodedata

from hjtools.io.markup.passage import MISSING_GLYPH

_UNICODE = re.compile(r"U\+(10[0-9A-F]{4}|[0-9A-F]{4,5})(?![0-9A-Fの])")
# A number that の follows belongs to another character, of which this one has a part.
_JIS = re.compile(r"(水準 ?|区点番号|、)([12])-(\d\d?)-(\d\d?)(?![-\dの])")
_FIRST_KANJI_ROW = 14

_MARKS = {
    "`": ("グレーブアクセント", "\u0300", "aeiou"),
    "'": ("アキュートアクセント", "\u0301", "aeiouy"),
    "^": ("サーカムフレックスアクセント", "\u0302", "aeiou"),
    "~": ("チルド", "\u0303", "ano"),
    "_": ("マクロン", "\u0304", "aeiou"),
    ":": ("ダイエレシス", "\u0308", "aeiouy"),
    "&": ("上リング", "\u030a", "a"),
    ",": ("セディラ", "\u0327", "c"),
}
_ACCENTED = [
    (letter, sign, name, unicodedata.normalize("NFC", letter + mark))
    for sign, (name, mark, letters) in _MARKS.items()
    for letter in letters + letters.upper()
]
_BY_SPELLING = {letter + sign: accented for letter, sign, _, accented in _ACCENTED} | {
    "ae&": "æ",
    "AE&": "Æ",
    "oe&": "œ",
    "OE&": "Œ",
    "s&": "ß",
    "o/": "ø",
    "O/": "Ø",
    "!@": "¡",
    "?@": "¿",
}
_BY_NAME = {
    f"{name}付き{letter.upper()}{'小文字' if letter.islower() else ''}": accented
    for letter, _, name, accented in _ACCENTED
}
# The apostrophe of qu'on and the comma of "donc, " are no accents.
_SPELLING = re.compile(
    "(?!(?<=[Qq])[Uu]'|[Cc],(?![A-Za-z]))(?:" + "|".join(map(re.escape, _BY_SPELLING)) + ")"
)


def with_accents(latin: str) -> str:
    """Compose the accents that are spelled out, as in e'tude."""
    return _SPELLING.sub(lambda spelling: _BY_SPELLING[spelling[0]], latin)


def jis_character(plane: int, row: int, cell: int) -> str:
    """A character of JIS X 0213."""
    if not (1 <= row <= 94 and 1 <= cell <= 94):
        return MISSING_GLYPH
    code = (b"\x8f" if plane == 2 else b"") + bytes([0xA0 + row, 0xA0 + cell])
    try:
        return code.decode("euc_jis_2004")
    except UnicodeDecodeError:
        return MISSING_GLYPH


def described(description: str) -> str:
    """The character of a description such as 「てへん＋劣」、第3水準1-84-77."""
    if number := _UNICODE.search(description):
        character = chr(int(number[1], 16))
        is_text = unicodedata.category(character) not in ("Cc", "Cs", "Zl", "Zp")
        return character if is_text else MISSING_GLYPH
    if number := _JIS.search(description):
        plane, row, cell = map(int, number.groups()[1:])
        # A kanji's number comes with its level. Without one, this is a page, column and line.
        is_kanji = plane == 2 or row >= _FIRST_KANJI_ROW or "＋" in description
        if number[1] != "、" or not (is_kanji and description.startswith("「")):
            return jis_character(plane, row, cell)
    return _BY_NAME.get(description, MISSING_GLYPH)


def in_image(alt: str, is_after_q: bool) -> str:
    """The character that an image stands for in Aozora's XHTML, whose `alt` is ※(description)."""
    character = described(alt.removeprefix("※(").removesuffix(")"))
    return "u'" if is_after_q and character == "ú" else character  # its converter misreads qu'on
