"""What each metric counts: sets of items, placed by character offsets."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from hjtools.analysers.parse.hierarchy import bunsetsu_tree, owners
from hjtools.core.sentence import Luw, Sentence, Span
from hjtools.grammar.pos import split_xpos
from hjtools.scoring.align import characters

Extent = tuple[int, int]

RELATION_GROUPS = {
    "argument": ("nsubj", "obj", "iobj"),
    "adnominal": ("acl", "amod", "det", "nmod"),
    "adverbial": ("advcl", "advmod", "obl"),
    "coordination": ("cc", "conj"),
}


class Arc(NamedTuple):
    word: Extent
    head: Extent | None
    relation: str


class Layers:
    """The items of a stretch of sentences. A metric is absent if its layer is."""

    def __init__(self, sentences: Sequence[Sentence], pos_depth: int = 0) -> None:
        self.items: dict[str, set[Hashable]] = defaultdict(set)
        self.arcs: list[Arc] = []
        self.luw_heads: set[Extent] = set()
        """Words whose head is outside their LUW."""
        self.hosts: dict[str, set[Extent]] = defaultdict(set)
        """For each functional multiword, such as について, the words that it marks."""
        start = 0
        for sentence in sentences:
            offsets = list(
                accumulate((len(characters(w.form)) for w in sentence.words), initial=start)
            )
            start = offsets[-1]
            extents, luws = list(pairwise(offsets)), sentence.luws
            for metric, items in _spans(sentence, luws, offsets, extents, pos_depth):
                if items:
                    self.items[metric].update(items)
            if heads := sentence.heads:
                self._add_arcs(sentence, luws, heads, extents)

    def _add_arcs(
        self, sentence: Sentence, luws: list[Luw], heads: list[int], extents: list[Extent]
    ) -> None:
        # UD's scorer ignores the subtype of a relation.
        self.arcs += [
            Arc(extent, extents[head - 1] if head else None, word.deprel.partition(":")[0])
            for extent, head, word in zip(extents, heads, sentence.words, strict=True)
        ]
        for i, u in enumerate(owners([Span(luw.start, luw.end) for luw in luws])):
            luw = luws[u]
            if not luw.start < heads[i] <= luw.end:
                self.luw_heads.add(extents[i])
                if i == luw.start < luw.end - 1 and luw.pos.startswith("助詞") and heads[i]:
                    self.hosts[luw.form].add(extents[heads[i] - 1])


def _pos(xpos: str, depth: int) -> tuple[str, ...]:
    """The first `depth` levels of a POS; for 0, all of it and the conjugation type."""
    return tuple(split_xpos(xpos)[0].split("-")[:depth]) if depth else split_xpos(xpos)


def _spans(
    sentence: Sentence, luws: list[Luw], offsets: list[int], extents: list[Extent], depth: int
) -> Iterator[tuple[str, list[Hashable]]]:
    words = list(zip(extents, sentence.words, strict=True))
    yield "sentence", [(offsets[0], offsets[-1])]
    yield "suw", [*extents]
    if any(word.upos != "_" for word in sentence.words):
        yield "upos", [(at, word.upos) for at, word in words]
    if any(word.xpos != "_" for word in sentence.words):
        yield "suw_pos", [(at, _pos(word.xpos, depth)) for at, word in words]
        if any(word.lemma != "_" for word in sentence.words):
            yield "suw_lemma", [(at, _pos(word.xpos, depth), word.lemma) for at, word in words]
    units = [((offsets[luw.start], offsets[luw.end]), luw) for luw in luws]
    yield "luw", [at for at, _ in units]
    if any(luw.pos for luw in luws):
        yield "luw_pos", [(at, _pos(luw.pos, depth)) for at, luw in units]
        if any(luw.lemma for luw in luws):
            yield "luw_lemma", [(at, _pos(luw.pos, depth), luw.lemma) for at, luw in units]
    bunsetsu = [(offsets[start], offsets[end]) for start, end in sentence.bunsetsu]
    yield "bunsetsu", [*bunsetsu]
    # The last bunsetsu has no head to find. A head out of range counts, and matches nothing.
    heads = zip(bunsetsu[:-1], bunsetsu_tree(sentence), strict=False)
    yield "bunsetsu_dep", [(at, tuple(bunsetsu[head : head + 1])) for at, head in heads]


def arc_sets(
    system: Layers, gold: Layers, detail: bool
) -> Iterator[tuple[str, set[Hashable], set[Hashable]]]:
    """Each dependency metric, with the system's and the gold's items."""
    both = system.arcs, gold.arcs
    subsets = {"": both}
    chosen = {"_between_luws": gold.luw_heads}
    if detail:
        chosen["_multiword"] = set().union(*gold.hosts.values())
        chosen |= {f"_multiword:{form}": hosts for form, hosts in gold.hosts.items()}
    for suffix, words in chosen.items():
        # The gold says which words count. A system word counts if it ends where one of them does.
        ends = {end for _, end in words}
        ours, theirs = ([arc for arc in arcs if arc.word[1] in ends] for arcs in both)
        subsets[suffix] = ours, theirs
    for suffix, (ours, theirs) in subsets.items():
        yield f"uas{suffix}", {arc[:2] for arc in ours}, {arc[:2] for arc in theirs}
        yield f"las{suffix}", set(ours), set(theirs)
    for name, relations in RELATION_GROUPS.items() if detail else ():
        ours, theirs = ([arc for arc in arcs if arc.relation in relations] for arcs in both)
        yield f"las_{name}", set(ours), set(theirs)
