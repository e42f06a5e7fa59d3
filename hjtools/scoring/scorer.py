"""Counts for each stretch of text, summed into scores."""

from collections import defaultdict
from collections.abc import Iterable
from operator import add
from typing import NamedTuple

from hjtools import __version__
from hjtools.core.arguments import as_sentences
from hjtools.core.comments import PERMUTATION
from hjtools.core.errors import DataError
from hjtools.core.sentence import Sentence
from hjtools.scoring.align import Stretch, stretches
from hjtools.scoring.counts import RELATION_GROUPS, Score, counts
from hjtools.scoring.items import place
from hjtools.scoring.order import agreement

_ORDER = [
    *("sentence", "suw", "upos", "suw_pos", "suw_lemma", "luw", "luw_pos", "luw_lemma", "bunsetsu"),
    *("uas", "las", "uas_between_luws", "las_between_luws", "bunsetsu_dep"),
    *(f"las_{group}" for group in RELATION_GROUPS),
    *("uas_multiword", "las_multiword", "pair_agreement", "sentence_agreement"),
]


class Report(NamedTuple):
    metrics: dict[str, Score]
    signature: str
    rows: list[dict[str, Score]]
    """The counts of each stretch of text, if they were kept."""


def _order_counts(stretch: Stretch) -> dict[str, Score]:
    found = (
        agreement(stretch.system[0], stretch.gold[0])
        if len(stretch.system + stretch.gold) == 2
        else None
    )
    if not found:
        return {}
    right, pairs = found
    return {
        "pair_agreement": Score(right, pairs, pairs),
        "sentence_agreement": Score(right == pairs, 1, 1),
    }


def _rank(name: str, score: Score) -> tuple[int, int, str, bool]:
    """The fixed order, and then each multiword's pair of scores, commonest first."""
    return (
        (_ORDER.index(name), 0, "", False)
        if name in _ORDER
        else (len(_ORDER), -score.gold, name[3:], name[0] == "l")
    )


def evaluate(
    system: Iterable[Sentence],
    gold: Iterable[Sentence],
    detail: bool = False,
    pos_depth: int = 0,
    keep_rows: bool = False,
) -> Report:
    """Score the layers that both sides have, or the order if the system has reordered sentences.

    Otherwise the two texts must be the same, spacing aside.
    """
    system, gold = as_sentences(system, "evaluate"), as_sentences(gold, "evaluate")
    sums: dict[str, list[int]] = defaultdict(lambda: [0, 0, 0])
    rows = []
    difference, is_reordered = "", False
    for stretch in stretches(system, gold, agreement):
        row = _order_counts(stretch)
        if stretch.difference:
            difference = difference or stretch.difference
            is_reordered |= not row["sentence_agreement"].correct
        else:
            row |= counts(place(stretch.system, pos_depth), place(stretch.gold, pos_depth), detail)
        is_reordered |= any(sentence.comment(PERMUTATION) for sentence in stretch.system)
        for name, score in row.items():
            sums[name] = list(map(add, sums[name], score))
        rows += [row] if keep_rows else []
    if difference and not is_reordered:  # only commas differ, and no reordering explains it
        raise DataError(difference)
    if not sums:
        raise DataError("there is nothing to score: both sides are empty")
    totals = {name: Score(*numbers) for name, numbers in sums.items()}
    is_parsed = totals.get("uas", Score()).system > 0  # a subset of its arcs may still be empty

    def is_shown(name: str, score: Score) -> bool:
        if name.endswith("agreement"):
            return is_reordered
        return (
            not difference
            and score.gold > 0
            and (score.system > 0 or (is_parsed and name.startswith(("uas", "las"))))
        )

    shown = sorted(
        (item for item in totals.items() if is_shown(*item)), key=lambda item: _rank(*item)
    )
    suws = "gold" if totals.get("suw", Score()).f1 == 1 else "system"
    signature = f"hjtools:{__version__}|suws:{suws}|pos:{pos_depth or 'full'}"
    signature += "|punct:yes|space:no|subtypes:no"
    return Report(dict(shown), signature, rows)
