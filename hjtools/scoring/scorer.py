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
from hjtools.scoring.items import Placed
from hjtools.scoring.order import ORDER_METRICS, order_counts

_ORDER = [
    *("sentence", "suw", "upos", "suw_pos", "suw_lemma", "luw", "luw_pos", "luw_lemma", "bunsetsu"),
    *("uas", "las", "uas_between_luws", "las_between_luws", "bunsetsu_dep"),
    *(f"las_{group}" for group in RELATION_GROUPS),
    *("uas_multiword", "las_multiword", *ORDER_METRICS),
]
_BATCH = 50  # sentences


class Report(NamedTuple):
    metrics: dict[str, Score]
    signature: str
    rows: list[dict[str, Score]]
    """The counts of each stretch of text, if they were kept."""


def _layers(sentence: Sentence) -> tuple[bool, ...]:
    """Which layers and kinds of label it has, by its first word."""
    first = sentence.tokens[0]
    layers = [sentence.luws, sentence.phrasing.spans, sentence.phrasing.heads, sentence.tree]
    labels = [first.upos != "_", first.xpos != "_", first.lemma != "_"]
    if sentence.luws:
        labels += [sentence.luws[0].pos != "", sentence.luws[0].lemma != ""]
    return *map(bool, layers), *labels


class _Tally:
    """Stretches are counted many at once, as long as they have the same layers."""

    def __init__(self, detail: bool, pos_depth: int, keep_rows: bool) -> None:
        self._detail, self._pos_depth, self._keep_rows = detail, pos_depth, keep_rows
        self._system: list[Sentence] = []
        self._gold: list[Sentence] = []
        self._layers: tuple[object, ...] = ()
        self.totals: dict[str, Score] = defaultdict(Score)
        self.rows: list[dict[str, Score]] = []
        self.difference, self.is_reordered = "", False

    def _sum(self, row: dict[str, Score]) -> None:
        for name, score in row.items():
            self.totals[name] = Score(*map(add, self.totals[name], score))

    def count_waiting(self) -> dict[str, Score]:
        system, gold = (Placed(s, pos_depth=self._pos_depth) for s in (self._system, self._gold))
        row = dict(counts(system, gold, self._detail)) if self._gold else {}
        self._sum(row)
        self._system, self._gold = [], []
        return row

    def add(self, stretch: Stretch) -> None:
        row = order_counts(stretch)
        self._sum(row)
        if any(sentence.comment(PERMUTATION) for sentence in stretch.system):
            self.is_reordered = True
        if stretch.difference:
            if not row:
                raise DataError(stretch.difference)
            self.difference = self.difference or stretch.difference
            self.is_reordered = self.is_reordered or not row["sentence_agreement"].correct
        else:
            layers = _layers(stretch.system[0]), _layers(stretch.gold[0])
            if layers != self._layers or len(self._gold) >= _BATCH:
                self.count_waiting()
            self._layers = layers
            self._system += stretch.system
            self._gold += stretch.gold
        if self._keep_rows:
            self.rows.append(row | self.count_waiting())

    def shows(self, name: str) -> bool:
        score = self.totals[name]
        if name in ORDER_METRICS:
            return self.is_reordered
        if self.difference or not score.gold:
            return False
        if name.startswith(("uas", "las")):  # a subset of a system's arcs may well be empty
            return self.totals["uas"].system > 0
        return score.system > 0


def _in_order(totals: dict[str, Score]) -> dict[str, Score]:
    """The fixed order, and then each multiword's pair of scores, commonest first."""
    names = [name for name in _ORDER if name in totals]
    prefix = "uas_multiword:"
    forms = sorted(name.removeprefix(prefix) for name in totals if name.startswith(prefix))
    for form in sorted(forms, key=lambda form: -totals[prefix + form].gold):
        names += [f"uas_multiword:{form}", f"las_multiword:{form}"]
    return {name: totals[name] for name in names}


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
    tally = _Tally(detail, pos_depth, keep_rows)
    for stretch in stretches(system, gold, may_differ=True):
        tally.add(stretch)
    tally.count_waiting()
    if tally.difference and not tally.is_reordered:  # only commas differ, and nothing has moved
        raise DataError(tally.difference)
    if not tally.totals:
        raise DataError("there is nothing to score: both sides are empty")
    shown = _in_order({name: score for name, score in tally.totals.items() if tally.shows(name)})
    suws = "gold" if tally.totals["suw"].f1 == 1 else "system"
    signature = f"hjtools:{__version__}|suws:{suws}|pos:{pos_depth or 'full'}"
    signature += "|punct:yes|space:no|subtypes:no"
    return Report(shown, signature, tally.rows)
