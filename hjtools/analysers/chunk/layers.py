"""From a label for each word to LUWs and bunsetsu."""

from collections.abc import Sequence
from typing import NamedTuple

from hjtools.analysers.chunk.labels import INSIDE, NEW_LUW
from hjtools.core.labels import roles_of
from hjtools.core.layers import Phrasing, Span, spans
from hjtools.core.token import SYMBOL_POS, Token
from hjtools.grammar.luw import content_head
from hjtools.grammar.pos import FUNCTION_POS

_NOT_CONTENT = FUNCTION_POS + SYMBOL_POS


def luw_spans(labels: Sequence[int], tags: int) -> list[Span]:
    inside = INSIDE * tags
    return spans([word for word, label in enumerate(labels) if label < inside], len(labels))


class Chunks(NamedTuple):
    luws: list[Span]
    luw_pos: list[str]
    bunsetsu: list[Span]

    @classmethod
    def of(cls, labels: Sequence[int], inventory: Sequence[str]) -> "Chunks":
        tags = len(inventory)
        luws, new_luw = luw_spans(labels, tags), NEW_LUW * tags
        bunsetsu = [word for word, label in enumerate(labels) if label < new_luw]
        pos = [inventory[labels[luw.start] % tags] for luw in luws]
        return cls(luws, pos, spans(bunsetsu, len(labels)))


def semantic_heads(words: Sequence[Token], chunks: Chunks) -> list[int]:
    """The head word of each bunsetsu, by parts of speech alone."""
    heads = {start: start for start, _ in chunks.bunsetsu}
    bunsetsu = 0
    for luw, pos in zip(chunks.luws, chunks.luw_pos, strict=True):
        start, end = luw
        if start in heads:
            bunsetsu = start
        if not pos.startswith(_NOT_CONTENT):
            heads[bunsetsu] = start if end - start == 1 else content_head(words, luw)
    return list(heads.values())


def phrasing_of(words: Sequence[Token], chunks: Chunks) -> Phrasing:
    tops = semantic_heads(words, chunks)
    return Phrasing(chunks.bunsetsu, roles_of(words, chunks.bunsetsu, tops, tops[-1]))
