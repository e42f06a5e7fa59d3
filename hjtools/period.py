"""Telling the period of a text from its grammar."""

import json
import math
import re
from collections.abc import Sequence
from functools import cache
from itertools import repeat
from operator import add

from hjtools import checkpoint
from hjtools.grammar.kana import KANJI

MODERN = "modern"
WEIGHTS = "weights.json"

# Kanji, katakana and Latin letters tell the topic. The kana between them tell the period.
_MASKS = [
    (re.compile(f"[{KANJI}]+"), "漢"),
    (re.compile("[ァ-ヺ][ァ-ヺー]*"), "カ"),
    (re.compile("[0-9A-Za-z０-９Ａ-Ｚａ-ｚ]+"), "A"),
    (re.compile("[^ぁ-ゞー〱-〵漢カA]+"), "、"),
]
_ENOUGH = 80  # characters
_SWITCH = 2.0  # nats against a change of period, before the run of sentences adds to it
_LONGEST_RUN = 30


def ngrams(text: str) -> list[str]:
    text = f"、{text[:_ENOUGH]}、"
    for pattern, mask in _MASKS:
        text = pattern.sub(mask, text)
    pairs = list(map(add, text, text[1:]))
    return [*pairs, *map(add, pairs, text[2:])]


@cache
def _weights() -> dict[str, dict[str, float]]:
    """For each old period, the log-odds that each n-gram gives it against modern text."""
    weights: dict[str, dict[str, float]]
    weights = json.loads(checkpoint.find("periods", "period").file(WEIGHTS).read_bytes())
    return weights


def evidence(text: str) -> dict[str, float]:
    grams = ngrams(text)
    return {MODERN: 0.0} | {
        period: sum(map(w.get, grams, repeat(0.0))) for period, w in _weights().items()
    }


class PeriodTracker:
    """Follows a stream. A sentence too short to tell takes the period of those around it."""

    def __init__(self) -> None:
        self._period, self._run = MODERN, 0

    def tell(self, texts: Sequence[str]) -> list[str]:
        """The likeliest periods of the sentences of one line, given the lines before it."""
        switch = _SWITCH + math.log(self._run) if self._run else 0.0
        best = {self._period: 0.0}
        came_from = []
        for text in texts:
            leader = max(best, key=best.__getitem__)
            changed, scores = best[leader] - switch, evidence(text)
            came_from.append({p: p if best.get(p, -math.inf) > changed else leader for p in scores})
            best = {p: max(best.get(p, changed), changed) + score for p, score in scores.items()}
            switch = max(switch, 2 * _SWITCH)
        periods = [max(best, key=best.__getitem__)]
        for previous in came_from[:0:-1]:
            periods.append(previous[periods[-1]])
        periods.reverse()
        for period in periods:
            self._run = min(self._run + 1, _LONGEST_RUN) if period == self._period else 1
            self._period = period
        return periods
