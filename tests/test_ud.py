"""Relations and UPOS by the rules of Universal Dependencies."""

import numpy as np
import pytest
from helpers import GENJI, MODERN, conllu, parse, shell, write

from hjtools import Parser
from hjtools.analysers.parse.luw_tree import luw_tree
from hjtools.analysers.parse.relations import labelled_tree
from hjtools.nn import runtime

CLAUSE = ["象 名詞 3 _", "鼻 名詞 3 _", "長い 形容詞 0 _"]


def relations(rows, names, scores):
    [sentence] = parse(conllu(*rows))
    heads = [int(row.split()[2]) - 1 for row in rows]
    return labelled_tree(sentence.tokens, heads, np.array(scores, np.float32), names).relations


def test_the_earlier_of_two_subjects_is_outer():
    found = relations(CLAUSE, ["nsubj", "obl"], [[9, 0], [9, 0], [0, 0]])
    assert found == ["nsubj:outer", "nsubj", "root"]


@pytest.mark.parametrize(
    ("scores", "wanted"),
    [([[9, 8], [9, 1], [0, 0]], ["obl", "obj"]), ([[9, 1], [9, 8], [0, 0]], ["obj", "obl"])],
)
def test_the_less_certain_of_two_objects_gives_way(scores, wanted):
    assert relations(CLAUSE, ["obj", "obl"], scores)[:2] == wanted


def test_a_model_without_a_fitting_relation_says_dep():
    assert relations(CLAUSE, ["obj"], [[1], [2], [0]]) == ["dep", "obj", "root"]


def test_upos_follows_the_relation_and_nothing_else_changes(analyse):
    [words] = analyse("彼は現在、本を読まない。")
    [parsed] = Parser()([words])
    assert [(w.form, w.deprel, w.upos) for w in parsed.words if w.form in ("現在", "ない")] == [
        ("現在", "advmod", "ADV"),
        ("ない", "mark", "SCONJ"),
    ]
    assert [t.replace(upos="") for t in parsed.tokens] == [t.replace(upos="") for t in words.tokens]


def test_even_random_scores_pass_the_validator(monkeypatch, analyse):
    rng, scored = np.random.default_rng(0), runtime.OnnxRuntime.__call__

    def noise(self, batch):
        return [rng.normal(size=scores.shape).astype(np.float32) for scores in scored(self, batch)]

    monkeypatch.setattr(runtime.OnnxRuntime, "__call__", noise)
    text = (GENJI + MODERN + "「東京」、(大阪)…。\n") * 15 + "人々参りたまひて、" * 70
    parsed = list(Parser("modern", "cpu")(analyse(text)))
    for sentences in (parsed, map(luw_tree, parsed)):
        result = shell("udvalidate --lang ja --level 3 --max-err 0", write(sentences))
        faults = [line for line in result.stderr.splitlines() if "WARNING" not in line]
        assert result.returncode == 0, faults
