"""What each layer's items are, for scores, error lists and views alike."""

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate, pairwise, repeat
from typing import NamedTuple

from hjtools.core.layers import ROOT, Luw, Span
from hjtools.core.offsets import Extent
from hjtools.core.sentence import Sentence
from hjtools.grammar.pos import join_xpos, split_xpos
from hjtools.scoring.align import characters

Item = tuple[Extent, tuple[str, ...], Extent | None]
"""A unit's characters, its labels, and the characters of its head if it has one."""

_BLANK = frozenset(("", "_"))


@lru_cache(4096)
def _pos(xpos: str, depth: int) -> str:
    """The first `depth` levels of a POS; for 0, all of it and the conjugation type."""
    pos, ctype = split_xpos(xpos)
    return "-".join(pos.split("-")[:depth]) if depth else join_xpos(pos, ctype)


@lru_cache(4096)
def _without_subtype(relation: str) -> str:
    """As UD's scorer compares it."""
    return relation.partition(":")[0] or "_"


class Placed:
    """A sentence whose first character is number `start` of a text without spacing."""

    def __init__(self, sentence: Sentence, start: int = 0, pos_depth: int = 0) -> None:
        self.sentence, self._pos_depth = sentence, pos_depth
        self.forms = [characters(token.form) for token in sentence.tokens]
        self.offsets = list(accumulate(map(len, self.forms), initial=start))
        self.words: list[Extent] = list(pairwise(self.offsets))

    def _extents(self, units: Sequence[Span | Luw]) -> list[Extent]:
        offsets = self.offsets
        return [(offsets[unit.start], offsets[unit.end]) for unit in units]

    @cached_property
    def luws(self) -> list[Extent]:
        return self._extents(self.sentence.luws)

    @cached_property
    def bunsetsu(self) -> list[Extent]:
        return self._extents(self.sentence.phrasing.spans)

    @cached_property
    def word_pos(self) -> list[str]:
        return [_pos(token.xpos, self._pos_depth) for token in self.sentence.tokens]

    @cached_property
    def luw_pos(self) -> list[str]:
        return [_pos(luw.pos, self._pos_depth) for luw in self.sentence.luws]


class Items(NamedTuple):
    """The items of one layer of a sentence, as columns. There are none if the layer is missing."""

    extents: Sequence[Extent] = ()
    labels: tuple[Sequence[str], ...] = ()
    heads: Sequence[Extent | None] = ()
    """Empty for a layer without arcs. The root's is None."""

    def each(self) -> list[Item]:
        labels = zip(*self.labels, strict=True) if self.labels else repeat(())
        return list(zip(self.extents, labels, self.heads or repeat(None), strict=False))


def _labelled(extents: Sequence[Extent], *labels: Sequence[str]) -> Items:
    """No items if a kind of label is blank throughout."""
    if any(_BLANK.issuperset(column) for column in labels):
        return Items()
    return Items(extents, labels)


def _heads(extents: Sequence[Extent], heads: Sequence[int]) -> list[Extent | None]:
    return [None if head == ROOT else extents[head] for head in heads]


def _word_arcs(placed: Placed) -> Items:
    tree = placed.sentence.tree
    if not tree:
        return Items()
    relations = list(map(_without_subtype, tree.relations))
    return Items(placed.words, (relations,), _heads(placed.words, tree.heads))


def _bunsetsu_arcs(placed: Placed) -> Items:
    heads = placed.sentence.bunsetsu_heads
    return Items(placed.bunsetsu, (), _heads(placed.bunsetsu, heads)) if heads else Items()


class Layer(NamedTuple):
    items: Callable[[Placed], Items]
    needs: str = ""
    """What `Sentence.require` must find."""


LAYERS = {
    "sentence": Layer(lambda p: Items([(p.offsets[0], p.offsets[-1])])),
    "suw": Layer(lambda p: Items(p.words)),
    "upos": Layer(lambda p: _labelled(p.words, [token.upos for token in p.sentence.tokens])),
    "suw_pos": Layer(lambda p: _labelled(p.words, p.word_pos)),
    "suw_lemma": Layer(
        lambda p: _labelled(p.words, p.word_pos, [token.lemma for token in p.sentence.tokens])
    ),
    "luw": Layer(lambda p: Items(p.luws), "luw"),
    "luw_pos": Layer(lambda p: _labelled(p.luws, p.luw_pos), "luw"),
    "luw_lemma": Layer(
        lambda p: _labelled(p.luws, p.luw_pos, [luw.lemma for luw in p.sentence.luws]), "luw"
    ),
    "bunsetsu": Layer(lambda p: Items(p.bunsetsu), "bunsetsu"),
    "las": Layer(_word_arcs, "tree"),
    "bunsetsu_dep": Layer(_bunsetsu_arcs, "bunsetsu"),
}


def place(sentences: Sequence[Sentence], pos_depth: int = 0) -> list[Placed]:
    """Sentences that follow one another."""
    placed: list[Placed] = []
    for sentence in sentences:
        placed.append(Placed(sentence, placed[-1].offsets[-1] if placed else 0, pos_depth))
    return placed
