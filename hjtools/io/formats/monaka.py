"""Monaka's JSON Lines: its training data has `labels`, and its output `luw` and `chunk`."""

import re
from typing import Any

from hjtools.grammar.entry import Entry
from hjtools.grammar.pos import join_xpos, split_xpos
from hjtools.io.formats.build import add_spacing
from hjtools.io.formats.cells import read_mark
from hjtools.io.formats.features import Features
from hjtools.io.misc import quote
from hjtools.io.rows import Row

_LISTS = ("tokens", "pos", "lemma", "features", "labels", "luw", "chunk")
_INSIDE = ("*", "I", "")  # in `luw`, for a word that starts none


def _cell(value: object) -> str:
    if isinstance(value, list):  # features
        return ",".join(quote(_cell(field)) for field in value)
    if not isinstance(value, str) or re.search("[\t\n\r\ud800-\udfff]", value):
        raise ValueError(f"{value!r:.40} is not text on one line, with no tab")
    return value


def _tag(tag: str) -> tuple[str, str, str]:
    """Monaka joins POS, type and form with underscores, or POS and type with a hyphen."""
    xpos, ctype, cform = [*tag.split("_"), "", ""][:3]
    pos, joined_ctype = split_xpos(xpos)
    return pos, ctype or joined_ctype, cform


def _row(word: dict[str, str], features: Features) -> Row:
    form = word["tokens"]
    if "features" in word:
        token = features.token(form, word["features"])
    else:
        entry = Entry(form, *_tag(word["pos"]), lemma=word.get("lemma") or form)
        token = entry.token(form).replace(lemma=word.get("lemma") or "_")
    bunsetsu = luw = tag = ""
    if "chunk" in word:
        bunsetsu = read_mark(word["chunk"], "chunk") or "I"
    if "luw" in word:
        luw = "I" if word["luw"] in _INSIDE else "B"
        tag = "" if word["luw"] in (*_INSIDE, "B") else word["luw"]
    elif label := word.get("labels"):
        if not re.match("[BI]{2}", label):
            raise ValueError(f"the label {label!r} does not start with two of B and I")
        bunsetsu, luw, tag = label[0], label[1], label[2:]
    return Row(token, bunsetsu=bunsetsu, luw=luw, luw_pos=join_xpos(*_tag(tag)[:2]))


def rows_of(record: dict[str, Any], features: Features) -> list[Row]:
    """Raises ValueError or KeyError."""
    keys = [key for key in _LISTS if record.get(key)]
    for key in keys:
        if not isinstance(record[key], list) or len(record[key]) != len(record["tokens"]):
            raise ValueError(f"{key} does not have an item for each of the tokens")
    rows: list[Row] = []
    space: Row | None = None
    for i, form in enumerate(record["tokens"]):
        row = _row({key: _cell(record[key][i]) for key in keys}, features)
        if not form.strip():
            add_spacing(rows, form)
            space = row
            continue
        if space and space.bunsetsu == "B":  # a unit that a space opens starts at the next word
            row = row._replace(bunsetsu="B")
        if space and space.luw == "B" and row.luw == "I":
            row = row._replace(luw="B", luw_pos=space.luw_pos)
        rows.append(row)
        space = None
    return rows
