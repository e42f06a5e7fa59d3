"""Finding the places of a user's corrections in the text, which may have been edited since."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from hjtools.analysers.suw.plan import Plan, recut
from hjtools.io.formats.pins import Correction, Pin, Place

_DISTINCTIVE = 12  # characters; a text this long is recognised wherever it stands
_OPENING = 6


class _Found(NamedTuple):
    number: int
    at: int
    """In the line without its spacing."""
    sets_boundaries: bool


class Corrections:
    """Follows one stream at a time, line by line."""

    def __init__(self, corrections: Sequence[Correction]) -> None:
        self._all = corrections
        self._placed: set[int] = set()
        self._moved = 0
        """The lines by which the last correction had moved."""
        rivals: dict[tuple[str, int | None], list[int]] = defaultdict(list)
        for number, correction in enumerate(corrections):
            rivals[correction.text, correction.focus].append(number)
        self._by_opening: dict[str, list[list[int]]] = defaultdict(list)
        for (text, _), numbers in rivals.items():
            if text and any(corrections[number].pins for number in numbers):
                self._by_opening[text[:_OPENING]].append(numbers)
        self._sizes = sorted(set(map(len, self._by_opening)))

    def unplaced(self) -> list[Correction]:
        return [c for number, c in enumerate(self._all) if c.pins and number not in self._placed]

    def _nearest(self, rivals: list[int], place: Place) -> list[int]:
        """Where one text stands in several places, each has its own correction."""

        def distance(number: int) -> tuple[int, int]:
            line, column = self._all[number].place
            return abs(line + self._moved - place.line), abs(column - place.column)

        least = min(map(distance, rivals))
        return [number for number in rivals if distance(number) == least]

    def _found(self, plan: Plan, offsets: list[int], line: int) -> Iterator[_Found]:
        text = plan.plain.replace(" ", "")
        columns = list(accumulate(map(len, plan.spelled), initial=1))
        sizes = (len(plan.plain[cut.start : cut.end].replace(" ", "")) for cut in plan.cuts)
        boundaries = set(accumulate(sizes, initial=0))
        for at, offset in enumerate(offsets):
            openings = {text[at : at + size] for size in self._sizes} & self._by_opening.keys()
            for rivals in (found for opening in openings for found in self._by_opening[opening]):
                wanted = self._all[rivals[0]].text
                if not text.startswith(wanted, at):
                    continue
                place, end = Place(line, columns[offset]), at + len(wanted)
                for number in self._nearest(rivals, place):
                    correction = self._all[number]
                    is_home = place == (
                        correction.place.line + self._moved,
                        correction.place.column,
                    )
                    is_long = len(wanted) >= _DISTINCTIVE
                    if is_home or is_long or {at, end} <= boundaries:
                        is_sentence = correction.focus is None and (is_home or at in boundaries)
                        if is_sentence:
                            boundaries.add(end)
                        if is_long and len(rivals) == 1:
                            self._moved = line - correction.place.line
                        yield _Found(number, at, is_sentence)

    def _pins(self, all_found: Iterable[_Found], offsets: list[int]) -> list[Pin]:
        """Of two corrections of one word the later holds. It cannot hold across a space."""
        taken: dict[int, Pin] = {}
        for found in sorted(all_found, reverse=True):
            correction, fits = self._all[found.number], True
            for pin in correction.pins:
                start, end = offsets[found.at + pin.start], offsets[found.at + pin.end - 1] + 1
                others = [taken[at] for at in range(start, end) if at in taken]
                if end - start != pin.end - pin.start:
                    fits = False
                elif not others:
                    taken |= dict.fromkeys(range(start, end), pin._replace(start=start, end=end))
                elif correction.focus is not None and others[0][:2] != (start, end):
                    fits = False
            if fits:
                self._placed.add(found.number)
        return sorted(set(taken.values()))

    def applied(self, plan: Plan, line: int) -> Plan:
        """The plan with its pins, and with the sentence boundaries of a corrected table."""
        if not self._by_opening:
            return plan
        offsets = [at for at, character in enumerate(plan.plain) if character != " "]
        all_found = list(self._found(plan, offsets, line))
        if not all_found:
            return plan
        # Spacing goes with the sentence before it.
        edges = [0, *offsets[1:], len(plan.plain)]
        sentences = [
            (edges[found.at], edges[found.at + len(self._all[found.number].text)])
            for found in all_found
            if found.sets_boundaries
        ]
        pins = self._pins(all_found, offsets)
        return plan._replace(cuts=recut(plan.cuts, pins, sentences), pins=pins)
