import pytest
from test_markup import AOZORA, RULE, read, shown, texts

from hjtools import DataError

LEGEND = f"{RULE}\n【テキスト中に現れる記号について】\n\n《》：ルビ\n（例）花《はな》\n{RULE}\n"
FOOTER = """青空文庫作成ファイル：
このファイルは、青空文庫で作られました。入力、校正、制作にあたったのは、ボランティアの皆さんです。
"""
COLOPHON = f"\n\n底本：架空文庫「夏の記」\n入力：某\n{FOOTER}"
WITHOUT_LEGEND = f"夏の記\n某\n\n　新しい書架《ブックシェルフ》が届いた。\n{COLOPHON}"


def work(body, title="題\n某", colophon=COLOPHON):
    return f"{title}\n\n{LEGEND}{body}\n{colophon}"


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("二ヶ月《にかげつ》と〇《れい》", "二ヶ月と〇 二ヶ月=にかげつ 〇=れい"),
        ("この白｜山茶花《さざんか》｜の", "この白山茶花｜の 山茶花=さざんか"),
        ("北風《きたかぜ》小僧《こぞう》", "北風小僧 北風=きたかぜ 小僧=こぞう"),
        ("あの〔cafe' noir〕《カフェ》で", "あのcafé noirで café noir=カフェ"),
        ("〔qu'il a ve'cu〕と〔第二巻〕", "qu'il a vécuと〔第二巻〕"),
        ("小さなα《アルファ》", "小さなα α=アルファ"),
        ("※［＃「口＋耳」、第3水準1-14-94］《ささや》く", "咡く 咡=ささや"),
        ("琅※《ろうかん》［＃「※」は「王＋干」、第3水準1-87-83］", "琅玕 琅玕=ろうかん"),
        ("※［＃「木＋某」、2-3-4］※［＃U+D800、1-2］※［＃U+0007］", "〓〓〓"),
        ("※［＃始め二重山括弧、1-1-52］月※［＃終わり二重山括弧、1-1-53］", "《月》"),
        ("家庭教師［＃「家庭教師」の左に「ガヴァネス」の注記］", "家庭教師 家庭教師=ガヴァネス"),
        ("［＃注記付き］銘［＃「名」の注記付き終わり］", "銘 銘=名"),
        ("山［＃「山」は底本では「※［＃「山＋※［＃「某」］」、3-4］」］川", "山川"),
        ("［＃「富士」のキャプション付きの図（fig1.png）入る］山", "山"),
        ("説（３）［＃「（３）」は行右小書き］とx2［＃「2」は上付き小文字］", "説とx2"),
        ("谷［＃「谷［」に傍点］川と［＃閉じない注", "谷川と［＃閉じない注"),
        ("山の紅葉《もみ\nぢ》と時雨\n《しぐれ》と", "山の紅葉と時雨と 紅葉=もみぢ 時雨=しぐれ"),
    ],
)
def test_notation(line, expected):
    assert shown(work(line)) == [expected]


@pytest.mark.parametrize(
    "document",
    [
        work("花。", title="題\n副題は文である。\n某"),
        work("花。", colophon="\n定本:某\n" + FOOTER.replace("：\n", "：\n\n")),
        work("花。", colophon="［＃本文終わり］\nA translation.\n\n訳：某\n" + FOOTER),
        work("花。", colophon="\n底本：「途中まで」\n入力：某\n"),
        work("花。").replace(f"{RULE}\n【", f"{RULE}\n\n【"),
        work("花。").replace("【テキスト中に現れる記号について】", "［表記について］"),
    ],
)
def test_title_legend_and_colophon_in_their_variants(document):
    assert [(p.text, p.sample) for p in read(document)] == [("花。", "題")]


@pytest.mark.parametrize("ending", ["\n", ""], ids=["newline", "no final newline"])
def test_each_work_in_a_stream_has_its_own_sample(ending):
    translation = work("月。\n雪。", title="冬の記\n某").replace(
        FOOTER, "青空文庫収録ファイル：\nこのファイルは、青空文庫（web）に収録されています。\n"
    )
    stream = "".join(text[:-1] + ending for text in (translation, WITHOUT_LEGEND, work("花。")))
    found = read(stream + "映画《おくりびと》だ。")
    assert [(p.text.strip(), p.sample, p.starts_work) for p in found] == [
        ("月。", "冬の記", True),
        ("雪。", "冬の記", False),
        ("新しい書架が届いた。", "夏の記", True),
        ("花。", "題", True),
        ("映画《おくりびと》だ。", "", True),
    ]


