"""How many items of each metric two analyses of a stretch of text have, and share."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import compress
from typing import NamedTuple

from hjtools.core.layers import ROOT
from hjtools.scoring.items import LAYERS, Items, Placed

RELATION_GROUPS = {
    "argument": ("nsubj", "obj", "iobj"),
    "adnominal": ("acl", "amod", "det", "nmod"),
    "adverbial": ("advcl", "advmod", "obl"),
    "coordination": ("cc", "conj"),
}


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


def _score(system: Sequence[Sequence[Hashable]], gold: Sequence[Sequence[Hashable]]) -> Score:
    """Each side is columns, of which the first has the extents. An item must agree in all."""
    if system == gold:
        shared = len(gold[0])
    else:
        shared = len(set(zip(*gold, strict=True)).intersection(zip(*system, strict=True)))
    return Score(shared, len(system[0]), len(gold[0]))


def _only(items: Items, is_chosen: list[bool]) -> Items:
    labels = tuple(list(compress(column, is_chosen)) for column in items.labels)
    return Items(
        list(compress(items.extents, is_chosen)), labels, list(compress(items.heads, is_chosen))
    )


def _columns(items: Items) -> list[Sequence[Hashable]]:
    columns: list[Sequence[Hashable]] = [items.extents, *items.labels]
    return [*columns, items.heads] if items.heads else columns


def _chosen_words(gold: Placed, detail: bool) -> dict[str, set[int]]:
    """The ends of the gold words whose arcs count, for each metric's suffix.

    They are those whose head is outside their LUW, and the hosts of multiwords such as について.
    """
    ends: dict[str, set[int]] = defaultdict(set)
    ends["_between_luws"] = between_luws = set()
    if detail:
        ends["_multiword"] = set()
    for sentence, offsets, _ in gold.parts:
        if not sentence.tree:
            continue
        heads = sentence.tree.heads
        for start, end, form, pos, _, _ in sentence.luws:
            if end - start == 1:
                between_luws.add(offsets[end])
                continue
            for word in range(start, end):
                if not start <= heads[word] < end:
                    between_luws.add(offsets[word + 1])
            if detail and pos.startswith("助詞"):
                host = heads[start]
                if host != ROOT and not start <= host < end:
                    ends["_multiword"].add(offsets[host + 1])
                    ends[f"_multiword:{form}"].add(offsets[host + 1])
    return ends


def _attachment_scores(suffix: str, ours: Items, theirs: Items) -> Iterator[tuple[str, Score]]:
    yield f"uas{suffix}", _score([ours.extents, ours.heads], [theirs.extents, theirs.heads])
    yield f"las{suffix}", _score(_columns(ours), _columns(theirs))


def _arc_counts(
    ours: Items, theirs: Items, chosen: dict[str, set[int]], detail: bool
) -> Iterator[tuple[str, Score]]:
    both = ours, theirs
    yield from _attachment_scores("", ours, theirs)
    for suffix, ends in chosen.items():
        # The gold says which words count. A system word counts if it ends where one of them does.
        ours, theirs = (_only(arcs, [end in ends for _, end in arcs.extents]) for arcs in both)
        yield from _attachment_scores(suffix, ours, theirs)
    if detail:
        for name, group in RELATION_GROUPS.items():
            ours, theirs = (_only(arcs, [r in group for r in arcs.labels[0]]) for arcs in both)
            yield f"las_{name}", _score(_columns(ours), _columns(theirs))


def counts(system: Placed, gold: Placed, detail: bool) -> Iterator[tuple[str, Score]]:
    """The score of each metric whose layer the gold has."""
    for name, layer in LAYERS.items():
        theirs = layer.items(gold)
        if not theirs.extents:
            continue
        ours = layer.items(system)
        if name == "las":
            yield from _arc_counts(ours, theirs, _chosen_words(gold, detail), detail)
            continue
        if name == "bunsetsu_dep":  # the last bunsetsu has no head to find
            ours, theirs = (_only(arcs, list(map(bool, arcs.heads))) for arcs in (ours, theirs))
        yield name, _score(_columns(ours), _columns(theirs))
