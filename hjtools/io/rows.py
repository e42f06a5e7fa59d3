"""A sentence as CoNLL-U's rows, on which our TSV and JSON Lines rest too."""

from bisect import bisect
from collections.abc import Sequence
from functools import lru_cache
from itertools import count
from typing import NamedTuple, cast

from hjtools.core.errors import DataError
from hjtools.core.labels import labels_of, with_labels
from hjtools.core.layers import ROOT, Labels, Tree
from hjtools.core.sentence import Sentence
from hjtools.core.token import CACHE_SIZE, Token
from hjtools.core.trees import word_in_cycle
from hjtools.io import misc
from hjtools.io.misc import BUNSETSU_HEAD, BUNSETSU_LABEL, BUNSETSU_ROLE, INFO, LUW_LABEL, LUW_POS

COLUMNS = ("form", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc")
_MARKS = ("B", "I", "")
_LAYER_KEYS = (BUNSETSU_LABEL, LUW_LABEL, INFO)
_NO_SLOTS = [""] * 10


class Row(NamedTuple):
    """A token, and its item of each field of `Labels`."""

    token: Token
    bunsetsu: str = ""
    role: str = ""
    bunsetsu_head: int | None = None
    luw: str = ""
    luw_pos: str = ""
    luw_lemma: str = ""
    luw_reading: str = ""
    head: int | None = None
    relation: str = ""


_BLANKS = tuple(Row._field_defaults.values())


def read_head(number: str, name: str = "HEAD") -> int | None:
    """Files count from 1, and give the root 0."""
    if number in ("_", ""):
        return None
    if not number.isdecimal() or len(number) > 9:
        raise ValueError(f"{name} {number[:20]} is not a number from 0 to the sentence's last")
    return int(number) - 1


def write_head(head: int | None) -> str:
    return "_" if head is None else str(head + 1)


def read_row(columns: Sequence[str]) -> Row:
    """From the nine columns after ID. Raises ValueError."""
    form, lemma, upos, xpos, feats, head, relation, deps, text = columns
    items = misc.split(text)
    keys = list(items)
    order = () if keys == sorted(keys) else tuple(keys)
    bunsetsu, luw = items.pop(BUNSETSU_LABEL, "") or "", items.pop(LUW_LABEL, "") or ""
    if bunsetsu not in _MARKS or luw not in _MARKS:
        name, mark = (LUW_LABEL, luw) if bunsetsu in _MARKS else (BUNSETSU_LABEL, bunsetsu)
        raise ValueError(f"{name} is B or I, not {mark!r}")
    role = items.pop(BUNSETSU_ROLE, "") or ""
    luw_pos = (items.get(LUW_POS) and items.pop(LUW_POS)) or ""  # UD-Modern has it empty
    bunsetsu_head = read_head(items.pop(BUNSETSU_HEAD, "") or "", BUNSETSU_HEAD)
    info = items.pop(INFO, "")
    *slots, luw_reading, luw_lemma = misc.split_slots(info) if info else _NO_SLOTS
    own_columns = form, lemma, upos, xpos, feats, deps
    return Row(
        misc.token_of(own_columns, tuple(slots), tuple(items.items()), order),
        bunsetsu,
        role,
        bunsetsu_head,
        luw,
        misc.unescape(luw_pos),
        luw_lemma,
        luw_reading,
        read_head(head),
        "" if relation == "_" else relation,
    )


def _check_heads(heads: Sequence[int | None], source: str, lines: Sequence[int]) -> None:
    known = [ROOT if head is None else head for head in heads]
    if max(known) >= len(known):
        message = f"HEAD {max(known) + 1} is not a word of this {len(known)}-word sentence"
        raise DataError(message, source, lines[known.index(max(known))])
    if (word := word_in_cycle(known)) is not None:
        raise DataError("the heads form a cycle", source, lines[word])


def with_rows(
    sentence: Sentence, rows: Sequence[Row], lines: Sequence[int] = (), tree: Tree | None = None
) -> Sentence:
    """The sentence with these words and their layers. `tree` stands for the rows' own arcs.

    `lines` has the line of each row, for errors.
    """
    tokens, *columns = zip(*rows, strict=True)
    labels = Labels._make([*columns[:-2], *tree] if tree else columns)
    if labels.heads.count(None) < len(rows):
        _check_heads(labels.heads, sentence.source, lines or [sentence.line] * len(rows))
    return with_labels(sentence.replace(tokens=list(tokens)), labels)


def filled_labels(sentence: Sentence) -> Labels:
    """`labels_of`, with an item for each word in every field."""
    length = len(sentence.tokens)
    pairs = zip(labels_of(sentence), _BLANKS, strict=True)
    return Labels._make([column or [blank] * length for column, blank in pairs])


def rows_of(sentence: Sentence) -> list[Row]:
    return list(map(Row._make, zip(sentence.tokens, *filled_labels(sentence), strict=True)))


def columns_of(row: Row) -> tuple[str, ...]:
    """The nine columns after ID."""
    token = row.token
    layers = {
        BUNSETSU_LABEL: row.bunsetsu,
        BUNSETSU_HEAD: "" if row.bunsetsu_head is None else write_head(row.bunsetsu_head),
        BUNSETSU_ROLE: row.role,
        LUW_LABEL: row.luw,
        LUW_POS: misc.escape(row.luw_pos),
        INFO: str(misc.UnidicInfo._make([*misc.own_slots(token), row.luw_reading, row.luw_lemma])),
    }
    items = misc.items_of(token) | {key: value for key, value in layers.items() if value}
    tags = token.form, token.lemma, token.upos, token.xpos, token.feats
    arc = write_head(row.head), row.relation or "_"
    return *tags, *arc, token.deps, misc.join(items, token.order)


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


def _items(**items: str) -> str:
    return "".join([f"{key}={value}|" for key, value in items.items() if value])


@lru_cache(4096)
def _bunsetsu_items(mark: str, head: int | None, role: str) -> str:
    number = "" if head is None else write_head(head)
    return _items(**{BUNSETSU_LABEL: mark, BUNSETSU_HEAD: number, BUNSETSU_ROLE: role})


@lru_cache(4096)
def _luw_items(mark: str, pos: str) -> str:
    return _items(**{LUW_LABEL: mark, LUW_POS: misc.escape(pos)})


@lru_cache(CACHE_SIZE)
def _luw_slots(reading: str, lemma: str) -> str:
    return misc.join_slots((reading, lemma))


@lru_cache(4096)
def _arc(head: int | None, relation: str) -> str:
    return f"{write_head(head)}\t{relation or '_'}"


@lru_cache(CACHE_SIZE)
def _bare_line(token: Token) -> str:
    return "\t".join(columns_of(Row(token)))


def lines_of(sentence: Sentence) -> list[str]:
    """Each word's ID and `columns_of`, between tabs. This is the quick way for a whole sentence."""
    if not sentence.has_layers:
        return [f"{n}\t{line}" for n, line in enumerate(map(_bare_line, sentence.tokens), 1)]
    templates = list(map(_template, sentence.tokens))
    if None in templates:
        numbered = enumerate(map(columns_of, rows_of(sentence)), 1)
        return ["\t".join((str(number), *columns)) for number, columns in numbered]
    labels = filled_labels(sentence)
    return [
        f"{number}{tags}{arc}{first}{bunsetsu}{second}{luw}{third}{slots}{rest}"
        for number, (tags, first, second, third, rest), arc, bunsetsu, luw, slots in zip(
            count(1),
            cast(list[_Template], templates),
            map(_arc, labels.heads, labels.relations),
            map(_bunsetsu_items, labels.bunsetsu, labels.bunsetsu_heads, labels.roles),
            map(_luw_items, labels.luw, labels.luw_pos),
            map(_luw_slots, labels.luw_reading, labels.luw_lemma),
        )
    ]
