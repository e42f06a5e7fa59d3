"""Telling the period of a text from its grammar."""

import json
import math
import re
from collections.abc import Sequence
from functools import cache
from itertools import repeat
from operator import add

from hjtools.core.periods import MODERN, OLD_PERIODS
from hjtools.core.sentence import Sentence
from hjtools.grammar.kana import KANJI, hiragana
from hjtools.grammar.lookup import has_katakana_okurigana
from hjtools.nn import checkpoint

WEIGHTS = "weights.json"
Evidence = list[float]
"""The log-odds of each of OLD_PERIODS against modern text."""

# Most kanji tell the topic. The kana between them, and these few, tell the period.
_GRAMMATICAL = "御候給侍申也其此之是以於者所如非可然則亦雖云事様樣程致存参被座"
_TOPICAL = f"(?![{_GRAMMATICAL}])[{KANJI}]"
_MASKS = (
    (re.compile(f"[^ぁ-ゞー〱-〵{KANJI}ァ-ヺ0-9A-Za-z０-９Ａ-Ｚａ-ｚ]+"), "、"),
    (re.compile(f"(?:{_TOPICAL}){{2,}}"), "="),
    (re.compile(_TOPICAL), "-"),
    (re.compile("[ァ-ヺ][ァ-ヺー]*"), "カ"),
    (re.compile("[0-9A-Za-z０-９Ａ-Ｚａ-ｚ]+"), "A"),
)
_TELLING = re.compile("[ぁ-ゖ]|候")  # a name or a title tells nothing
_ENOUGH = 48  # characters from the end of a sentence, where its grammar is
_GLANCE = 14
_LONGEST_RUN = 100  # sentences

# The rest are in nats. The evidence that a change between old and modern text needs, at the start
# of a run and deep in one:
_FIRST_CHANGE, _CHANGE = 3.0, 6.0
# These dictionaries know the spoken style too, so dialogue in modern kana need not leave them.
_RECENT, _CHANGE_FROM_RECENT = ("meiji", "prewar"), 40.0
# Many prewar sentences would be the same in modern kana. Those get the benefit of the doubt, by
# so much for each old sentence so far.
_BENEFIT, _MOST_BENEFIT = 0.5, 3.0
# The most that an old period falls behind, and so the evidence that it needs to take over.
_SUSTAINED = 70.0
_MOST_A_SENTENCE = 7.0
_LOYALTY = 3.0
_FADING = 0.8  # of the old periods' standing, with each modern sentence
_QUOTATION = 4.0
_KATAKANA = 10.0  # for old text, where katakana do the work of hiragana
_SLIGHT = 1.5  # against the period of a long run, in the end of a sentence
# Against a period that users bring less often, or that is easily mistaken.
_RARITY = {
    "nara": 2.5,
    "heian": 0.5,
    "kamakura": 2.0,
    "muromachi": 2.5,
    "edo": 2.5,
    "meiji": 2.0,
    "prewar": 2.0,
}
_PRIOR = [-_RARITY.get(period, 2.0) for period in OLD_PERIODS]

# An n-gram's weights for all periods are fields of one integer, so one sum adds them all.
_FIELD = 1 << 12
_UNITS_PER_NAT = 10


def ngrams(text: str) -> list[str]:
    characters = text[-_ENOUGH:]
    text = f"、{characters}、"
    for pattern, mask in _MASKS:
        text = pattern.sub(mask, text)
    pairs = list(map(add, text, text[1:]))
    return [*characters, *pairs, *map(add, pairs, text[2:])]


def pack(weights: Sequence[float]) -> int:
    return sum(round(weight * _UNITS_PER_NAT) * _FIELD**i for i, weight in enumerate(weights))


@cache
def _weights() -> dict[str, int]:
    found = checkpoint.find(checkpoint.BUNDLED / "period", "period")
    weights: dict[str, int] = json.loads(found.file(WEIGHTS).read_bytes())
    return weights


