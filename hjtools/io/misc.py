"""The MISC column, which stays a raw string so that other tools' items survive."""

import csv
import re
from bisect import insort
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

# Words follow Zipf's law, so most per-word work is looked up. The bound keeps memory flat.
CACHE_SIZE = 1 << 16

_ESCAPES = {"\\": r"\\", "|": r"\p", " ": r"\s", "\t": r"\t", "\n": r"\n", "\r": r"\r"}
_UNESCAPES = {code: char for char, code in _ESCAPES.items()}
_UNSAFE = re.compile(r"[\\|\s\x00-\x1f\x7f-\x9f\u200b\ufeff]")
_ESCAPED = re.compile(r"\\(?:[\\pstnr]|u[0-9A-Fa-f]{4}|U000[0-9A-Fa-f]{5})")


def code_point(char: str) -> str:
    return f"\\u{ord(char):04X}" if ord(char) <= 0xFFFF else f"\\U{ord(char):08X}"


def escape(value: str) -> str:
    """Make a value safe for MISC, with UD's escapes for `SpacesAfter`."""
    return _UNSAFE.sub(lambda m: _ESCAPES.get(m[0]) or code_point(m[0]), value)


def unescape(value: str) -> str:
    if "\\" not in value:
        return value
    return _ESCAPED.sub(lambda m: _UNESCAPES.get(m[0]) or chr(int(m[0][2:], 16)), value)


def get(misc: str, key: str) -> str:
    """The raw value of an item, or an empty string."""
    return f"|{misc}".partition(f"|{key}=")[2].partition("|")[0]


def update(misc: str, changes: Mapping[str, str]) -> str:
    """Set items, or remove those set to an empty string.

    Other items keep their order. A new one goes where alphabetical order, which UD uses, puts it.
    """
    items = [] if misc == "_" else misc.split("|")
    for key, value in changes.items():
        prefix = key + "="
        if prefix in misc:
            items = [item for item in items if not item.startswith(prefix)]
        if value:
            insort(items, prefix + value)
    return "|".join(items) or "_"


class UnidicInfo(NamedTuple):
    """The ten slots of UD Japanese's `UnidicInfo` item."""

    reading: str = ""  # 語彙素読み
    lemma: str = ""  # 語彙素
    orth: str = ""  # 書字形出現形
    orth_base: str = ""  # 書字形
    pron: str = ""  # 発音形出現形
    pron_base: str = ""
    form: str = ""
    form_base: str = ""  # 語形
    luw_reading: str = ""
    luw_lemma: str = ""

    def __str__(self) -> str:
        text = ",".join(self)
        if text.count(",") >= len(self) or '"' in text:
            text = ",".join(map(quote, self))
        if not any(self):
            return ""
        return " ".join(map(escape, text.split(" "))) if _UNSAFE.search(text) else text


def quote(slot: str) -> str:
    """A CSV field."""
    return '"' + slot.replace('"', '""') + '"' if "," in slot or '"' in slot else slot


@lru_cache(CACHE_SIZE)
def unidic_info(misc: str) -> UnidicInfo:
    value = unescape(get(misc, "UnidicInfo"))
    slots = next(csv.reader([value])) if '"' in value else value.split(",")
    return UnidicInfo(*slots[: len(UnidicInfo._fields)])
