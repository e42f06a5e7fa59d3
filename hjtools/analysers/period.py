"""Telling the period of a text from its grammar."""

import json
import math
import re
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import repeat
from operator import add

from hjtools.core.sentence import Sentence
from hjtools.core.token import CACHE_SIZE
from hjtools.grammar.kana import HAS_KANJI, KANJI
from hjtools.nn import checkpoint

MODERN = "modern"
WEIGHTS = "weights.json"

# Most kanji tell the topic. The kana between them, and these few, tell the period.
_GRAMMATICAL = "御候給侍申也其此之是以於者所如非可然則亦雖云事様樣程致存参"
_RUNS = re.compile(
    f"[{KANJI}]+|[ァ-ヺ][ァ-ヺー]*|[0-9A-Za-z０-９Ａ-Ｚａ-ｚ]+|[^ぁ-ゞー〱-〵{KANJI}ァ-ヺ0-9A-Za-z０-９Ａ-Ｚａ-ｚ]+"
)
_HIRAGANA = re.compile("[ぁ-ゖ]")
_TOPICAL = re.compile(f"[^{_GRAMMATICAL}]+")
_ENOUGH = 64  # characters
_GLANCE = 14
_SWITCH = 3.0  # nats against a change of period, before the run of sentences adds to it
_LONGEST_RUN = 100
# More nats against entering a period that users bring less often, or that is easily mistaken.
_RARITY = {"heian": 0.5, "kamakura": 4.0, "muromachi": 3.0, "meiji": 3.0}

# An n-gram's weights for all periods are fields of one integer, so one sum adds them all.
_FIELD = 1 << 16
_UNITS_PER_NAT = 10


@lru_cache(CACHE_SIZE)
def _mask(run: str) -> str:
    if HAS_KANJI.match(run):
        return _TOPICAL.sub(lambda match: "漢" if len(match[0]) == 1 else "熟", run)
    return "カ" if "ァ" <= run[0] <= "ヺ" else "A" if run.isalnum() else "、"


def ngrams(text: str) -> list[str]:
    text, characters = (
        _RUNS.sub(lambda match: _mask(match[0]), f"、{text[:_ENOUGH]}、"),
        text[:_ENOUGH],
    )
    pairs = list(map(add, text, text[1:]))
    return [*characters, *pairs, *map(add, pairs, text[2:])]


def pack(weights: Sequence[float]) -> int:
    return sum(round(weight * _UNITS_PER_NAT) * _FIELD**i for i, weight in enumerate(weights))


@cache
def _model() -> tuple[list[str], dict[str, int]]:
    """The old periods, and the log-odds that each n-gram gives them against modern text."""
    found = checkpoint.find(checkpoint.BUNDLED / "period", "period")
    return found.manifest["periods"], json.loads(found.file(WEIGHTS).read_bytes())


def evidence(text: str) -> dict[str, float]:
    periods, weights = _model()
    grams = ngrams(text) if _HIRAGANA.search(text) else []  # a name or title tells nothing
    total, scores = sum(map(weights.get, grams, repeat(0))), {MODERN: 0.0}
    for period in periods:
        total, field = divmod(total + _FIELD // 2, _FIELD)
        scores[period] = (field - _FIELD // 2) / _UNITS_PER_NAT
    return scores


class PeriodTracker:
    """Follows a stream. A sentence too short to tell takes the period of those around it."""

    def __init__(self) -> None:
        self._period, self._run = MODERN, 0

    def _seems_to_go_on(self, text: str) -> bool:
        """A quick look at the end of a sentence, where its grammar is, serves deep in a run."""
        scores = evidence(text[-_GLANCE:])
        return scores[self._period] == max(scores.values())

    def tell(self, texts: Sequence[str]) -> list[str]:
        """The likeliest periods of the sentences of one line, given the lines before it."""
        if self._run == _LONGEST_RUN and all(map(self._seems_to_go_on, texts)):
            return [self._period] * len(texts)
        switch = _SWITCH + math.log(self._run) if self._run else 0.0
        best = {self._period: 0.0}
        came_from = []
        for text in texts:
            leader, scores = max(best, key=best.__getitem__), evidence(text)
            entering = {p: best[leader] - switch - _RARITY.get(p, 0.0) for p in scores}
            stays = {p: score for p, score in best.items() if score >= entering[p]}
            came_from.append(dict.fromkeys(scores, leader) | {p: p for p in stays})
            best = {p: stays.get(p, entering[p]) + score for p, score in scores.items()}
            switch = max(switch, 2 * _SWITCH)
        periods = [max(best, key=best.__getitem__)]
        for previous in came_from[:0:-1]:
            periods.append(previous[periods[-1]])
        periods.reverse()
        for period in periods:
            self._run = min(self._run + 1, _LONGEST_RUN) if period == self._period else 1
            self._period = period
        return periods

    def of(self, sentence: Sentence) -> str:
        """The period that a sentence's comment names, or else that its words show."""
        return (
            sentence.comment("period") or self.tell(["".join(w.form for w in sentence.tokens)])[0]
        )
