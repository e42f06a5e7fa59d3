"""By default, hj-reorder never changes what a sentence means."""

import numpy as np
import pytest
from helpers import run

from bench.reordering import hard_sentences
from hjtools import Reorderer
from hjtools.analysers.reorder import ambiguity, moves, safety
from hjtools.analysers.reorder.tree import is_head_final_tree

GOOD = """\
だが、生真面目な彼は少し困った顔をしてこう言った。
トヨタ自動車とNTTは、AIを使った自動運転技術の開発に5000億円を投資すると発表した。
トヨタ自動車とNTTは自動運転技術の開発に5000億円を投資すると発表した。
白い横線の引かれた厚手の紙を使う。
象は鼻が長い。
いまこれを飲むと眠れなくなる。
兄は、あわてて家へかえって来たのである。
大切に恩師が譲ってくれた万年筆を使っている。
警官は自転車で逃げる泥棒を追いかけた。
歯を磨いて、子どもに頼まれていた長い絵本を読んで、寝た。
首都の東京は江戸と呼ばれた時代から多くの人が住む町だった。
講師の佐藤氏は専門家である。
北海道に本社を置く山川商事は商社である。
切手を五枚窓口で退屈そうにしていた局員から買った。
本を三冊、駅前にできたばかりの店で買った。
"""


def test_good_and_ambiguous_sentences_are_left_alone():
    assert run("hj-suw | hj-reorder --to text", GOOD) == GOOD
    assert run("hj-suw | hj-depparse | hj-reorder --to text", GOOD) == GOOD


def test_the_bundled_model_improves_half_the_hard_sentences_and_harms_one_in_a_hundred(analyse):
    cases = hard_sentences("dev")
    results = Reorderer()(analyse(["".join(case.gold.parts) for case in cases]))
    verdicts = [case.verdict(ours.text) for case, ours in zip(cases, results, strict=True)]
    assert verdicts.count("improved") >= len(cases) / 2
    assert verdicts.count("harmed") <= len(cases) / 100


def test_a_mended_sentence_is_seldom_changed_again(analyse):
    fixes = ["".join(case.fix) for case in hard_sentences("dev")]
    changed = [ours for ours in Reorderer()(analyse(fixes)) if ours.text not in fixes]
    assert len(changed) < len(fixes) / 20


def reversed_if_allowed(sentence, heads, nats=9):
    """The text, under a network that wants every pair the other way round."""
    before = np.tril(np.full((len(heads),) * 2, nats, dtype=np.float32), -1)
    order = moves.order_after(moves.proposed(sentence, heads, before - before.T), heads)
    return "|".join(sentence.bunsetsu[b].form for b in order)


@pytest.mark.parametrize(
    ("text", "heads", "result"),
    [
        ("本を|彼が|読んだ。", [2, 2], "彼が|本を|読んだ。"),
        ("速く|止まらずに|走る。", [2, 2], "止まらずに|速く|走る。"),
        ("医者と|息子は|なった。", [2, 2], "息子は|医者と|なった。"),
        ("規則により|事故について|話す。", [2, 2], "事故について|規則により|話す。"),
        ("太郎と|若い|花子が|来た。", [2, 2, 3], None),  # a conjunct
        ("太郎と|花子が|本を|読んだ。", [3, 3, 3], None),  # which the tree has missed
        ("象は|鼻が|長い。", [2, 2], None),
        ("食べて、|歩いて、|寝た。", [2, 2], None),
        ("朝に|駅に|着く。", [2, 2], None),
        ("東京から|大阪まで|歩く。", [2, 2], None),
        ("昨年は|地震で、|休んだ。", [2, 2], None),
        ("困るのは|降れば|濡れるからだ。", [2, 2], None),
        ("しかし|彼は|来た。", [2, 2], None),
        ("ところが|本を|買った。", [2, 2], None),
        ("本を|そこで|買った。", [2, 2], None),
        ("本を|三冊|買った。", [2, 2], None),
        ("客が|一人|暗い|店に|残った。", [4, 3, 3, 4], None),
        ("東和社は|同社が|作った|品を|売る。", [4, 2, 3, 4], None),
        ("講師の|佐藤氏は|専門家だ。", [2, 2], None),
        ("回復も|問題では|ある。", [2, 2], None),
        ("太郎は|自分を|責めた。", [2, 2], None),
        ("花子に|彼女の|本を|返す。", [3, 2, 3], None),
        ("全員が|一冊を|読んだ。", [2, 2], None),
        ("部屋を|静かに|する。", [2, 2], None),
        ("自分が|育った|町を|描く。", [3, 2, 3], None),  # which may all be the relative clause's
        ("京都から|届いた|品を|送る。", [3, 2, 3], None),
        ("走って|転んだ|子を|助けた。", [3, 2, 3], None),
    ],
)
def test_which_phrases_may_pass_each_other(chunk, text, heads, result):
    [sentence] = chunk(text.replace("|", ""))
    assert reversed_if_allowed(sentence, [*heads, -1]) == (result or text)


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("内服が|治療は|中心だ。", "治療は|内服が|中心だ。"),
        ("建てる|市は|方針だ。", "市は|建てる|方針だ。"),
        ("ロープと|紐を|呼ぶ。", "紐を|ロープと|呼ぶ。"),
        ("学者に|これは|直された。", "これは|学者に|直された。"),
    ],
)
def test_a_doubtful_swap_takes_a_larger_gain(chunk, text, result):
    [sentence] = chunk(text.replace("|", ""))
    assert reversed_if_allowed(sentence, [2, 2, -1], nats=1.5) == text
    assert reversed_if_allowed(sentence, [2, 2, -1]) == result


