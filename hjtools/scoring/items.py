"""What each layer's items are, for scores, error lists and views alike."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, partial
from itertools import accumulate, pairwise, repeat
from typing import NamedTuple

from hjtools.core.layers import ROOT, Luw, Span
from hjtools.core.offsets import Extent
from hjtools.core.sentence import Sentence
from hjtools.grammar.pos import join_xpos, split_xpos
from hjtools.grammar.ud import universal
from hjtools.scoring.align import characters

Item = tuple[Extent, tuple[str, ...], Extent | None]
"""A unit's characters, its labels, and the characters of its head if it has one."""

_BLANK = frozenset(("", "_"))


def _pos(xpos: str, depth: int) -> str:
    """The first `depth` levels of a POS; for 0, all of it and the conjugation type."""
    pos, ctype = split_xpos(xpos)
    return "-".join(pos.split("-")[:depth]) if depth else join_xpos(pos, ctype)


def _relation(relation: str) -> str:
    """As UD's scorer compares it."""
    return universal(relation) or "_"


def _as_compared(tags: list[str], cut: Callable[[str], str]) -> list[str]:
    compared = {tag: cut(tag) for tag in set(tags)}
    return list(map(compared.__getitem__, tags))


class Part(NamedTuple):
    sentence: Sentence
    offsets: list[int]
    """Where each word starts, and where the last ends."""
    words: list[Extent]

    def extents(self, units: Sequence[Span | Luw]) -> list[Extent]:
        offsets = self.offsets
        return [(offsets[unit.start], offsets[unit.end]) for unit in units]


class Placed:
    """Sentences that follow one another, in a text without spacing that counts from `start`."""

    def __init__(self, sentences: Sequence[Sentence], start: int = 0, pos_depth: int = 0) -> None:
        self._pos = partial(_pos, depth=pos_depth)
        self.tokens = [token for sentence in sentences for token in sentence.tokens]
        self.forms = characters(self.tokens)
        offsets = list(accumulate(map(len, self.forms), initial=start))
        self.end, self.words = offsets[-1], list(pairwise(offsets))
        bounds = pairwise(accumulate([len(sentence.tokens) for sentence in sentences], initial=0))
        self.parts = [
            Part(sentence, offsets[first : last + 1], self.words[first:last])
            for sentence, (first, last) in zip(sentences, bounds, strict=True)
        ]
        self.luws = [luw for sentence in sentences for luw in sentence.luws]

    @cached_property
    def luw_extents(self) -> list[Extent]:
        return [extent for part in self.parts for extent in part.extents(part.sentence.luws)]

    @cached_property
    def bunsetsu(self) -> list[list[Extent]]:
        """For each sentence."""
        return [part.extents(part.sentence.phrasing.spans) for part in self.parts]

    @cached_property
    def word_pos(self) -> list[str]:
        return _as_compared([token.xpos for token in self.tokens], self._pos)

    @cached_property
    def luw_pos(self) -> list[str]:
        return _as_compared([luw.pos for luw in self.luws], self._pos)


class Items(NamedTuple):
    """The items of one layer, as columns. There are none if the layer is missing."""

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


def _heads(extents: list[Extent], heads: Sequence[int]) -> Iterable[Extent | None]:
    with_root = [*extents, None]  # at the place of ROOT, which is -1
    return map(with_root.__getitem__, heads)


def _word_arcs(placed: Placed) -> Items:
    words: list[Extent] = []
    relations: list[str] = []
    heads: list[Extent | None] = []
    for sentence, _, extents in placed.parts:
        if sentence.tree:
            words += extents
            relations += sentence.tree.relations
            heads += _heads(extents, sentence.tree.heads)
    return Items(words, (_as_compared(relations, _relation),), heads)


def _bunsetsu(placed: Placed) -> Items:
    return Items([extent for extents in placed.bunsetsu for extent in extents])


def _bunsetsu_arcs(placed: Placed) -> Items:
    bunsetsu: list[Extent] = []
    heads: list[Extent | None] = []
    for part, extents in zip(placed.parts, placed.bunsetsu, strict=True):
        if tree := part.sentence.bunsetsu_heads:
            bunsetsu += extents
            heads += _heads(extents, [*tree[:-1], ROOT])
    return Items(bunsetsu, (), heads)


class Layer(NamedTuple):
    items: Callable[[Placed], Items]
    needs: str = ""
    """What `Sentence.require` must find."""


LAYERS = {
    "sentence": Layer(lambda p: Items([(at[0], at[-1]) for _, at, _ in p.parts])),
    "suw": Layer(lambda p: Items(p.words)),
    "upos": Layer(lambda p: _labelled(p.words, [token.upos for token in p.tokens])),
    "suw_pos": Layer(lambda p: _labelled(p.words, p.word_pos)),
    "suw_lemma": Layer(
        lambda p: _labelled(p.words, p.word_pos, [token.lemma for token in p.tokens])
    ),
    "luw": Layer(lambda p: Items(p.luw_extents), "luw"),
    "luw_pos": Layer(lambda p: _labelled(p.luw_extents, p.luw_pos), "luw"),
    "luw_lemma": Layer(
        lambda p: _labelled(p.luw_extents, p.luw_pos, [luw.lemma for luw in p.luws]), "luw"
    ),
    "bunsetsu": Layer(_bunsetsu, "bunsetsu"),
    "las": Layer(_word_arcs, "tree"),
    "bunsetsu_dep": Layer(_bunsetsu_arcs, "bunsetsu"),
}


def place_each(sentences: Sequence[Sentence]) -> list[Placed]:
    """Sentences that follow one another, each placed by itself."""
    placed: list[Placed] = []
    for sentence in sentences:
        placed.append(Placed([sentence], placed[-1].end if placed else 0))
    return placed
