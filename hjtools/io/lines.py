"""All the rows of a sentence at once, to and from CoNLL-U's lines.

`rows` defines a row. This gives the same results several times as fast, for rows that are laid out
as ours and UD Japanese's are. A word recurs far more often than a word with its layers, so the
word's part of a line is looked up, and the layers' parts are cut out or put in.
"""

import re
from bisect import bisect
from collections.abc import Sequence
from functools import lru_cache
from itertools import count, islice
from typing import NamedTuple, cast

from hjtools.core.layers import Labels
from hjtools.core.sentence import Sentence
from hjtools.core.token import CACHE_SIZE, Token
from hjtools.io import misc
from hjtools.io.misc import BUNSETSU_HEAD, BUNSETSU_LABEL, BUNSETSU_ROLE, INFO, LUW_LABEL, LUW_POS
from hjtools.io.rows import Row, columns_of, filled_labels, read_head, read_row, rows_of, write_head

_LAYER_KEYS = (BUNSETSU_LABEL, LUW_LABEL, INFO)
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
def _token(tags: str, first: str, second: str, third: str, last: str) -> Token:
    """Raises ValueError unless sample layers, put where the real ones were, read as they should."""
    items = f"{first}{BUNSETSU_LABEL}=B|{second}{LUW_LABEL}=B|{LUW_POS}=p|{third}r,l{last}"
    row = read_row(f"{tags}\t_\t_\t{items}".split("\t"))
    expected = Row(row.token, bunsetsu="B", luw="B", luw_pos="p", luw_lemma="l", luw_reading="r")
    is_said_twice = any("=" in key for key, _ in row.token.notes)
    if row != expected or row.token.order or is_said_twice:
        raise ValueError("not laid out as ours")
    return row.token


_read_head = lru_cache(4096)(read_head)


@lru_cache(128)
def _ids(length: int) -> tuple[str, ...]:
    return tuple(map(str, range(1, length + 1)))


def read_lines(lines: Sequence[str]) -> tuple[Sequence[Token], Labels] | None:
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
