"""Writing LUWs and bunsetsu into the MISC of their words."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from hjtools.analysers.chunk.labels import INSIDE, NEW_BUNSETSU
from hjtools.analysers.chunk.lemma import lemma_and_reading
from hjtools.core.sentence import (
    BUNSETSU_HEAD,
    BUNSETSU_LABEL,
    BUNSETSU_ROLE,
    LUW_LABEL,
    LUW_POS,
    Span,
    Word,
    spans,
)
from hjtools.grammar.pos import FUNCTION_POS, SYMBOL_POS, join_xpos, split_xpos
from hjtools.io import misc

_CONJUGATING = ("動詞", "形容詞", "助動詞", "接尾辞-動詞的", "接尾辞-形容詞的")
_NOT_CONTENT = FUNCTION_POS + SYMBOL_POS
_TRAILING = ("動詞", "形容詞-非自立", "助動詞", "接尾辞-形", "接尾辞-動", "補助記号")


class Chunks(NamedTuple):
    luws: list[Span]
    luw_pos: list[str]
    bunsetsu: list[Span]

    @classmethod
    def of(cls, labels: Sequence[int], inventory: Sequence[str]) -> "Chunks":
        tags = len(inventory)
        luws = [i for i, label in enumerate(labels) if label < INSIDE * tags]
        bunsetsu = [i for i in luws if labels[i] // tags == NEW_BUNSETSU]
        pos = [inventory[labels[i] % tags] for i in luws]
        return cls(spans(luws, len(labels)), pos, spans(bunsetsu, len(labels)))


def _pos_alone(word: Word, predicted: str) -> str:
    """An LUW of one word keeps its POS, unless that is one which only the context can settle."""
    pos = split_xpos(word.xpos)[0]
    if pos.startswith("名詞-普通名詞"):
        possible = {"副詞": "副詞可能", "形状詞-一般": "形状詞可能"}.get(predicted)
        return predicted if possible and pos.endswith(possible) else "名詞-普通名詞-一般"
    return pos.replace("非自立可能", "一般")


@lru_cache(misc.CACHE_SIZE)
def _luw(words: tuple[Word, ...], pos: str) -> tuple[Word, ...]:
    if len(words) == 1:
        pos = _pos_alone(words[0], pos)
    lemma, reading = lemma_and_reading(words, pos)
    if pos.startswith(_CONJUGATING):
        ctypes = (split_xpos(word.xpos)[1] for word in reversed(words))
        pos = join_xpos(pos, next(filter(None, ctypes), ""))
    changes = {LUW_LABEL: "B", LUW_POS: pos}
    result = []
    for word in words:
        changes["UnidicInfo"] = str(misc.UnidicInfo._make((*word.info[:8], reading, lemma)))
        result.append(word.with_misc(changes))
        changes[LUW_LABEL] = "I"
    return tuple(result)


def with_luws(words: Sequence[Word], chunks: Chunks) -> list[Word]:
    whole = tuple(words)
    luws = zip(chunks.luws, chunks.luw_pos, strict=True)
    return [word for (start, end), pos in luws for word in _luw(whole[start:end], pos)]


def content_head(words: Sequence[Word], luw: Span) -> int:
    """The head of a content LUW: its last noun, or its first verb."""
    head = luw.end - 1
    while (
        head > luw.start
        and words[head].xpos.startswith(_TRAILING)
        and words[head - 1].xpos != "接頭辞"
    ):
        head -= 1
    return head


def semantic_heads(words: Sequence[Word], chunks: Chunks) -> list[int]:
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


@lru_cache(misc.CACHE_SIZE)
def _in_bunsetsu(word: Word, label: str, role: str) -> Word:
    # A bunsetsu head from an earlier parse counts other bunsetsu than these.
    return word.with_misc({BUNSETSU_LABEL: label, BUNSETSU_ROLE: role, BUNSETSU_HEAD: ""})


def with_bunsetsu(
    words: Sequence[Word], bunsetsu: Sequence[Span], heads: Sequence[int], root: int
) -> list[Word]:
    """`heads` has the head word of each bunsetsu, one of which is the sentence's `root`."""
    labels, roles = ["I"] * len(words), ["CONT"] * len(words)
    for (start, end), head in zip(bunsetsu, heads, strict=True):
        labels[start], roles[head] = "B", "ROOT" if head == root else "SEM_HEAD"
        role = "SYN_HEAD"
        for i in range(head + 1, end):
            if not words[i].xpos.startswith(SYMBOL_POS):
                roles[i], role = role, "FUNC"
    return list(map(_in_bunsetsu, words, labels, roles))
