import unicodedata

import pytest
from helpers import GENJI, GOLD, MODERN, failure, forms, parse, run, write
from hypothesis import given
from hypothesis import strategies as st

from hjtools import SuwAnalyser
from hjtools.analysers.suw.split import is_unpunctuated
from hjtools.core.periods import OLD_PERIODS


def rebuilt(sentences):
    words = [word for sentence in sentences for word in sentence.words]
    text = "".join(
        w.get("SpacesBefore") + (w.get("Source") or w.form) + w.space_after for w in words
    )
    return text[:-1]  # the line break


@pytest.mark.parametrize(
    ("text", "period"),
    [
        ("月のいと明かき夜、人々集まりて歌詠みけり。", "heian"),
        (
            "判官これを聞いて、「さらば寄せよ」とて、五百余騎をめいて駆けられけれども、かなはじとや思はれけん、引き退いてんげり。",
            "kamakura",
        ),
        ("あしひきの山の黄葉見らむ妹をし思ほゆるかも", "nara"),
        ("コウおめへ、わつちやアそんな事はしらねへよ。", "edo"),
        ("彼はぢつと默つてゐたが、やがて笑ふやうに言つた。", "prewar"),
        ("是は此辺りに住居致す者で御ざる。", "muromachi"),
        ("蓋し國の盛衰は人民の智愚に在りと云はざる可らず", "meiji"),
        ("天皇ハ国ノ元首ニシテ統治権ヲ総攬ス", "meiji"),
        ("明日は雨が降るそうです。", "modern"),
        ("ねえ、いっしょにあそぼうよ。", "modern"),
        ("東京都", "modern"),
    ],
)
def test_tells_the_period_of_one_line(analyse, text, period):
    assert [s.comment("period") for s in analyse(text)] == [period]


def test_follows_a_change_of_period_and_keeps_short_lines_in_it(analyse):
    sentences = analyse(GENJI + "花。\n" + MODERN + "花。\n" + GENJI)
    assert [s.comment("dictionary") for s in sentences] == ["heian"] * 4 + ["unidic-lite"] * 3 + [
        "heian"
    ] * 3


def test_a_work_keeps_its_period_through_a_sentence_like_another_s(analyse):
    kyogen = "是は此辺りに住居致す者で御ざる。\n"
    literary = (
        "蓋し國の盛衰は人民の智愚に在りと云はざる可らず。\n故に學を勉むるは今日の急務なり。\n"
    )
    mixed = literary * 5 + "月のいと明かき夜、人々集まりて歌詠みけり。\n" + literary
    assert {s.comment("period") for s in analyse(mixed)} == {"meiji"}
    assert analyse(mixed + kyogen * 30)[-1].comment("period") == "muromachi"


def test_an_old_quotation_in_modern_prose_is_analysed_as_old(analyse):
    text = "兼好は「おのづから目さめたらんのみぞ、いとうれしかるべき」と書いているのです。"
    [sentence] = analyse(text)
    words = {word.form: word for word in sentence.tokens}
    assert sentence.comment("period") == "modern"
    assert (words["たら"].lemma, words["ん"].lemma, words["いる"].lemma) == ("たり", "む", "居る")


def test_modern_verse_in_kana_is_modern(analyse):
    verse = "あめが ふる ふる\nおにわに ふるよ\nかえるが ないて\nよろこんで いる\n"
    assert {s.comment("period") for s in analyse(verse)} == {"modern"}


@pytest.mark.parametrize("period", OLD_PERIODS)
def test_every_period_works_with_every_filter(period):
    text = run(f"hj-suw --model {period} | hj-luw | hj-depparse", "風吹きて花散りぬ。")
    [sentence] = parse(text)
    assert sentence.comment("period") == period
    assert [b.form for b in sentence.bunsetsu] == ["風", "吹きて", "花", "散りぬ。"]


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("雨だ。傘がない！どうする？", ["雨だ。", "傘がない！", "どうする？"]),
        (
            "彼は「行く。今すぐだ。」と言った。私も行った。",
            ["彼は「行く。今すぐだ。」と言った。", "私も行った。"],
        ),
        ("「行くよ。」「私も。」", ["「行くよ。」", "「私も。」"]),
        ("Yahoo!で3.5キロと調べた。", ["Yahoo!で3.5キロと調べた。"]),
        ("翁「日暮れぬ。いざ帰らむ。」と言ふ。", ["翁「日暮れぬ。", "いざ帰らむ。」と言ふ。"]),
    ],
)
def test_splits_sentences(analyse, text, sentences):
    assert [s.comment("text") for s in analyse(text)] == sentences


@pytest.mark.parametrize(
    ("text", "is_literary"),
    [
        ("書を讀み、道を論じ、これを人に教へ、力を盡し、國を愛するものなり。", True),
        ("書を讀み、道を論じ、これを人に教へ、力を盡し、國を愛するものです。", False),
    ],
)
def test_a_sentence_s_auxiliaries_decide_the_style_of_its_conjugations(text, is_literary):
    [sentence] = SuwAnalyser("meiji")(text)
    verbs = [word for word in sentence.words if word.pos.startswith("動詞")]
    assert [word.form for word in verbs] == ["讀み", "論じ", "教へ", "盡し", "愛する"]
    assert {word.ctype.startswith("文語") for word in verbs} == {is_literary}


def test_a_listed_word_keeps_its_conjugation_in_either_style(tmp_path):
    (tmp_path / "words.csv").write_text("讀む,動詞-一般,読む,ヨム,文語四段-マ行\n", "utf-8")
    [sentence] = SuwAnalyser("meiji", user_dicts=tmp_path / "words.csv")("書を讀み、寢ました。")
    assert sentence.words[2].ctype == "文語四段-マ行"


