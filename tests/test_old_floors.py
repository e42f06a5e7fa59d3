"""Floors just under today's scores of the old chunker and parser, on sentences of our own."""

import pytest

from hjtools import LuwChunker, Parser, Sentence, SuwAnalyser, evaluate
from recipes import old_text, tree_labels

GOLD = list(tree_labels.read("own"))
BARE = [bare for s in GOLD if (bare := old_text.without_punctuation(s, is_voiced=True))]


def below(floors, system, gold):
    metrics = evaluate(system, gold, pos_depth=1).metrics
    return {name: metrics[name].f1 for name, floor in floors.items() if metrics[name].f1 < floor}


def words_of(gold):
    return [Sentence(sentence.tokens, sentence.comments) for sentence in gold]


def test_the_chunker():
    floors = {"luw": 0.985, "luw_pos": 0.975, "bunsetsu": 0.97}
    assert not below(floors, LuwChunker()(words_of(GOLD)), GOLD)


@pytest.mark.parametrize(
    ("gold", "floors"),
    [(GOLD, {"uas": 0.937, "las": 0.91}), (BARE, {"uas": 0.914, "las": 0.887})],
    ids=["with punctuation", "without"],
)
def test_the_parser(gold, floors):
    assert not below(floors, Parser()(words_of(gold)), gold)


def test_the_pipe_from_raw_text():
    system = Parser()(SuwAnalyser()(sentence.text for sentence in GOLD))
    assert not below({"bunsetsu": 0.92, "uas": 0.815}, system, GOLD)
