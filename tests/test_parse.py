import json

import pytest
from helpers import GENJI, GOLD, MODERN, is_tree, parse, run, shell, write

from hjtools import Parser, evaluate
from hjtools.analysers.parse import METHODS
from hjtools.analysers.parse.luw_tree import luw_tree
from hjtools.analysers.reorder.tree import is_head_final_tree
from hjtools.core.layers import ROOT

AWKWARD = "　「あ」\t, | = か\u3099らす Red Hat 社の…\n。\n"


def assert_well_formed(sentence):
    heads = sentence.tree.heads
    assert is_tree(heads)
    assert [word.deprel == "root" for word in sentence.words] == [head == ROOT for head in heads]
    for start, end, *_ in sentence.luws:
        assert sum(not start <= heads[i] < end for i in range(start, end)) == 1
    assert {start for start, _ in sentence.bunsetsu} <= {luw.start for luw in sentence.luws}
    assert all(head > b for b, head in enumerate(sentence.bunsetsu_heads[:-1]))


@pytest.mark.parametrize("method", METHODS)
def test_every_method_gives_one_tree(analyse, method):
    for sentence in Parser(method=method)(
        analyse(GENJI + MODERN + AWKWARD + "人々参りたまひて、" * 70)
    ):
        assert_well_formed(sentence)


def test_a_modern_sentence(depparse):
    [sentence] = depparse("太郎が新しい本を読んだ。")
    arcs = [
        (w.form, w.deprel, sentence.words[int(w.head) - 1].form)
        for w in sentence.words
        if w.upos in ("PROPN", "ADJ", "NOUN")
    ]
    assert arcs == [("太郎", "nsubj", "読ん"), ("新しい", "acl", "本"), ("本", "obj", "読ん")]


def test_bare_arguments_in_old_text(depparse):
    [sentence] = depparse("翁、酒飲みて寝にけり。")
    assert [(w.form, w.deprel) for w in sentence.words if w.upos == "NOUN"] == [
        ("翁", "nsubj"),
        ("酒", "obj"),
    ]


def test_the_sample(depparse):
    assert evaluate(Parser()(parse(GOLD)), parse(GOLD)).metrics["uas"].f1 > 0.8


@pytest.mark.parametrize("method", METHODS)
def test_given_layers_are_kept(chunk, method):
    [sentence] = chunk("太郎が新しい本を読んだ。")
    sentence.words[3] = sentence.words[3].with_misc({"LUWBILabel": "I", "BunsetuBILabel": "I"})
    [parsed] = Parser(method=method)([sentence])
    assert (parsed.luws, parsed.bunsetsu) == (sentence.luws, sentence.bunsetsu)
    assert_well_formed(parsed)


def test_the_three_views_agree(depparse):
    for sentence in depparse(GENJI + MODERN):
        by_luw = luw_tree(sentence)
        assert [word.form for word in by_luw.words] == [luw.form for luw in sentence.luws]
        assert by_luw.text == sentence.text
        assert by_luw.bunsetsu_heads == sentence.bunsetsu_heads
        assert is_head_final_tree(sentence.bunsetsu_heads)


def test_cabocha_output():
    chunks = [
        line
        for line in run("hj-suw | hj-depparse --to cabocha", "秋は夕暮").split("\n")
        if "\t" not in line
    ]
    assert chunks == ["* 0 1D 0/1 0.000000", "* 1 -1D 0/0 0.000000", "EOS", ""]


@pytest.mark.parametrize("unit", ["suw", "luw"])
def test_output_passes_uds_validator(unit):
    result = shell(
        f"hj-suw | hj-depparse --unit {unit} | udvalidate --lang ja --level 3",
        GENJI + MODERN + AWKWARD,
    )
    assert "PASSED" in result.stderr + result.stdout, result.stderr


def test_attachment_scores_equal_uds_scorer(tmp_path, analyse):
    from udtools import udeval

    (tmp_path / "gold").write_text(GOLD, "utf-8")
    # The wrong models, so that words, sentences and arcs all differ.
    system = run(
        "hj-suw --model modern --split lines | hj-depparse -o system && cat system",
        GENJI,
        cwd=tmp_path,
    )
    ours = json.loads(run("hj-score --json gold", system, cwd=tmp_path))["metrics"]
    theirs = udeval.evaluate(
        *(udeval.load_conllu_file(str(tmp_path / name)) for name in ("gold", "system"))
    )
    assert 0 < ours["las"]["f1"] < 0.9
    for name, their_name in (("suw", "Words"), ("uas", "UAS"), ("las", "LAS")):
        assert ours[name]["f1"] == pytest.approx(theirs[their_name].f1)
    assert write(parse(system)) == system