def evidence(text: str) -> Evidence:
    total = sum(map(_weights().get, ngrams(text), repeat(0))) if _TELLING.search(text) else 0
    odds = []
    for _ in OLD_PERIODS:
        total, field = divmod(total + _FIELD // 2, _FIELD)
        odds.append((field - _FIELD // 2) / _UNITS_PER_NAT)
    return odds


def _evidence_in_sentence(text: str) -> Evidence:
    """A long one may be a page without punctuation, whose end alone could mislead."""
    if len(text) < 3 * _ENOUGH:
        return evidence(text)
    ends = range(len(text), _ENOUGH, -(len(text) // 4))
    parts = (evidence(text[end - _ENOUGH : end]) for end in ends)
    return list(map(sum, zip(*parts, strict=True)))


def period_of_quotation(text: str) -> str:
    """The period of words that modern prose quotes: modern, unless they are clearly old."""
    if max(evidence(text[-_GLANCE:])) < 0:
        return MODERN
    odds, period = max(zip(map(add, evidence(text), _PRIOR), OLD_PERIODS, strict=True))
    return period if odds > _QUOTATION else MODERN


class PeriodTracker:
    """Follows a stream, line by line and never looking ahead, so that a pause changes nothing.

    Whether a sentence is old or modern may change at once, since each dictionary fails on the
    other's text. Which old period it is changes only on sustained evidence, so a work keeps one.
    """

    def __init__(self) -> None:
        self._standing = _PRIOR
        """How far each old period is behind the likeliest."""
        self._old_period = ""
        self._old_sentences = 0.0
        self._is_old = False
        self._lead = 0.0
        """Of old text over modern."""
        self._run = 0
        """Sentences since the last change."""

    @property
    def _period(self) -> str:
        return self._old_period if self._is_old else MODERN

    def _seems_to_go_on(self, text: str) -> bool:
        """A quick look at the end of a sentence serves deep in a run."""
        odds = evidence(text[-_GLANCE:])
        own = odds[OLD_PERIODS.index(self._old_period)] if self._is_old else 0.0
        return own + _SLIGHT >= max(*odds, 0.0)

    def _change(self, from_old: bool) -> float:
        """The evidence that it takes to leave old text, or modern text."""
        run = self._run if from_old == self._is_old else 0
        if from_old and self._old_period in _RECENT:
            return min(_FIRST_CHANGE + 2 * self._old_sentences, _CHANGE_FROM_RECENT)
        return min(_FIRST_CHANGE + math.log1p(run), _CHANGE)

    def _which_are_old(self, sentences: Sequence[Evidence]) -> list[bool]:
        """Viterbi's algorithm over one line. With two states, one number holds its scores."""
        lowest, highest = -self._change(from_old=False), self._change(from_old=True)
        is_prewar = self._old_period == "prewar"
        benefit = min(_BENEFIT * self._old_sentences, _MOST_BENEFIT) if is_prewar else 0.0
        leads = []
        for odds in sentences:
            self._lead = min(max(self._lead, lowest), highest) + benefit
            self._lead += max(map(add, odds, self._standing))
            leads.append(self._lead)
        are_old = [self._lead > 0]
        for lead in reversed(leads[:-1]):
            are_old.append(are_old[-1] if lowest < lead < highest else lead > 0)
        return are_old[::-1]

    def _weigh(self, odds: Evidence, is_old: bool) -> None:
        if not is_old:
            self._old_sentences *= _FADING
            self._standing = [
                prior + _FADING * (standing - prior)
                for standing, prior in zip(self._standing, _PRIOR, strict=True)
            ]
        if is_old or max(odds) > _FIRST_CHANGE:
            floor = max(odds) - _MOST_A_SENTENCE
            totals = [s + max(o, floor) for s, o in zip(self._standing, odds, strict=True)]
            leader = max(totals)
            self._standing = [max(total - leader, -_SUSTAINED) for total in totals]

    def tell(self, texts: Sequence[str]) -> list[str]:
        """The likeliest periods of the sentences of one line, given the lines before it."""
        is_in_katakana = has_katakana_okurigana("".join(texts))
        if is_in_katakana:
            texts = list(map(hiragana, texts))
        is_settled = self._run == _LONGEST_RUN and (self._is_old or not is_in_katakana)
        if is_settled and all(map(self._seems_to_go_on, texts)):
            if self._is_old:
                self._weigh([_LOYALTY if p == self._old_period else 0.0 for p in OLD_PERIODS], True)
            return [self._period] * len(texts)
        sentences = list(map(_evidence_in_sentence, texts))
        if is_in_katakana:
            sentences = [[odds + _KATAKANA for odds in found] for found in sentences]
        are_old = self._which_are_old(sentences)
        for odds, is_old in zip(sentences, are_old, strict=True):
            self._weigh(odds, is_old)
            self._run = min(self._run + 1, _LONGEST_RUN) if is_old == self._is_old else 1
            self._is_old = is_old
        self._old_sentences += are_old.count(True)
        standing = dict(zip(OLD_PERIODS, self._standing, strict=True))
        if self._old_period:
            standing[self._old_period] += min(
                _LOYALTY * math.log1p(self._old_sentences), _SUSTAINED / 3
            )
        if any(are_old):
            self._old_period = max(standing, key=standing.__getitem__)
        return [self._old_period if is_old else MODERN for is_old in are_old]

    def of(self, sentence: Sentence) -> str:
        """The period that a sentence's comment names, or else that its words show."""
        if period := sentence.comment("period"):
            return period
        return self.tell(["".join(token.form for token in sentence.tokens)])[0]
