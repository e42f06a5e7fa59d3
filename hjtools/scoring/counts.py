"""How many items of each metric two analyses of a stretch of text have, and share."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from hjtools.core.layers import ROOT
from hjtools.core.offsets import Extent
from hjtools.scoring.items import LAYERS, Items, Placed

RELATION_GROUPS = {
    "argument": ("nsubj", "obj", "iobj"),
    "adnominal": ("acl", "amod", "det", "nmod"),
    "adverbial": ("advcl", "advmod", "obl"),
    "coordination": ("cc", "conj"),
}

Arc = tuple[Extent, Extent | None, str]  # word, head, relation


class Score(NamedTuple):
    correct: int = 0
    system: int = 0
    gold: int = 0

    @property
    def precision(self) -> float:
        return self.correct / self.system if self.system else 0.0

    @property
    def recall(self) -> float:
        return self.correct / self.gold if self.gold else 0.0

    @property
    def f1(self) -> float:
        return 2 * self.correct / (self.system + self.gold) if self.correct else 0.0


def _score(system: Sequence[Hashable], gold: Sequence[Hashable]) -> Score:
    shared = len(gold) if system == gold else len(set(system).intersection(gold))
    return Score(shared, len(system), len(gold))


def _keys(items: Items) -> list[Hashable]:
    if items.heads:  # the last bunsetsu has no head to find
        return list(zip(items.extents[:-1], items.heads, strict=False))
    return list(zip(items.extents, *items.labels, strict=True))


def _arcs(side: Sequence[Placed]) -> list[Arc]:
    arcs: list[Arc] = []
    for words, labels, heads in map(LAYERS["las"].items, side):
        if words:
            arcs += zip(words, heads, labels[0], strict=True)
    return arcs


def _chosen_words(gold: Sequence[Placed], detail: bool) -> dict[str, set[int]]:
    """The ends of the gold words whose arcs count, for each metric's suffix.

    They are those whose head is outside their LUW, and the hosts of multiwords such as について.
    """
    ends: dict[str, set[int]] = defaultdict(set)
    ends["_between_luws"] = between_luws = set()
    if detail:
        ends["_multiword"] = set()
    for placed in gold:
        if not placed.sentence.tree:
            continue
        heads, offsets = placed.sentence.tree.heads, placed.offsets
        for start, end, form, pos, _, _ in placed.sentence.luws:
            for word in range(start, end):
                if not start <= heads[word] < end:
                    between_luws.add(offsets[word + 1])
            if detail and end - start > 1 and pos.startswith("助詞"):
                host = heads[start]
                if host != ROOT and not start <= host < end:
                    ends["_multiword"].add(offsets[host + 1])
                    ends[f"_multiword:{form}"].add(offsets[host + 1])
    return ends


def _attachment_scores(
    suffix: str, ours: list[Arc], theirs: list[Arc]
) -> Iterator[tuple[str, Score]]:
    yield f"uas{suffix}", _score([arc[:2] for arc in ours], [arc[:2] for arc in theirs])
    yield f"las{suffix}", _score(ours, theirs)


def _arc_counts(
    system: Sequence[Placed], gold: Sequence[Placed], detail: bool
) -> Iterator[tuple[str, Score]]:
    both = _arcs(system), _arcs(gold)
    yield from _attachment_scores("", *both)
    for suffix, ends in _chosen_words(gold, detail).items():
        # The gold says which words count. A system word counts if it ends where one of them does.
        ours, theirs = ([arc for arc in arcs if arc[0][1] in ends] for arcs in both)
        yield from _attachment_scores(suffix, ours, theirs)
    if detail:
        for name, relations in RELATION_GROUPS.items():
            ours, theirs = ([arc for arc in arcs if arc[2] in relations] for arcs in both)
            yield f"las_{name}", _score(ours, theirs)


def counts(
    system: Sequence[Placed], gold: Sequence[Placed], detail: bool
) -> Iterator[tuple[str, Score]]:
    """The score of each metric whose layer the gold has."""
    for name, layer in LAYERS.items():
        wanted = list(map(layer.items, gold))
        if not any(items.extents for items in wanted):
            continue
        if name == "las":
            yield from _arc_counts(system, gold, detail)
            continue
        found = list(map(layer.items, system))
        ours, theirs = ([key for items in side for key in _keys(items)] for side in (found, wanted))
        yield name, _score(ours, theirs)
