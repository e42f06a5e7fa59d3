"""CoNLL-U's MISC column: a word's items from a string, and back to it."""

import csv
import re
from bisect import insort
from collections.abc import Mapping, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import Any, NamedTuple

from hjtools.core.token import CACHE_SIZE, Token

BUNSETSU_LABEL = "BunsetuBILabel"  # sic: UD Japanese's spelling
BUNSETSU_HEAD = "BunsetuHead"
BUNSETSU_ROLE = "BunsetuPositionType"
LUW_LABEL = "LUWBILabel"
LUW_POS = "LUWPOS"
INFO = "UnidicInfo"

Items = dict[str, str | None]
"""Values as they are written. A flag, such as GiNZA's `NP_B`, has None."""

# The items that are a token's field, escaped and no more.
_TEXT_FIELDS = {
    "Alternatives": "alternatives",
    "CForm": "cform",
    "Goshu": "goshu",
    "Line": "line",
    "Page": "page",
    "Ruby": "ruby",
    "RubyBase": "ruby_base",
    "SpacesBefore": "space_before",
}
_texts_of = attrgetter(*_TEXT_FIELDS.values())
_CONFIDENCE = re.compile(r"0?\.[0-9]+|0|1(\.0*)?|[1-9](\.[0-9]+)?[eE]-[0-9]+")

_ESCAPES = {"\\": r"\\", "|": r"\p", " ": r"\s", "\t": r"\t", "\n": r"\n", "\r": r"\r"}
_UNESCAPES = {code: char for char, code in _ESCAPES.items()}
_UNSAFE = re.compile(r"[\\|\s\x00-\x1f\x7f-\x9f\u200b\ufeff]")
_ESCAPED = re.compile(r"\\(?:[\\pstnr]|u(?![dD][89a-fA-F])[0-9A-Fa-f]{4}|U000[0-9A-Fa-f]{5})")
_NOT_PLAIN_SLOT = re.compile(r'[,"\\|]')


def _code_point(char: str) -> str:
    return f"\\u{ord(char):04X}" if ord(char) <= 0xFFFF else f"\\U{ord(char):08X}"


def _escape_one(match: re.Match[str]) -> str:
    return _ESCAPES.get(match[0]) or _code_point(match[0])


def escape(value: str) -> str:
    """Make a value safe for MISC, with UD's escapes for `SpacesAfter`."""
    return value if value.isalnum() else _UNSAFE.sub(_escape_one, value)


def unescape(value: str) -> str:
    if "\\" not in value:
        return value
    return _ESCAPED.sub(lambda m: _UNESCAPES.get(m[0]) or chr(int(m[0][2:], 16)), value)


def split(misc: str) -> Items:
    items: Items = {}
    for item in misc.split("|") if misc != "_" else ():
        key, equals, value = item.partition("=")
        if key not in items:
            items[key] = value if equals else None
        else:  # another tool's, said twice
            items[item] = None
    return items


def join(items: Items, order: Sequence[str] = ()) -> str:
    """The items of `order` first, and the others where UD's alphabetical order puts them."""
    keys = [key for key in order if key in items]
    for key in items:
        if key not in order:
            insort(keys, key)
    return "|".join([key if items[key] is None else f"{key}={items[key]}" for key in keys]) or "_"


def update(misc: str, changes: Mapping[str, str]) -> str:
    """Set items, or remove those set to an empty string. Other items keep their order."""
    kept = {key: value for key, value in split(misc).items() if key not in changes}
    return join(kept | {key: value for key, value in changes.items() if value}, list(kept))


def quote(slot: str) -> str:
    """A CSV field."""
    return '"' + slot.replace('"', '""') + '"' if "," in slot or '"' in slot else slot


def as_slots(texts: Sequence[str]) -> Sequence[str]:
    """Texts as `UnidicInfo` holds them: CSV fields. As in GSDLUW, a plain space is not escaped."""
    whole = "".join(texts)
    if whole.isprintable() and not _NOT_PLAIN_SLOT.search(whole):
        return texts
    return [" ".join(map(escape, quote(text).split(" "))) for text in texts]


def join_slots(slots: Sequence[str]) -> str:
    return ",".join(as_slots(slots))


def split_slots(value: str) -> list[str]:
    """All ten slots of `UnidicInfo`."""
    value = unescape(value)
    slots = value.split(",")
    if '"' in value:
        csv.field_size_limit(max(len(value), csv.field_size_limit()))
        slots = next(csv.reader([value]))
    return slots if len(slots) == 10 else (slots + [""] * 10)[:10]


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
        return join_slots(self) if any(self) else ""


def own_slots(token: Token) -> tuple[str, ...]:
    """The eight slots of `UnidicInfo` that describe the word itself."""
    return (
        token.reading,
        token.lexeme,
        token.orth,
        token.orth_base,
        token.pron,
        token.pron_base,
        token.word_form,
        token.form_base,
    )


def items_of(token: Token) -> Items:
    """A token's items, but for `UnidicInfo`, which it shares with its LUW."""
    items: Items = dict(token.notes)
    for key, value in zip(_TEXT_FIELDS, _texts_of(token), strict=True):
        if value:
            items[key] = escape(value)
    if not token.space_after:
        items["SpaceAfter"] = "No"
    elif token.space_after != " ":
        items["SpacesAfter"] = escape(token.space_after)
    if token.source:
        items["Source"] = "".join(map(_code_point, token.source))  # or NFC would undo it
    if token.position is not None:
        items["Start"] = str(token.position)
    if token.confidence is not None:
        items["Confidence"] = str(token.confidence).removesuffix(".0")
    if token.is_unknown:
        items["Unknown"] = "Yes"
    return items


@lru_cache(CACHE_SIZE)
def token_of(
    columns: tuple[str, ...],
    slots: tuple[str, ...],
    items: tuple[tuple[str, str | None], ...],
    order: tuple[str, ...],
) -> Token:
    """From FORM to DEPS without the tree, the word's own slots, and the items of no layer.

    An item that is not ours, or whose value we do not understand, becomes a note.
    """
    fields: dict[str, Any] = {"space_after": " ", "order": order}
    notes = []
    for key, value in items:
        if value and key in _TEXT_FIELDS:
            fields[_TEXT_FIELDS[key]] = unescape(value)
        elif key == "SpaceAfter" and value == "No":
            fields["space_after"] = ""
        elif key == "Unknown" and value == "Yes":
            fields["is_unknown"] = True
        elif key == "SpacesAfter" and value not in (None, "", r"\s") and fields["space_after"]:
            fields["space_after"] = unescape(value or "")
        elif key == "Source" and value:
            fields["source"] = unescape(value)
        elif key == "Start" and value and value.isdecimal() and len(value) < 19:
            fields["position"] = int(value)
        elif key == "Confidence" and value and _CONFIDENCE.fullmatch(value):
            fields["confidence"] = float(value)
        else:
            notes.append((key, value))
    values: list[Any] = [*columns, fields.pop("cform", ""), fields.pop("goshu", ""), *slots]
    fields["notes"] = tuple(notes)
    return Token(*values, **fields)