def test_text_before_a_work_is_not_taken_for_its_title():
    assert texts("前の文。\n" + AOZORA) == ["前の文。", *texts(AOZORA)]


def test_a_work_after_plain_text_has_its_sample():
    found = read("前の文。\n" * 20 + work("花。"))
    assert [(p.text, p.sample) for p in found[19:]] == [
        ("前の文。", ""),
        ("花。", "題"),
    ]


def test_a_poem_just_above_a_title_is_kept():
    assert texts("前の文。\n" * 20 + "春の海\n" + work("花。"))[20:] == ["春の海", "花。"]


@pytest.mark.parametrize("lines", range(10))
def test_a_title_is_left_out_after_any_length_of_plain_text(lines):
    assert texts("前の文。\n" * lines + work("花。")) == ["前の文。"] * lines + ["花。"]


def test_a_title_in_brackets_is_no_evidence():
    lines = [
        "映画《おくりびと》を観た。",
        "小説《こころ》｜感想",
        "底本：「全集」による。",
        "夏は夜。",
    ]
    assert texts("\n".join(lines)) == lines


@pytest.mark.parametrize("line", ["蝶《てふ》が舞ふ。", "花が咲《さ》く。", "火事《くわじ》だ。"])
def test_an_excerpt_is_known_by_a_true_reading(line):
    first, second, third = shown(f"{line}\n宇宙《そら》と映画《東京物語》\n底本：「全集」")
    assert "《" not in first
    assert (second, third) == ("宇宙と映画《東京物語》 宇宙=そら", "底本：「全集」")


def test_one_reading_does_not_vouch_for_a_whole_corpus():
    assert (
        texts("花《はな》だ。" + "\n雨だ。" * 60 + "\n映画《おくりびと》")[-1]
        == "映画《おくりびと》"
    )


def test_named_aozora_needs_no_evidence():
    assert shown("宇宙《そら》", "aozora") == ["宇宙 宇宙=そら"]


def test_a_sample_has_no_control_characters():
    assert read(work("花。", title="題\x1b[2J\x85名《めい》\n某"))[0].sample == "題 [2J 名"


def test_a_legend_that_never_ends_is_refused():
    with pytest.raises(DataError, match="line 5: the legend has no closing rule"):
        read(work("花。").replace(f"》\n{RULE}", "》"))


def test_xhtml_reads_as_the_text_file_does():
    body = """　｜山桜《やまざくら》と※［＃「口＋耳」、第3水準1-14-94］と※［＃「口＋世」、U+546D、1-2］
［＃改ページ］
序［＃「序」は同行中見出し］　学［＃レ］而［＃（テ）］説（１）［＃「（１）」は行右小書き］
島［＃割り注］小島《こじま》なり［＃割り注終わり］の 〔qu'un cafe'〕［＃地付き］某
北［＃「北」の左に「きた」のルビ］"""
    page = """<?xml version="1.0" encoding="Shift_JIS"?>
<html><head><link rel="stylesheet" href="../../aozora.css" /><title>某 題</title></head><body>
<div class="metadata"><h1 class="title">題</h1><h2 class="author">某</h2></div>
<div class="main_text">　<ruby><rb>山桜</rb><rp>（</rp><rt>やまざくら</rt><rp>）</rp></ruby>と\
<img alt="※(「口＋耳」、第3水準1-14-94)" class="gaiji" />と※<span class="notes">［＃「口＋世」、U+546D、1-2］</span><br />
<span class="notes">［＃改ページ］</span><br />
<h4 class="dogyo-naka-midashi">序</h4>　学<sub class="kaeriten">レ</sub>而<sup class="okurigana">テ</sup>\
説<sup class="superscript">（１）</sup><br />
島<span class="warichu">（<ruby><rb>小島</rb><rt>こじま</rt></ruby>なり）</span>の \
q<img alt="※(アキュートアクセント付きU小文字)" class="gaiji" />un caf<img alt="※(アキュートアクセント付きE小文字)" class="gaiji" />\
<div class="chitsuki_0">某</div>
北<span class="notes">［＃「北」の左に「きた」のルビ］</span><br /></div>
<div class="bibliographical_information">底本：某</div><div class="notation_notes">●表記について</div>
<div id="card"><a>●図書カード</a></div></body></html>"""
    assert shown(page) == shown(work(body))
    assert shown(page)[0] == "　山桜と咡と呭 山桜=やまざくら"
    assert {passage.sample for passage in read(page)} == {"題"}
