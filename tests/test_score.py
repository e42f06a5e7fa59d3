import json

import pytest
from helpers import GOLD, SAMPLES, conllu, failure, parse, run

from hjtools import DataError, evaluate
from hjtools.scoring.bootstrap import intervals, paired_test
from hjtools.scoring.listing import list_errors

B, I = "BunsetuBILabel=B", "BunsetuBILabel=I"  # noqa: E741
NOUN, PARTICLE = "名詞-普通名詞-一般", "助詞-格助詞"


def counts(system, gold, **options):
    return {
        name: tuple(score)
        for name, score in evaluate(parse(system), parse(gold), **options).metrics.items()
    }


def bunsetsu(*texts):
    return conllu(*(f"{text} _ _ _ {B}" for text in texts))


def test_scores_worked_out_on_paper():
    gold = conllu(f"山桜 {NOUN} _ _ {B}", f"の {PARTICLE} _ _ {I}", f"花 {NOUN} _ _ {B}")
    system = conllu(
        f"山 {NOUN} _ _ {B}", f"桜 {NOUN} _ _ {I}", f"の 助詞-準体助詞 _ _ {I}"
    ) + conllu(f"花 {NOUN} _ _ {B}")
    assert counts(system, gold) == {
        "sentence": (0, 2, 1),
        "suw": (2, 4, 3),
        "suw_pos": (1, 4, 3),
        "suw_lemma": (1, 4, 3),
        "bunsetsu": (2, 2, 2),
    }
    assert counts(system, gold, pos_depth=1)["suw_pos"] == (2, 4, 3)
    score = evaluate(parse(system), parse(gold)).metrics["suw"]
    assert (score.precision, score.recall, score.f1) == pytest.approx((1 / 2, 2 / 3, 4 / 7))


def test_arcs_by_kind():
    def tree(head, relation):
        luw = "LUWBILabel={}|LUWPOS={}".format
        return conllu(
            f"山 {NOUN} {head} {relation} {B}|{luw('B', NOUN)}",
            f"に _ 1 case {I}|{luw('B', PARTICLE)}",
            f"より _ 2 fixed {I}|{luw('I', PARTICLE)}",
            f"雪 {NOUN} 5 nsubj:outer {B}|{luw('B', NOUN)}",
            f"降る _ 0 root {B}|{luw('B', '動詞-一般')}",
        )

    found = counts(tree(4, "nmod").replace("nsubj:outer", "nsubj"), tree(5, "obl"), detail=True)
    assert (found["uas"], found["las"], found["uas_between_luws"]) == (
        (4, 5, 5),
        (4, 5, 5),
        (3, 4, 4),
    )
    assert (found["las_argument"], found["las_adverbial"]) == ((1, 1, 1), (0, 0, 1))
    assert (found["uas_multiword:により"], found["bunsetsu_dep"]) == ((0, 1, 1), (1, 2, 2))


def test_agreement_of_reordered_sentences():
    gold = bunsetsu("私は、", "今日", "本を", "読む。") + bunsetsu("雨が", "また", "降る。")
    system = bunsetsu("本を、", "私は", "今日", "読む。") + bunsetsu("雨が", "また", "降る。")
    assert counts(system, gold) == {"pair_agreement": (2, 4, 4), "sentence_agreement": (1, 2, 2)}


@pytest.mark.parametrize(
    ("system", "message"),
    [
        (
            bunsetsu("花、", "散る"),
            r"system has 花、→散る \(test, line 1\), but the gold has 花、→咲く",
        ),
        (bunsetsu("花、"), "the system ends where the gold has 花、→咲く"),
        (bunsetsu("花", "咲く"), "the texts differ"),
        ("", "the system ends"),
    ],
)
def test_texts_that_differ_show_where(system, message):
    with pytest.raises(DataError, match=message):
        counts(system, bunsetsu("花、", "咲く"))


def test_intervals_and_the_paired_test():
    right, wrong = conllu("山", "桜"), conllu("山桜")
    good, poor = (
        evaluate(parse((right * n + wrong * (10 - n)) * 8), parse(right * 80), keep_rows=True)
        for n in (9, 4)
    )
    low, high = intervals(good, 300)["suw"]
    assert 0.8 < low < good.metrics["suw"].f1 < high < 1
    assert paired_test(good, poor, 300)["suw"] < 0.01
    assert paired_test(good, good, 300)["suw"] == 1


def test_errors_side_by_side():
    rows = list(
        list_errors(parse(conllu("見", "山", "桜", "の")), parse(conllu("見", "山桜", "の")), "suw")
    )
    assert rows[1:] == ["1\t見\t山桜\t山 桜\tの\n"]


def test_the_command_prints_a_table_or_json():
    assert run("hj-score gold.conllu", GOLD, cwd=SAMPLES).split("\n")[1].split() == [
        "sentence",
        *["100.00"] * 3,
        "3",
        "3",
    ]
    report = json.loads(run("hj-score --json --compare gold.conllu gold.conllu", GOLD, cwd=SAMPLES))
    assert report["metrics"]["luw_lemma"]["f1"] == report["metrics"]["las"]["p"] == 1
    assert "suws:gold" in report["signature"]


def test_a_cut_off_stream_is_never_a_success():
    assert "the system ends" in failure(
        "hj-score gold.conllu", GOLD[: GOLD.index("\n\n") + 2], cwd=SAMPLES
    )


def test_errors_follow_the_pos_depth(tmp_path):
    (tmp_path / "gold").write_text(conllu(f"の {PARTICLE}"), "utf-8")
    command, system = "hj-score gold --errors suw_pos", conllu("の 助詞-準体助詞")
    assert "の/助詞-準体助詞" in run(command, system, cwd=tmp_path)
    assert run(f"{command} --pos-depth 1", system, cwd=tmp_path).count("\n") == 1


def test_a_very_long_sentence_is_scored_in_order_or_out_of_it():
    texts = [f"第{number}番" for number in range(30_000)]
    gold, swapped = bunsetsu(*texts), bunsetsu(texts[1], texts[0], *texts[2:])
    assert counts(gold, gold)["bunsetsu"] == (30_000,) * 3
    pairs = 29_999 * 29_998 // 2
    assert counts(swapped, gold)["pair_agreement"] == (pairs - 1, pairs, pairs)


def test_a_layer_counts_only_in_the_sentences_where_the_gold_has_it():
    gold = bunsetsu("花", "咲く") + conllu("月", "出る")
    assert counts(bunsetsu("花", "咲く") + bunsetsu("月", "出る"), gold)["bunsetsu"] == (2, 2, 2)