@pytest.mark.parametrize(
    ("probability", "gain", "parsed", "is_safe"),
    [
        (0.999, 1.5, [1, 2, -1], True),
        (0.99, 1.5, [2, 2, -1], False),  # 4.6 + 1.5 nats
        (0.99, 3.0, [1, 2, -1], True),
        (0.85, 9.0, [2, 2, -1], True),
        (0.85, 9.0, [1, 2, -1], False),  # the parser reads it otherwise
        (0.7, 20.0, [2, 2, -1], False),
    ],
)
def test_a_smaller_gain_takes_a_surer_reading(chunk, probability, gain, parsed, is_safe):
    [sentence] = chunk("本を彼が読んだ。")
    arcs = np.log([[1e-9, 1 - probability, probability], [1e-9, 1e-9, 1], [1e-9, 1e-9, 1]])
    move = moves.Move([range(1, 2), range(1)], head=2, gain=gain)
    verdict = safety.is_safe(
        move, sentence, [2, 2, -1], arcs, score=lambda _: arcs, parse=lambda _: parsed
    )
    assert verdict is is_safe


def test_harmless_arcs_are_those_of_trees_that_the_move_keeps():
    heads = [5, 2, 5, 4, 5, -1]
    move = moves.Move([range(3, 5), range(1, 3)], head=5, gain=1.0)
    order, allowed = moves.order_after([move], heads), moves.harmless_arcs(move, 6)
    assert order == [0, 3, 4, 1, 2, 5]
    assert [np.flatnonzero(row[b + 1 :]).tolist() for b, row in enumerate(allowed[:-1])] == [
        [4],
        [0, 3],
        [2],
        [0, 1],
        [0],
    ]
    assert is_head_final_tree([order.index(heads[b]) for b in order[:-1]] + [-1])
    uniform = np.log(np.full((6, 6), 0.5, dtype=np.float32))
    assert safety.certainty(uniform, np.eye(6, k=1, dtype=bool)) == pytest.approx(0.5**5)


def test_diff_gives_both_readings_of_an_ambiguous_modifier():
    assert run(
        "hj-suw | hj-reorder --to diff", "白い横線の引かれた厚手の紙を使う。"
    ).splitlines() == [
        "@@ s1-1",
        "? 白い → 横線の: [白い]横線の引かれた厚手の紙を使う。",
        "? 白い → 紙を: 横線の引かれた厚手の[白い]紙を使う。",
    ]


def test_heads_to_the_left_are_no_rivals(chunk):
    """A network that reads words may give them any probability."""
    [sentence] = chunk("彼が本を読んだ。")
    arcs = np.log(np.array([[0.1, 0.1, 0.8], [0.4, 0.1, 0.5], [0.4, 0.4, 0.2]], dtype=np.float32))
    assert ambiguity.noted(sentence, [2, 2, -1], arcs, np.zeros_like(arcs)) == sentence
