import re

import pytest
from helpers import GENJI, MODERN, ROOT, forms, parse, run, write

from bench.reordering import Gold, hard_sentences, shuffles_of
from hjtools import Reorderer
from hjtools.analysers.reorder import DECODERS
from hjtools.analysers.reorder.rewrite import rewrite

HARD = "本を図書館で昨日私は読んだ。"
EASY = ("私は昨日図書館で本を読んだ。", "昨日私は図書館で本を読んだ。")


def texts(sentences):
    return [sentence.comment("text") for sentence in sentences]


def arcs(sentence):
    return sorted(
        (w.form, w.deprel, sentence.words[int(w.head) - 1].form)
        for w in sentence.words
        if w.head != "0"
    )


def test_restores_a_hard_sentence_and_leaves_good_ones():
    easy, *good = run("hj-suw | hj-reorder --to text", HARD + "\n" + MODERN).split()
    assert easy in EASY
    assert good == MODERN.split()


def test_diff_shows_only_what_changed():
    lines = run("hj-suw | hj-reorder --to diff", MODERN + HARD).splitlines()
    assert lines[:2] == ["@@ s3-1", f"- {HARD}"]
    assert len(lines) == 3
    assert re.search(r"\[.+\].*読んだ。$", lines[2])


def test_the_margin_keeps_the_input(analyse):
    assert texts(Reorderer(min_gain=1000)(analyse(HARD))) == [HARD]


def test_the_tree_follows_the_words(depparse):
    [before] = depparse("　" + HARD)
    [after] = parse(write(Reorderer()([before])))
    assert after.text != before.text == after.comment("original_text")
    assert arcs(after) == arcs(before)
    assert after.words[0].get("SpacesBefore") == "　"
    places = [int(place) - 1 for place in after.comment("permutation").split()]
    assert [forms([after])[a:b] for a, b in after.bunsetsu] == [
        forms([before])[slice(*before.bunsetsu[p])] for p in places
    ]
    assert after.bunsetsu_heads == [4, 4, 4, 4, -1]


@pytest.mark.parametrize(
    ("order", "text"),
    [([1, 0, 2], "本を、彼は読んだ。"), ([0, 1, 2], "彼は、本を読んだ。")],
)
def test_a_comma_goes_to_the_phrase_that_reaches_far(depparse, order, text):
    [sentence] = depparse("彼は、本を読んだ。")
    result = rewrite(sentence, order, [2, 2, -1])
    assert result.text == text
    assert result.words[2].head == "1"


@pytest.mark.parametrize("decoder", DECODERS)
def test_nothing_crosses_a_bracket(analyse, decoder):
    text = '友達に「本を昨日僕は読んだ」と駅で（とても小さな声で）彼は言った。\n手紙を"家で昨日書いた"と私は思う。'
    for before, after in zip(
        analyse(text), Reorderer(decoder=decoder, min_gain=0)(analyse(text)), strict=True
    ):
        assert sorted(forms([after])) == sorted(forms([before]))
        inside = [
            sorted(map(sorted, re.findall('「.*?」|（.*?）|".*?"', s.text)))
            for s in (before, after)
        ]
        assert inside[0] == inside[1]


def test_old_text_passes_through_unless_a_model_is_named(analyse):
    sentences = analyse(GENJI)
    assert list(Reorderer(min_gain=0)(sentences)) == sentences
    assert all(sentence.bunsetsu for sentence in Reorderer("modern")(sentences))


@pytest.mark.parametrize("decoder", DECODERS)
def test_short_and_very_long_sentences(analyse, decoder):
    reorder = Reorderer(decoder=decoder, min_gain=0)
    assert texts(reorder(analyse("走った。\n彼が走った。"))) == ["走った。", "彼が走った。"]
    long = analyse("本を学校で彼は、" * 150 + "読んだ。")
    assert sorted(forms(reorder(long))) == sorted(forms(long))


DOCUMENT = """

　今日は晴れ。 明日は  雨だ。　たぶん。


  Hello world.\tこれは
｢ﾊﾝｶｸ｣とか\u3099くせい。\x20\x20
{}春はあけぼの。やうやう白くなりゆく山ぎは、少しあかりて。
"""


@pytest.mark.parametrize("pipe", ["hj-suw", "hj-suw --to tsv", "hj-suw | hj-depparse"])
def test_text_is_the_whole_document(pipe):
    result = run(f"{pipe} | hj-reorder --to text", DOCUMENT.format(HARD + "\n\n"))
    assert result in [DOCUMENT.format(easy + "\n\n") for easy in EASY]


def test_sentences_from_elsewhere_get_a_line_each(analyse):
    bare = write(sentence.replace(comments=[]) for sentence in analyse("雨だ。雪だ。"))
    assert run("hj-reorder --to text", bare) == "雨だ。\n雪だ。\n"


def test_a_checkpoint_of_the_first_release_still_reorders(chunk):
    """Its network reads words. It was trained on one sentence; never write it again."""
    old = ROOT / "tests/checkpoints/reorder-0.1.0"
    assert texts(Reorderer(old, min_gain=0)(chunk(HARD))) == [EASY[0]]
    assert texts(Reorderer(old)(chunk(HARD))) == [EASY[0]]
    unknown = chunk(MODERN + EASY[0])
    assert texts(Reorderer(old, min_gain=1000)(unknown)) == texts(unknown)


def test_the_bundled_model_restores_shuffles_of_our_own_sentences(depparse):
    # Published prose puts a topic first, so the subjects' fixes are not what the network learns.
    usual = [c.fix if c.kind == "modifier" else c.gold.parts for c in hard_sentences("dev")]
    parsed = depparse(["".join(parts) for parts in usual])
    trees = [Gold([b.form for b in s.bunsetsu], s.bunsetsu_heads) for s in parsed]
    inputs, originals = zip(*shuffles_of(trees, is_full=True), strict=True)
    results = Reorderer(min_gain=0)(inputs)
    restored = sum(a.text == b.text for a, b in zip(results, originals, strict=True))
    assert restored / len(inputs) > 0.42
