import json

import numpy as np
import pytest
from helpers import GENJI, GOLD, MODERN, SAMPLES, conllu, failure, parse, run, write

from hjtools import BunsetsuChunker, LuwChunker, Parser, Sentence, SuwAnalyser, Word
from hjtools.analysers.chunk.chunker import overlapping_windows, stitch
from hjtools.io.formats.units import write_spaced

TABLE_7 = "さるわざせずは、恨むることもありなむなど"


def spaced(sentences, unit):
    return "".join(write_spaced(sentences, unit)).rstrip()


def test_the_headline_pipe():
    scores = json.loads(
        run(
            "cat genji.txt | hj-suw | hj-luw --model heian | hj-score --json gold.conllu",
            cwd=SAMPLES,
        )
    )
    assert (
        min(scores["metrics"][name]["f1"] for name in ("suw", "luw", "luw_pos", "bunsetsu")) > 0.93
    )


def test_the_papers_table_7(chunk):
    [sentence] = chunk(TABLE_7)
    assert spaced([sentence], "luw") == "さる わざ せ ず は 、 恨むる こと も あり な む など"
    assert spaced([sentence], "bunsetsu") == "さる わざ せずは、 恨むる ことも ありなむなど"
    letters = {"動詞": "V", "名詞": "N", "助動": "A", "助詞": "P", "補助": "S"}
    assert "".join(letters[luw.pos[:2]] for luw in sentence.luws) == "VNVAPSVNPVAAP"


@pytest.mark.parametrize(
    ("text", "form", "pos", "lemma", "reading"),
    [
        (
            "昔のことを思ひいでけり。",
            "思ひいで",
            "動詞-一般-文語下二段-ダ行",
            "思い出ず",
            "オモイイズ",
        ),
        ("歌をよみたまへり。", "よみたまへ", "動詞-一般-文語四段-ハ行", "読み給う", "ヨミタマウ"),
        (
            "いそがせたまひけり。",
            "いそがせたまひ",
            "動詞-一般-文語四段-ハ行",
            "急がせ給う",
            "イソガセタマウ",
        ),
        ("いと悲しき心地す。", "悲しき", "形容詞-一般-文語形容詞-シク", "悲し", "カナシ"),
        ("是は此辺りの者で御ざる。", "で御ざる", "助動詞-文語四段-ラ行", "で御座る", "デゴザル"),
        ("毎日練習している。", "練習し", "動詞-一般-サ行変格", "練習する", "レンシュウスル"),
        ("毎日練習している。", "ている", "助動詞-上一段-ア行", "ている", "テイル"),
        ("歴史について話した。", "について", "助詞-格助詞", "について", "ニツイテ"),
    ],
)
def test_luw_pos_lemma_and_reading(chunk, text, form, pos, lemma, reading):
    assert (form, pos, lemma, reading) in [luw[2:] for luw in chunk(text)[0].luws]


def test_needs_only_form_lemma_and_xpos(chunk):
    sentences = chunk(GENJI + MODERN)
    bare = [Sentence([Word(w.form, w.lemma, xpos=w.xpos) for w in s.words]) for s in sentences]
    assert spaced(LuwChunker()(bare), "luw") == spaced(sentences, "luw")


def test_a_sentence_does_not_depend_on_its_neighbours_or_threads(analyse):
    sentences = analyse(GENJI + MODERN)
    alone = [next(LuwChunker(threads=2)([sentence])) for sentence in sentences]
    assert list(LuwChunker()(sentences)) == alone


@pytest.mark.parametrize("length", [1, 256, 257, 448, 449, 1000])
def test_windows_decide_each_word_once(length):
    windows = overlapping_windows(length)
    assert stitch(windows, ([np.arange(*window)] for window in windows)).tolist() == list(
        range(length)
    )


def test_a_sentence_longer_than_the_window_is_chunked_to_its_end(chunk):
    [sentence] = chunk("人々参りたまひて、" * 200 + "帰りたまひけり。")
    assert spaced([sentence], "bunsetsu") == "人々 参りたまひて、 " * 200 + "帰りたまひけり。"


def test_bunsetsu_respect_a_corrected_luw(chunk):
    [sentence] = chunk(TABLE_7)
    sentence.words[2] = sentence.words[2].with_misc({"LUWBILabel": "I"})
    [result] = BunsetsuChunker()([sentence])
    assert spaced([result], "bunsetsu").startswith("さる わざせずは、 ")
    assert result.luws == sentence.luws


def test_luws_respect_bunsetsu_that_come_alone(analyse):
    [sentence] = BunsetsuChunker()(analyse("思ひ出でたまひけり。"))
    assert not sentence.luws
    sentence.words[1] = sentence.words[1].with_misc({"BunsetuBILabel": "B"})
    assert spaced(LuwChunker()([sentence]), "luw") == "思ひ 出でたまひ けり 。"


def test_other_layers_and_foreign_items_pass_through():
    text = "# own = note\n" + conllu("花 名詞-普通名詞-一般 0 root NP_B|SpaceAfter=Yes")
    [sentence] = parse(run("hj-luw", text))
    assert sentence.comments == ["# own = note"]
    assert sentence.words[0][:8] == parse(text)[0].words[0][:8]
    assert "NP_B|SpaceAfter=Yes" in sentence.words[0].misc


def test_tsv_between_filters_changes_nothing(chunk):
    assert run("hj-suw --to tsv | hj-luw --to tsv | hj-convert", GENJI) == write(chunk(GENJI))


@pytest.mark.parametrize(
    "text", [GENJI, conllu("花 名詞-一般"), conllu("花")], ids=["raw", "ipadic", "no-xpos"]
)
@pytest.mark.parametrize("command", ["hj-luw", "hj-depparse"])
def test_input_without_unidic_words_names_hj_suw(command, text):
    assert "run hj-suw" in failure(command, text)


def test_unknown_names_are_refused():
    assert "heian, kamakura" in failure("hj-luw --model jomon", GOLD, status=2)
    assert "period 'jomon'" in failure("hj-luw", GOLD.replace("heian", "jomon"))


@pytest.mark.parametrize("analyser", [LuwChunker, Parser])
@pytest.mark.parametrize(
    ("old", "usual"),
    [
        ("天皇ハ國ノ元首ニシテ統治權ヲ總攬ス", "天皇は国の元首にして統治権を総攬す"),
        ("法律ノ定ムル所ニ從ヒ納稅ノ義務ヲ有ス", "法律の定むる所に従ひ納稅の義務を有す"),
    ],
)
def test_katakana_and_old_kanji_are_chunked_as_the_usual_spelling(analyser, old, usual):
    first, second = analyser()(SuwAnalyser("meiji")([old, usual]))
    assert [(luw.end, luw.pos) for luw in first.luws] == [(luw.end, luw.pos) for luw in second.luws]
    assert (first.bunsetsu, first.heads) == (second.bunsetsu, second.heads)


def test_a_verb_of_one_kana_keeps_its_sound():
    [sentence] = LuwChunker()(SuwAnalyser("heian")("日を経て"))
    assert (sentence.luws[2].lemma, sentence.luws[2].reading) == ("経", "フ")
