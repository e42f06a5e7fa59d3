"""From a label for each word to LUWs and bunsetsu."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from hjtools.analysers.chunk.labels import INSIDE, NEW_LUW
from hjtools.core.labels import roles_of
from hjtools.core.layers import Phrasing, Span, spans
from hjtools.core.token import SYMBOL_POS, Token
from hjtools.grammar.luw import content_head
from hjtools.grammar.pos import FUNCTION_POS

_NOT_CONTENT = FUNCTION_POS + SYMBOL_POS


def _luw_starts(labels: Sequence[int], tags: int) -> list[int]:
    inside = INSIDE * tags
    return [word for word, label in enumerate(labels) if label < inside]


def luw_spans(labels: Sequence[int], tags: int) -> list[Span]:
    return spans(_luw_starts(labels, tags), len(labels))


class Chunks(NamedTuple):
    luws: Sequence[tuple[int, int]]
    """The start and end of each. They are many, and plain tuples are quicker to make than spans."""
    luw_pos: list[str]
    bunsetsu: list[Span]

    @classmethod
    def of(cls, labels: Sequence[int], inventory: Sequence[str]) -> "Chunks":
        tags = len(inventory)
        starts, new_luw = _luw_starts(labels, tags), NEW_LUW * tags
        bunsetsu = [start for start in starts if labels[start] < new_luw]
        pos = [inventory[labels[start] % tags] for start in starts]
        return cls(list(pairwise([*starts, len(labels)])), pos, spans(bunsetsu, len(labels)))


def semantic_heads(words: Sequence[Token], chunks: Chunks) -> list[int]:
    """The head word of each bunsetsu, by parts of speech alone."""
    heads = {start: start for start, _ in chunks.bunsetsu}
    bunsetsu = 0
    for (start, end), pos in zip(chunks.luws, chunks.luw_pos, strict=True):
        if start in heads:
            bunsetsu = start
        if not pos.startswith(_NOT_CONTENT):
            heads[bunsetsu] = start if end - start == 1 else content_head(words, start, end)
    return list(heads.values())


def phrasing_of(words: Sequence[Token], chunks: Chunks) -> Phrasing:
    tops = semantic_heads(words, chunks)
    return Phrasing(chunks.bunsetsu, roles_of(words, chunks.bunsetsu, tops, tops[-1]))
