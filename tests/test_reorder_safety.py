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
本を三冊、駅前にできたばかりの店で買った。
"""


def test_good_and_ambiguous_sentences_are_left_alone():
    assert run("hj-suw | hj-reorder --to text", GOOD) == GOOD
    assert run("hj-suw | hj-depparse | hj-reorder --to text", GOOD) == GOOD


def test_the_bundled_model_improves_hard_sentences_and_harms_none(analyse):
    cases = hard_sentences("dev")
    results = Reorderer()(analyse(["".join(case.gold.parts) for case in cases]))
    verdicts = [case.verdict(ours.text) for case, ours in zip(cases, results, strict=True)]
    assert verdicts.count("improved") >= 25
    assert "harmed" not in verdicts


def reversed_if_allowed(sentence, heads):
    """The text, under a network that wants every pair the other way round."""
    before = np.tril(np.full((len(heads),) * 2, 9, dtype=np.float32), -1)
    order = moves.order_after(moves.proposed(sentence, heads, before - before.T), heads)
    return "|".join(sentence.bunsetsu[b].form for b in order)


@pytest.mark.parametrize(
    ("text", "heads", "result"),
    [
        ("本を|彼が|読んだ。", [2, 2], "彼が|本を|読んだ。"),
        ("速く|止まらずに|走る。", [2, 2], "止まらずに|速く|走る。"),
        ("医者と|息子は|なった。", [2, 2], "息子は|医者と|なった。"),
        ("太郎と|若い|花子が|来た。", [2, 2, 3], None),  # a conjunct
        ("太郎と|花子が|本を|読んだ。", [3, 3, 3], None),  # which the tree has missed
        ("象は|鼻が|長い。", [2, 2], None),
        ("食べて、|歩いて、|寝た。", [2, 2], None),
        ("朝に|駅に|着く。", [2, 2], None),
        ("東京から|大阪まで|歩く。", [2, 2], None),
        ("昨年は|地震で、|休んだ。", [2, 2], None),
        ("困るのは|降れば|濡れるからだ。", [2, 2], None),
        ("しかし|彼は|来た。", [2, 2], None),
        ("本を|三冊|買った。", [2, 2], None),
        ("太郎は|自分を|責めた。", [2, 2], None),
        ("花子に|彼女の|本を|返す。", [3, 2, 3], None),
        ("全員が|一冊を|読んだ。", [2, 2], None),
        ("部屋を|静かに|する。", [2, 2], None),
    ],
)
def test_which_phrases_may_pass_each_other(chunk, text, heads, result):
    [sentence] = chunk(text.replace("|", ""))
    assert reversed_if_allowed(sentence, [*heads, -1]) == (result or text)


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
