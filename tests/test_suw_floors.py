"""A worse dictionary must fail. The sentences are our own, model-labelled, and never trained on."""

from functools import cache

import pytest

from hjtools import SuwAnalyser, evaluate
from recipes.suw import labels
from recipes.suw.calibration import are_right

# A little under today's scores: SUW, and SUW with lemma and main POS.
FLOORS = {
    "nara": (0.985, 0.965),
    "heian": (0.985, 0.98),
    "kamakura": (0.985, 0.975),
    "muromachi": (0.98, 0.96),
    "edo": (0.975, 0.96),
    "meiji": (0.98, 0.965),
    "prewar": (0.99, 0.98),
}


@cache
def gold(period):
    return [sentence for sentence in labels.read("own") if sentence.comment("period") == period]


@cache
def analysed(period):
    return list(SuwAnalyser(period, confidence=True)(s.text for s in gold(period)))


@pytest.mark.parametrize("period", FLOORS)
def test_each_period_s_costs_keep_their_score(period):
    metrics = evaluate(analysed(period), gold(period), pos_depth=1).metrics
    assert metrics["suw"].f1 >= FLOORS[period][0]
    assert metrics["suw_lemma"].f1 >= FLOORS[period][1]


@pytest.mark.parametrize("period", FLOORS)
def test_the_period_is_told(period):
    told = [s.comment("period") for s in SuwAnalyser()(s.text for s in gold(period))]
    assert told[-1] == period
    # The Edo sample starts with haikai prose, which takes more than a few sentences to tell.
    assert period == "edo" or told.count(period) > len(told) / 2
    assert "modern" not in told


def test_confidence_finds_the_errors_and_is_calibrated():
    words, wanted = (
        [word for period in FLOORS for sentence in sentences(period) for word in sentence.tokens]
        for sentences in (analysed, gold)
    )
    ranked = sorted(zip((w.confidence for w in words), are_right(words, wanted), strict=True))
    wrong = [rank for rank, (_, is_right) in enumerate(ranked) if not is_right]
    assert sum(rank < len(words) / 10 for rank in wrong) / len(wrong) > 0.6
    expected_wrong = sum(1 - confidence for confidence, _ in ranked)
    assert 0.6 < expected_wrong / len(wrong) < 1.6