def test_a_half_width_stop_is_punctuation():
    assert is_unpunctuated("あ" * 70) and not is_unpunctuated("あ" * 70 + "?")


def test_cuts_unpunctuated_text_at_its_sentences(analyse):
    parts = [
        "むかしをとこありけり",
        "その女いとかなしとおもひてなくなくかへりたまひぬ",
        "夜もふけぬれは人々みなまかてたまひにけり",
        "あくる日のあしたに御ふみありあはれなることおほくかきたまへり",
    ]
    found = [s.text for s in analyse("".join(parts))]
    assert "".join(found) == "".join(parts)
    assert len(set(found) & set(parts)) >= 2
    assert len(list(SuwAnalyser(split="punctuation")("".join(parts)))) == 1


@pytest.mark.parametrize(
    ("text", "form", "lemma"),
    [
        ("風の音をきゝて、いとあはれと思ひけり。", "きゝ", "聞く"),
        ("いよ／＼悲しくなりにけり。", "いよ／＼", "愈"),
        ("しみ〴〵とあはれに思ひけり。", "しみ〴〵", "染み染み"),
        ("國ヲ治メントスル者ナリ", "治メ", "収める"),
        ("鳥の聲を聞きて歸りけり。", "聲", "声"),
        ("うくひすのなくこゑをきけはこひしかりけり", "うくひす", "鶯"),
        ("ほとゝぎす鳴きつる方をながめ給へり。", "ほとゝぎす", "時鳥"),
    ],
)
def test_looks_up_old_spellings_and_writes_them_as_typed(analyse, text, form, lemma):
    assert (form, lemma) in [(w.form, w.lemma) for s in analyse(text) for w in s.words]


@pytest.mark.parametrize(
    "text",
    [
        *(
            "春は あけぼの ",
            "　春は曙",
            "花\0散る",
            "花\t散る\u2028なり",
            "# 春は曙",
            "さて…あはれ〜〜〜",
        ),
        *(
            "葛\U000e0100城の山",
            "か゛らす",
            "👍🏽だ",
            "\ufa19の社",
            "ｶﾞﾗｽだ",
            ', " | = _ * EOS 心',
            "か\u3099らす",
        ),
    ],
)
def test_the_source_can_be_rebuilt(analyse, text):
    sentences = parse(write(analyse(text)))
    assert rebuilt(sentences) == text
    assert all(form.strip() == form != "" for form in forms(sentences))


@given(
    st.text(
        st.sampled_from(
            'あかゝゞ花々。、「」 \t\0\u3099゛アｶﾞ1a!?／＼\u200d👍\U000e0100|\\"\u3000\ufa19'
        ),
        min_size=1,
    )
)
def test_no_character_is_lost(analyse, text):
    sentences = parse(write(analyse("花" + text)))
    assert rebuilt(sentences) == "花" + text


@pytest.mark.parametrize("word", ["葛\U000e0100", "か゛", "👍🏽"])
def test_a_mark_stays_with_its_base(analyse, word):
    assert any(word in form for form in forms(analyse(f"その{word}らしい")))


def test_a_long_line_loses_nothing(analyse):
    text = "花散る" * 6000
    assert "".join(forms(analyse(text))) == text


def test_marks_unknown_words_and_fills_upos(analyse):
    [sentence] = analyse("ズヴォロギュアを勉強する。")
    tags = [(w.form, w.upos, w.get("Unknown")) for w in sentence.words]
    assert tags[:4] == [
        ("ズヴォロギュア", "NOUN", "Yes"),
        ("を", "ADP", ""),
        ("勉強", "VERB", ""),
        ("する", "AUX", ""),
    ]


@pytest.mark.parametrize(
    "data",
    [
        *(GENJI.encode(name) for name in ("utf-8-sig", "utf-16", "cp932", "euc-jp")),
        GENJI.replace("\n", "\r\n").encode(),
        GENJI.rstrip().encode(),
        unicodedata.normalize("NFD", GENJI).encode(),
    ],
    ids=["bom", "utf-16", "cp932", "euc-jp", "crlf", "no-newline", "decomposed"],
)
def test_files_as_saved_give_the_same_words(analyse, data):
    assert run("hj-suw --to text", data, LC_ALL="C") == write(analyse(GENJI), "text")


@pytest.mark.parametrize("text", ["", "\n \n\n"])
def test_empty_input_gives_nothing(text):
    assert run("hj-suw | hj-luw | hj-depparse | hj-reorder", text) == ""


def test_damaged_utf8_names_its_line():
    assert "stdin, line 3" in failure("hj-suw", (GENJI * 3).encode()[:-2])


def test_refuses_analysed_input():
    assert "hj-luw" in failure("hj-suw", GOLD)


def test_refuses_a_line_past_the_limit():
    assert "line 2: a line may have at most 1,000,000" in failure(
        "hj-suw", "花。\n" + "花" * 1_000_001
    )


def test_ids_count_lines_through_all_files(tmp_path):
    (tmp_path / "a").write_text("雨だ。雪だ。\n\n", "utf-8")
    ids = [s.comment("sent_id") for s in parse(run("hj-suw a a --id-prefix x:", cwd=tmp_path))]
    assert ids == ["x:s1-1", "x:s1-2", "x:s3-1", "x:s3-2"]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("さて…", "utf-8"),
        ("「まろぞ」と答ふ。", "cp932"),
        ("￥Ｗ春日野は／けふはなやきそ", "cp932"),
    ],
)
def test_short_texts_are_decoded_rightly(text, encoding):
    assert run("hj-suw --to text", text.encode(encoding)).replace(" ", "") == text + "\n"


def test_one_line_of_utf8_cut_short_is_not_taken_for_another_encoding():
    assert "line 1" in failure("hj-suw", "春はあけぼの。".encode()[:20])
