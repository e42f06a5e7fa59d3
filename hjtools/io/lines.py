"""All the rows of a sentence at once, to and from CoNLL-U's lines.

`rows` defines a row. This gives the same results several times as fast, for rows that are laid out
as ours and UD Japanese's are. A word recurs far more often than a word with its layers, so the
word's part of a line is looked up, and the layers' parts are cut out or put in.
"""

import re
from bisect import bisect
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import islice, repeat
from operator import add
from typing import NamedTuple

from hjtools.core.labels import bunsetsu_labels
from hjtools.core.layers import Labels, Luw
from hjtools.core.sentence import NO_LABELS, Sentence
from hjtools.core.token import CACHE_SIZE, Token
from hjtools.io import misc
from hjtools.io.misc import BUNSETSU_HEAD, BUNSETSU_LABEL, BUNSETSU_ROLE, INFO, LUW_LABEL, LUW_POS
from hjtools.io.rows import Row, columns_of, read_head, read_row, rows_of, write_head

_LAYER_KEYS = (BUNSETSU_LABEL, LUW_LABEL, INFO)
_IDS = tuple(map(str, range(1, 500)))
_SAMPLE = Row(Token(""), bunsetsu="B", luw="B", luw_pos="p", luw_lemma="l", luw_reading="r")
_LINE = re.compile(
    rf"""
    ^([0-9]+) \t ([^\t]++ \t [^\t]++ \t [^\t]++ \t [^\t]++ \t [^\t]++)  # ID, and FORM to FEATS
    \t ([0-9]{{1,9}}|_) \t ([^\t]++) \t                                # HEAD and DEPREL
    ([^\t]++ \t (?: A [^|\n]*+ \| )*+)                     # DEPS, and the word's first items
    (?: {BUNSETSU_LABEL}=([BI]) \| )?+
    (?: {BUNSETSU_HEAD}=([0-9]{{1,9}}) \| )?+
    (?: {BUNSETSU_ROLE}=([A-Z_]++) \| )?+
    ((?: [C-K] [^|\n]*+ \| )*+)                            # more of the word's items
    (?: {LUW_LABEL}=([BI]) \| {LUW_POS}=([^|\\\t\n]++) \| )?+
    (.*,) ([^,|"\\\t\n]*+) , ([^,|"\\\t\n]*+)              # still more; LUW reading and lemma
    ((?: \| .* )?+) (?<!\s) $                              # the word's last items
    """,
    re.VERBOSE | re.MULTILINE,
)


@lru_cache(CACHE_SIZE)
def _bare_token(text: str) -> Token:
    """From a line without its ID. Raises ValueError unless it is a word with no layer."""
    columns = text.split("\t")
    if "" in columns or text[-1].isspace():
        raise ValueError("not laid out as ours")
    row = read_row(columns)
    if row != Row(row.token):
        raise ValueError("not a bare word")
    return row.token


@lru_cache(CACHE_SIZE)
def _token(tags: str, first: str, second: str, third: str, last: str) -> Token:
    """Raises ValueError unless sample layers, put where the real ones were, read as they should."""
    items = f"{first}{BUNSETSU_LABEL}=B|{second}{LUW_LABEL}=B|{LUW_POS}=p|{third}r,l{last}"
    row = read_row(f"{tags}\t_\t_\t{items}".split("\t"))
    token = row.token
    is_said_twice = token.notes and any("=" in key for key, _ in token.notes)
    if row[1:] != _SAMPLE[1:] or token.order or is_said_twice:
        raise ValueError("not laid out as ours")
    return token


_read_head = lru_cache(4096)(read_head)


def _ids(length: int) -> Sequence[str]:
    return _IDS[:length] if length <= len(_IDS) else tuple(map(str, range(1, length + 1)))


def read_bare_lines(lines: Sequence[str]) -> list[Token] | None:
    """None unless the lines are words 1, 2, 3 and so on, and have no layers."""
    if "BILabel=" in lines[0]:  # the usual case, told at less cost
        return None
    ids, _, texts = zip(*map(str.partition, lines, repeat("\t")), strict=True)
    try:
        return list(map(_bare_token, texts)) if ids == _ids(len(lines)) else None
    except ValueError:
        return None


def read_lines(
    lines: Sequence[str], needs_layers: bool = True
) -> tuple[Sequence[Token], Labels] | None:
    """None unless the lines are words 1, 2, 3 and so on, all laid out as ours."""
    found = _LINE.findall("\n".join(lines)) if _LINE.match(lines[0]) else []
    if len(found) != len(lines):
        return None
    columns = zip(*found, strict=True)
    ids, tags, heads, relations, first, bunsetsu, bunsetsu_heads, roles = islice(columns, 8)
    second, luw, pos, third, reading, lemma, last = columns
    if ids != _ids(len(lines)):
        return None
    try:
        tokens = list(map(_token, tags, first, second, third, last))
    except ValueError:
        return None
    if not needs_layers:
        return tokens, NO_LABELS
    if "_" in relations:
        relations = tuple("" if relation == "_" else relation for relation in relations)
    phrase_heads = list(map(_read_head, bunsetsu_heads)) if any(bunsetsu_heads) else ()
    word_heads = list(map(_read_head, heads))
    return tokens, Labels(
        bunsetsu, roles, phrase_heads, luw, pos, lemma, reading, word_heads, relations
    )


