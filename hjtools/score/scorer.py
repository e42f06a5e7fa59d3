"""Counts for each stretch of text, summed into scores."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from hjtools import __version__
from hjtools.errors import DataError
from hjtools.score.align import stretches
from hjtools.score.items import RELATION_GROUPS, Layers, arc_sets
from hjtools.sentence import Sentence

_ORDER = [
    *("sentence", "suw", "upos", "suw_pos", "suw_lemma", "luw", "luw_pos", "luw_lemma", "bunsetsu"),
    *("uas", "las", "uas_between_luws", "las_between_luws", "bunsetsu_dep"),
    *(f"las_{group}" for group in RELATION_GROUPS),
    *("uas_multiword", "las_multiword"),
]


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


class Report(NamedTuple):
    metrics: dict[str, Score]
    intervals: dict[str, tuple[float, float]]
    """The 95% bootstrap interval of each F1, if asked for."""
    signature: str


def _counts(system: Layers, gold: Layers, detail: bool) -> Iterator[tuple[str, Score]]:
    sets = [
        (name, system.items.get(name, set()), gold.items.get(name, set())) for name in gold.items
    ]
    if "bunsetsu_dep" not in gold.items and gold.arcs:  # one bunsetsu, which the system has cut
        sets.append(("bunsetsu_dep", system.items.get("bunsetsu_dep", set()), set()))
    if gold.arcs:
        sets += arc_sets(system, gold, detail)
    for name, ours, theirs in sets:
        yield name, Score(len(ours & theirs), len(ours), len(theirs))


def _intervals(
    rows: list[dict[str, Score]], names: list[str], samples: int
) -> dict[str, tuple[float, float]]:
    """Resample whole stretches, since the errors within a sentence go together."""
    import numpy as np

    counts = np.array([[row.get(name, Score()) for name in names] for row in rows], dtype=float)
    rng = np.random.default_rng(0)
    draws = (
        np.bincount(rng.integers(len(rows), size=len(rows)), minlength=len(rows))
        for _ in range(samples)
    )
    totals = np.array([np.tensordot(times, counts, 1) for times in draws])  # [samples, metrics, 3]
    f1 = 2 * totals[..., 0] / np.maximum(totals[..., 1] + totals[..., 2], 1)
    return dict(
        zip(names, map(tuple, np.percentile(f1, [2.5, 97.5], axis=0).T.tolist()), strict=True)
    )


def evaluate(
    system: Iterable[Sentence], gold: Iterable[Sentence], detail: bool = False, bootstrap: int = 0
) -> Report:
    """Score the layers that both sides have. Their texts must be the same, spacing aside."""
    totals: dict[str, Score] = defaultdict(Score)
    rows = []
    for ours, theirs in stretches(system, gold):
        row = dict(_counts(Layers(ours), Layers(theirs), detail))
        for name, score in row.items():
            totals[name] = Score(*map(sum, zip(totals[name], score, strict=True)))
        if bootstrap:
            rows.append(row)
    if not totals:
        raise DataError("there is nothing to score: both sides are empty")
    # A subset of the arcs may be empty for a system that has arcs.
    is_parsed = totals["uas"].system > 0
    names = [
        name
        for name, s in totals.items()
        if s.gold and (s.system or (is_parsed and name[1:3] == "as"))
    ]
    names.sort(
        key=lambda n: (
            (_ORDER.index(n), 0, "", 0)
            if n in _ORDER
            else (len(_ORDER), -totals[n].gold, n[3:], n[0] == "l")
        )
    )
    suws = "gold" if totals["suw"].f1 == 1 else "system"
    signature = f"hjtools:{__version__}|suws:{suws}|pos:full|punct:yes|space:no|subtypes:no|bootstrap:{bootstrap}"
    intervals = _intervals(rows, names, bootstrap) if bootstrap else {}
    return Report({name: totals[name] for name in names}, intervals, signature)
