"""Intervals and paired tests. Whole stretches are resampled, as a sentence's errors go together."""

from collections.abc import Sequence
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from hjtools.scoring.counts import Score
from hjtools.scoring.scorer import Report

Counts = NDArray[np.float64]  # [stretches, metrics, correct / system / gold]


def _counts(report: Report, names: Sequence[str]) -> Counts:
    return np.array(
        [[row.get(name, Score()) for name in names] for row in report.rows], dtype=float
    )


def _resampled_f1(counts: Counts, samples: int) -> NDArray[np.float64]:
    """[samples, metrics]. The draws depend only on the number of stretches, so they are paired."""
    rng, size = np.random.default_rng(0), len(counts)
    draws = (np.bincount(rng.integers(size, size=size), minlength=size) for _ in range(samples))
    totals = np.array([np.tensordot(times, counts, 1) for times in draws])
    with np.errstate(invalid="ignore"):  # a draw with none of a rare item has no score
        f1: NDArray[np.float64] = 2 * totals[..., 0] / (totals[..., 1] + totals[..., 2])
    return f1


def intervals(report: Report, samples: int) -> dict[str, list[float]]:
    """The 95% interval of each F1."""
    f1 = _resampled_f1(_counts(report, list(report.metrics)), samples)
    return dict(
        zip(report.metrics, np.nanpercentile(f1, [2.5, 97.5], axis=0).T.tolist(), strict=True)
    )


def _gold_sentences(report: Report) -> list[int]:
    """How many gold sentences come before each stretch, and after the last."""
    return [0, *accumulate(row.get("sentence", Score(gold=1)).gold for row in report.rows)]


def paired_test(report: Report, other: Report, samples: int) -> dict[str, float]:
    """For each shared metric, the two-sided p of there being no difference between two systems."""
    names = [name for name in report.metrics if name in other.metrics]
    cuts = sorted(set(_gold_sentences(report)) & set(_gold_sentences(other)))[:-1]
    ours, theirs = (
        _resampled_f1(
            np.add.reduceat(_counts(side, names), np.searchsorted(_gold_sentences(side), cuts)),
            samples,
        )
        for side in (report, other)
    )
    against = samples - np.maximum((ours > theirs).sum(axis=0), (ours < theirs).sum(axis=0))
    return dict(zip(names, np.minimum(1, 2 * (against + 1) / (samples + 1)).tolist(), strict=True))