class _Template(NamedTuple):
    """A token's row, cut where the layers go. Every MISC item ends in `|`."""

    tags: str
    before_bunsetsu: str
    before_luw: str
    before_luw_slots: str
    rest: str


@lru_cache(CACHE_SIZE)
def _template(token: Token) -> _Template | None:
    """None for a token whose items are not laid out as ours are."""
    slots = misc.own_slots(token)
    if token.order or not any(slots):
        return None
    pieces = ["", "", "", ""]
    for key, value in sorted(misc.items_of(token).items()):
        if BUNSETSU_LABEL <= key <= BUNSETSU_ROLE or LUW_LABEL <= key <= LUW_POS:
            return None
        pieces[bisect(_LAYER_KEYS, key)] += f"{key}|" if value is None else f"{key}={value}|"
    return _Template(
        f"\t{token.form}\t{token.lemma}\t{token.upos}\t{token.xpos}\t{token.feats}\t",
        f"\t{token.deps}\t{pieces[0]}",
        pieces[1],
        f"{pieces[2]}{INFO}={misc.join_slots(slots)},",
        f"|{pieces[3]}"[:-1],
    )


def _items(items: dict[str, str]) -> str:
    return "".join([f"{key}={value}|" for key, value in items.items() if value])


@lru_cache(4096)
def _bunsetsu_items(mark: str, head: int | None, role: str) -> str:
    number = "" if head is None else write_head(head)
    return _items({BUNSETSU_LABEL: mark, BUNSETSU_HEAD: number, BUNSETSU_ROLE: role})


@lru_cache(4096)
def _luw_items(pos: str) -> tuple[str, ...]:
    """Those of an LUW's first word, and of its others."""
    return tuple(_items({LUW_LABEL: mark, LUW_POS: misc.escape(pos)}) for mark in "BI")


@lru_cache(4096)
def _arc(head: int | None, relation: str) -> str:
    return f"{write_head(head)}\t{relation or '_'}"


@lru_cache(CACHE_SIZE)
def _bare_line(token: Token) -> str:
    return "\t".join(("", *columns_of(Row(token))))


def _bunsetsu_pieces(sentence: Sentence) -> Iterable[str]:
    if not sentence.phrasing.spans:
        return repeat("")
    marks, roles, heads = bunsetsu_labels(sentence)
    return map(_bunsetsu_items, marks, heads or repeat(None), roles or repeat(""))


def _luw_pieces(luws: Sequence[Luw], length: int) -> tuple[list[str], list[str]]:
    """Each word's LUW items, and the last two slots of its `UnidicInfo`."""
    items, slots = [""] * length, [","] * length
    readings = misc.as_slots([luw.reading for luw in luws])
    lemmas = misc.as_slots([luw.lemma for luw in luws])
    for (start, end, _, pos, _, _), reading, lemma in zip(luws, readings, lemmas, strict=True):
        items[start], inside = _luw_items(pos)
        slots[start] = f"{reading},{lemma}"
        if end - start > 1:  # few are, and an empty loop is not free
            for word in range(start + 1, end):
                items[word], slots[word] = inside, slots[start]
    return items, slots


def lines_of(sentence: Sentence) -> list[str]:
    """Each word's ID and `columns_of`, between tabs. This is the quick way for a whole sentence."""
    ids = _ids(len(sentence.tokens))
    if not sentence.has_layers:
        return list(map(add, ids, map(_bare_line, sentence.tokens)))
    templates = list(filter(None, map(_template, sentence.tokens)))
    if len(templates) < len(ids) or any(sentence.partial):
        rows = zip(ids, map(columns_of, rows_of(sentence)), strict=True)
        return ["\t".join((number, *columns)) for number, columns in rows]
    tags, before_bunsetsu, before_luw, before_luw_slots, rest = zip(*templates, strict=True)
    luw_items, luw_slots = _luw_pieces(sentence.luws, len(ids))
    pieces = zip(
        ids,
        tags,
        map(_arc, *sentence.tree) if sentence.tree else repeat(_arc(None, "")),
        before_bunsetsu,
        _bunsetsu_pieces(sentence),
        before_luw,
        luw_items,
        before_luw_slots,
        luw_slots,
        rest,
        strict=False,
    )
    return list(map("".join, pieces))
