"""A sentence as CoNLL-U's rows, on which our TSV and JSON Lines rest too."""

from collections.abc import Sequence
from typing import NamedTuple

from hjtools.core.errors import DataError
from hjtools.core.labels import labels_of, with_labels
from hjtools.core.layers import ROOT, Labels
from hjtools.core.sentence import Sentence
from hjtools.core.token import Token
from hjtools.core.trees import word_in_cycle
from hjtools.io import misc
from hjtools.io.misc import BUNSETSU_HEAD, BUNSETSU_LABEL, BUNSETSU_ROLE, INFO, LUW_LABEL, LUW_POS

COLUMNS = ("form", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc")
_MARKS = ("B", "I", "")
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


def with_columns(
    sentence: Sentence, tokens: Sequence[Token], labels: Labels, lines: Sequence[int] = ()
) -> Sentence:
    """The sentence with these words and their layers. `lines` has each word's, for errors."""
    if labels.heads.count(None) < len(labels.heads):
        _check_heads(labels.heads, sentence.source, lines or [sentence.line] * len(tokens))
    return with_labels(sentence.replace(tokens=list(tokens)), labels)


def transposed(rows: Sequence[Row]) -> tuple[Sequence[Token], Labels]:
    tokens, *columns = zip(*rows, strict=True)
    return tokens, Labels._make(columns)


def with_rows(sentence: Sentence, rows: Sequence[Row], lines: Sequence[int] = ()) -> Sentence:
    return with_columns(sentence, *transposed(rows), lines)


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
