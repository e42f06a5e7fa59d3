"""A line, cut into sentences and given their periods, before any dictionary sees it."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from hjtools.analysers.period import PeriodTracker
from hjtools.analysers.suw.split import End, sentence_ends
from hjtools.core.offsets import Extent
from hjtools.core.periods import MODERN
from hjtools.grammar import lookup
from hjtools.io.formats.pins import Pin
from hjtools.io.markup.passage import Passage


class Cut(NamedTuple):
    """A sentence, by its offsets in `Plan.plain`."""

    start: int
    end: int
    period: str
    is_given: bool = False
    """By a user's corrected table, so it is not cut again."""


class Plan(NamedTuple):
    passage: Passage
    plain: str
    in_hiragana: str
    """The same, unless katakana stand for hiragana."""
    spelled: str | list[str]
    is_manuscript: bool
    cuts: list[Cut]
    pins: Sequence[Pin] = ()
    """A user's corrections, in order."""

    def pins_in(self, cut: Cut) -> list[Pin]:
        """They count from the start of the cut."""
        first, last = (bisect_left(self.pins, at, key=lambda pin: pin.start) for at in cut[:2])
        return [
            pin._replace(start=pin.start - cut.start, end=pin.end - cut.start)
            for pin in self.pins[first:last]
        ]


def recut(cuts: Sequence[Cut], pins: Sequence[Pin], sentences: Sequence[Extent] = ()) -> list[Cut]:
    """The same text, with `sentences` as cuts of their own, and with no cut inside a pin."""
    starts, given = [cut.start for cut in cuts], set(sentences)
    edges = set(starts).difference(*(range(start + 1, end) for start, end in sentences))
    edges = edges.union(*sentences).difference(*(range(pin.start + 1, pin.end) for pin in pins))
    return [
        Cut(start, end, cuts[bisect_right(starts, start) - 1].period, (start, end) in given)
        for start, end in pairwise(sorted(edges | {cuts[0].start, cuts[-1].end}))
    ]


class Planner:
    """Plans the lines of one stream, in order."""

    def __init__(self, period: str, splits: bool, user_forms: Iterable[str]) -> None:
        """With no `period`, it is told from the text. No sentence ends inside a user's word."""
        self._period, self._splits = period, splits
        self._tracker = PeriodTracker()
        forms = sorted((form for form in user_forms if not form.isalnum()), key=len, reverse=True)
        self._unbroken = re.compile("|".join(map(re.escape, forms))) if forms else None

    def _ends(self, text: str) -> list[End]:
        if not self._splits:
            return [End(len(text), False)]
        if self._unbroken:
            text = self._unbroken.sub(lambda match: "語" * len(match[0]), text)
        return sentence_ends(text)

    def _cuts(self, plain: str, in_hiragana: str) -> Iterator[Cut]:
        """Modern corpora keep a quotation in one sentence. Historical ones cut it at its stops."""
        ends = self._ends(in_hiragana)
        outer = list(pairwise([0, *(end.offset for end in ends if not end.is_quoted)]))
        if self._period:
            periods = [self._period] * len(outer)
        else:
            periods = self._tracker.tell([plain[start:end] for start, end in outer])
        start, at = 0, 0
        for end, is_quoted in ends:
            if not is_quoted or periods[at] != MODERN:
                yield Cut(start, end, periods[at])
                start = end
            if not is_quoted:
                at += 1

    def __call__(self, passage: Passage) -> Plan:
        if passage.starts_work:
            self._tracker = PeriodTracker()
        plain, spelled = lookup.characters(passage.text)
        in_hiragana = lookup.with_hiragana(plain)
        cuts = list(self._cuts(plain, in_hiragana)) if plain.strip() else []
        return Plan(passage, plain, in_hiragana, spelled, lookup.lacks_voicing(in_hiragana), cuts)
