"""What the CRF knows of each entry."""

import re
from collections.abc import Sequence
from functools import cache

import numpy as np

from hjtools.analysers.suw.lattice import Ints
from hjtools.grammar.kana import KANJI
from hjtools.train.suw.attestations import Attestations
from hjtools.train.suw.contexts import number, side_by_side
from hjtools.train.suw.lexeme import Item

_COUNT_BINS = [1, 2, 3, 5, 9, 20, 50, 150, 500, 2000]
_BINS = len(_COUNT_BINS) + 1
_OWN_WEIGHT = 4  # a word seen this often gets a weight of its own
_NOVELTIES = 3  # a new lexeme, a new spelling of a known one, a known spelling


@cache
def _script(orth: str) -> str:
    return re.sub("[^Kh]", "k", re.sub("[ぁ-ゖ]", "h", re.sub(f"[{KANJI}]", "K", orth)))


def _cross(*columns: Ints) -> Ints:
    """One column whose values stand for the combinations of the columns' values."""
    combined = np.zeros_like(columns[0])
    for column in columns:
        combined = combined * (column.max() + 1) + column
    crossed: Ints = np.unique(combined, return_inverse=True)[1]
    return crossed


def _magnitude(counts: Ints | Sequence[int], base: float) -> Ints:
    magnitude: Ints = np.ceil(np.log1p(counts) / np.log(base)).astype(np.int64)
    return magnitude


def _cost_bins(costs: Sequence[int | None]) -> Ints:
    return number(None if cost is None else cost // 1500 for cost in costs)


class EntryFeatures:
    """Features of entries, with corpus counts taken from outside the fold being trained on.

    A word that only one fold has is thereby trained on as a word never seen, and the CRF learns
    how far to trust generated entries. That is what it meets in other works.
    """

    def __init__(self, items: Sequence[Item], raw: Attestations, seen: Ints, counts: Ints) -> None:
        """`counts` is [folds, domains, seen entries], and domain 0 is the whole corpus."""
        entries = [item.entry for item in items]
        scripts = [_script(entry.orth) for entry in entries]
        shape = self._shape = number((s[:1], s[-1:], min(len(s), 6)) for s in scripts)
        top = self._top = number((entry.pos[:2], "固有" in entry.pos) for entry in entries)
        first_script, pos = number(s[:1] for s in scripts), number(e.pos for e in entries)
        form = number((entry.ctype[:5], entry.cform) for entry in entries)
        lexeme = number(id(item.lexeme) for item in items)
        # An entry is counted as its lexeme, as that in one type or one spelling, and as itself.
        units = [
            lexeme,
            _cross(lexeme, pos, number(entry.ctype for entry in entries)),
            number(id(item.spelling) for item in items),
            np.arange(len(items)),
        ]
        self._seen_as, self._bins, lexical = [], [], []
        for unit in units:
            seen_as, totals = self._by_unit(unit, seen, counts)
            total = totals.sum(axis=0, keepdims=True)
            outside = np.concatenate([total - totals, total])  # the last has no fold left out
            self._seen_as.append(seen_as)
            self._bins.append(np.digitize(outside, _COUNT_BINS).astype(np.int8))
            lexical.append(_cross(np.where(total[0, 0][seen_as] >= _OWN_WEIGHT, seen_as, 0)))
        self.lexical_columns = len(lexical)
        """The first columns, whose features belong to single words."""

        origin = number((item.spelling.origin, item.spelling.needs_corpus) for item in items)
        ending = number(item.ending for item in items)
        self._fixed = [*lexical, _cross(pos, form), _cross(ending, form)]
        self._by_novelty = [
            _cross(pos, first_script),
            _cross(top, shape),
            _cross(origin, top, first_script),
            _cross(origin, shape),
            _cross(number(entry.goshu for entry in entries), number(s[:4] for s in scripts)),
            _cross(_cost_bins([item.lexeme.modern_cost for item in items]), top),
            _cross(_cost_bins([item.spelling.modern_cost for item in items]), top, first_script),
            _cross(_magnitude([item.lexeme.listed for item in items], 2.5), first_script),
            _cross(_magnitude([item.spelling.listed for item in items], 2.5), shape),
            _cross(number(item.lexeme.is_compound_verb for item in items), top),
            form,
            *(_cross(_magnitude(n, 3), shape) for n in raw.by_text([e.orth for e in entries])),
        ]
        self._ending = ending
        self._sizes = [
            *(int(column.max()) + 1 for column in self._fixed),
            *(_NOVELTIES * (int(column.max()) + 1) for column in self._by_novelty),
            *(_BINS * (int(column.max()) + 1) for column in (top, shape, ending)),
            *[_BINS**2] * 7,
        ]
        self.size = sum(self._sizes)

    @staticmethod
    def _by_unit(unit: Ints, seen: Ints, counts: Ints) -> tuple[Ints, Ints]:
        """Each entry's unit among those seen, from 1, and counts as [folds, domains, units]."""
        found, of_seen = np.unique(unit[seen], return_inverse=True)
        renumbered = np.zeros(unit.max() + 1, np.int64)
        renumbered[found] = np.arange(1, len(found) + 1)
        totals = np.zeros((*counts.shape[:2], len(found) + 1), np.int64)
        for at in np.ndindex(counts.shape[:2]):
            totals[at] = np.bincount(of_seen + 1, counts[at], len(found) + 1)
        return renumbered[unit], totals

    def __call__(self, entries: Ints, domains: Sequence[int], fold: int = -1) -> Ints:
        """[entries, features]. `domains` are the whole corpus, a group of periods, and a period."""
        lexeme, kind, spelling, own = (
            bins[fold][np.ix_(np.array(domains), seen_as[entries])].astype(
                np.int64
            )  # [domains, entries]
            for bins, seen_as in zip(self._bins, self._seen_as, strict=True)
        )
        novelty = np.sign(lexeme[0]) + np.sign(spelling[0])
        columns = [
            *(column[entries] for column in self._fixed),
            *(column[entries] * _NOVELTIES + novelty for column in self._by_novelty),
            self._top[entries] * _BINS + lexeme[0],
            self._shape[entries] * _BINS + spelling[0],
            self._ending[entries] * _BINS + own[0],
            lexeme[0] * _BINS + spelling[0],
            spelling[0] * _BINS + own[0],
            lexeme[0] * _BINS + lexeme[1],
            lexeme[1] * _BINS + lexeme[2],
            lexeme[1] * _BINS + kind[1],
            spelling[0] * _BINS + spelling[2],
            spelling[2] * _BINS + own[2],
        ]
        return side_by_side(columns, self._sizes)
