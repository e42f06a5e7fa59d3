import pytest
from test_markup import TEI, read, shown, texts

from hjtools import DataError


def tei(body, title="題"):
    header = (
        f"<teiHeader><titleStmt><title>{title}</title><author>某</author></titleStmt></teiHeader>"
    )
    return f"<TEI>{header}<text><body>{body}</body></text></TEI>"


@pytest.mark.parametrize(
    "ruby",
    [
        "<ruby> <rb>野辺</rb> <rt>のべ</rt> </ruby>",
        "<ruby>野辺<rp>（</rp><rt>の<note>注</note>べ</rt><rp>）</rp></ruby>",
        '<span type="ruby"><span type="rb">野辺</span><span type="rp">（</span><span type="rt">のべ</span></span>',
        '<seg type="furigana"><seg type="furigana_body">野辺</seg><seg type="furigana_text">のべ</seg></seg>',
        '<seg><seg type="furigana_body">野辺</seg><seg type="furigana_text">のべ</seg></seg>',
        '<r rt="のべ">野辺</r>',
    ],
)
def test_ruby_however_it_is_tagged(ruby):
    assert shown(tei(f"<p>春{ruby}に</p>")) == ["春野辺に 野辺=のべ"]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("<app><rdg/><rdg>花</rdg><rdg>華</rdg></app>咲く", ["花咲く"]),
        ("<app><rdg>華</rdg><lem>花</lem><rdg>英</rdg></app>咲く", ["花咲く"]),
        ("<app><rdgGrp><rdg>花</rdg><rdg>華</rdg></rdgGrp><rdg>英</rdg></app>", ["花"]),
        ("<choice><corr>華</corr><sic>花</sic></choice><corr>咲</corr>く", ["花咲く"]),
        ("<choice><unclear>花</unclear><unclear>華</unclear></choice>", ["花"]),
        ("<retrace><unclear>は</unclear><add>は</add></retrace>な", ["はな"]),
        ("<castList><castItem>翁</castItem></castList><p>花</p><bibl>全集</bibl>", ["花"]),
        ("<listPerson><person>翁</person></listPerson>花<listBibl>全集</listBibl>", ["花"]),
        ("<p><bibl>古今集</bibl>を読む</p>", ["古今集を読む"]),
        ('<p>花<span rend="notes">［＃「花」は太字］</span></p>', ["花"]),
        ("<table><row><cell>春</cell><cell>秋</cell></row></table>", ["春", "秋"]),
    ],
)
def test_apparatus(body, expected):
    assert texts(tei(body)) == expected


@pytest.mark.parametrize("prologue", ["<!-- a\n<b> note -->\n", "\n<?xml version='1.0'?><!--a-->"])
def test_a_comment_before_the_root(prologue):
    assert texts(prologue + tei("<p>花</p>")) == ["花"]


def test_a_passage_has_the_line_that_it_starts_on():
    assert [p.line for p in read(tei("\n<p>花\n月</p>\n<p>雪</p>"))] == [2, 4]


@pytest.mark.parametrize(
    "joined",
    [
        "<teiCorpus><teiHeader><title>全</title></teiHeader>{}{}</teiCorpus>",
        "{}\n{}",
        '<?xml version="1.0"?>\n{}<?xml version="1.0"?>\n{}',
    ],
)
def test_each_document_is_a_work(joined):
    found = read(joined.format(tei("<p>花</p><p>月</p>", "春"), tei("<p>雪</p>", "冬&#x9b;")))
    assert [(p.text, p.sample, p.starts_work) for p in found] == [
        ("花", "春", True),
        ("月", "春", False),
        ("雪", "冬", True),
    ]


def test_an_error_in_a_later_document_has_its_line():
    with pytest.raises(DataError, match="line 12: this XML is not well-formed"):
        read(TEI + "\n" + TEI.replace("</p>", ""))


@pytest.mark.parametrize("prologue", ["", '<?xml version="1.0"?>\n'])
def test_xml_of_an_unknown_kind_is_refused(prologue):
    document = prologue + "<memo><to>花子</to></memo>"
    with pytest.raises(DataError, match="<memo> is not TEI, OCX or HTML"):
        read(document)
    assert texts(document, "tei") == ["花子"]


def test_xml_whose_text_is_all_skipped_is_an_error():
    with pytest.raises(DataError, match="no text outside"):
        read(tei("<note>注</note>"))


@pytest.mark.parametrize("line", ["<0002_1.jpg>", "<序>", "<p>は段落だ。", "<!-- 注 --> 花", "<3"])
def test_text_that_starts_with_an_angle_bracket(line):
    assert texts(f"{line}\n月") == [line, "月"]


def test_ordinary_html():
    page = """<!DOCTYPE html>
<HTML><head><meta charset=utf-8><title>日記</title><style>p > b {}</style>
<body><script>if (a < b) c("<p>")</script>
<p class=notes>朝は<b>晴れ</b>。<br>昼は
雨 &amp; New
York<p><ruby>夕<rt>ゆう<rb>方<rp>(<rt>がた<rp>)</ruby>だ</span>
<table><tr><th>春<td>秋</table><pre>一
二</pre>"""
    assert shown(page) == [
        "朝は晴れ。",
        "昼は雨 & New York",
        "夕方だ 夕=ゆう 方=がた",
        *"春秋一二",
    ]
    assert read(page)[0].sample == "日記"


def test_spaces_stay_in_the_scripts_that_use_them():
    words = "cafe\u0301 noirとВойна и мирと한 글"
    assert texts(tei(f"<p>{words} と</p>")) == [words + "と"]


def test_a_fragment_of_html():
    assert texts("<p>花<br>月</p>\n<p>雪") == ["花", "月", "雪"]


def test_ocx_within_xhtml():
    page = '<html><body><ocx:doc textID="t">花<ocx:eos/><ocx:r rt="つき">月</ocx:r></ocx:doc></body></html>'
    assert shown(page, "ocx") == ["花", "月 月=つき"]
