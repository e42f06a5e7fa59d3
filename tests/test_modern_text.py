"""Everyday modern text, where the modern dictionary alone goes wrong."""

import pytest
from helpers import forms

from hjtools import SuwAnalyser


@pytest.mark.parametrize(
    "text", ["あの店は高い。", "昨日、あの大きな犬を見た。", "あの「雪国」を読む。"]
)
def test_ano_before_a_phrase_is_a_demonstrative(analyse, text):
    [word] = [w for w in analyse(text)[0].tokens if w.form == "あの"]
    assert (word.xpos, word.lemma, word.upos) == ("連体詞", "彼の", "DET")


def test_ano_before_a_pause_stays_an_interjection(analyse):
    assert analyse("あの、すみません。")[0].tokens[0].upos == "INTJ"


@pytest.mark.parametrize(
    "sentences",
    [
        ["会場はB2？", "受付は3階です。"],
        ["それはOK！", "次に行こう。"],
        ["答えは42!", "簡単でしょう。"],
        ["Yahoo!ニュースを読んだ。"],
        ["詳細はexample.com/a?b=1にあります。"],
    ],
)
def test_marks_after_latin_letters_and_digits(analyse, sentences):
    assert [s.comment("text") for s in analyse("".join(sentences))] == sentences


def test_radicals_are_read_as_kanji_and_written_as_typed(analyse):
    [sentence] = analyse("東京へ\u2f8fくのは\u2ed1い旅です。")
    found = {word.form: word.lemma for word in sentence.tokens}
    assert (found["\u2f8fく"], found["\u2ed1い"]) == ("行く", "長い")


def test_a_users_word_with_a_full_stop_does_not_end_the_sentence(tmp_path):
    (tmp_path / "words.csv").write_text("モーニング娘。,名詞-固有名詞-一般\n", "utf-8")
    analyse = SuwAnalyser(user_dicts=tmp_path / "words.csv")
    first, second = analyse("モーニング娘。の曲を聴いた。よかった。")
    assert forms([first])[:2] == ["モーニング娘。", "の"]
    assert second.text == "よかった。"


@pytest.mark.parametrize("text", ["3.5キロ走った。", "３．５キロ走った。"])
def test_a_decimal_point_is_punctuation(analyse, text):
    assert [word.upos for word in analyse(text)[0].tokens[:3]] == ["NUM", "PUNCT", "NUM"]
