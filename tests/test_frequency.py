"""Comparing works: frequency lists and dispersion plots."""

from math import log
from xml.etree import ElementTree

import pytest
from helpers import conllu, parse, run

from hjtools import Query
from hjtools.search.works import in_works
from hjtools.view import dispersion, frequency

FLOWER, MOON, COMMA = "花 名詞-普通名詞-一般", "月 名詞-普通名詞-一般", "、 補助記号-読点"
SVG = "{http://www.w3.org/2000/svg}"


def table(text):
    header, *rows = (line.split("\t") for line in text.splitlines())
    return [dict(zip(header, row, strict=True)) for row in rows]


def test_works_are_compared(tmp_path):
    (tmp_path / "a.conllu").write_text(conllu(*[FLOWER] * 3, COMMA, MOON), "utf-8")
    (tmp_path / "=b.conllu").write_text(conllu(FLOWER, *[MOON] * 6, "= 記号-一般"), "utf-8")
    moon, flower, sign = table(run("hj-view --freq a.conllu =b.conllu", cwd=tmp_path))
    score = 2 * (3 * log(3 / (4 * 4 / 12)) + 1 * log(1 / (4 * 8 / 12)))
    assert list(flower.items())[7:] == [
        ("per_10000", "3333.33"),
        ("a", "3"),
        ("a per_10000", "7500.00"),
        ("a keyness", f"{score:.2f}"),
        ("'=b", "1"),
        ("'=b per_10000", "1250.00"),
        ("'=b keyness", f"{-score:.2f}"),
    ]
    assert (moon["count"], sign["lemma"], sign["a"]) == ("7", "'=", "0")


def test_homonyms_stay_apart_under_their_headwords():
    text = conllu(
        *["なり 助動詞-文語助動詞-ナリ-断定"] * 2,
        "なり 助動詞-文語助動詞-ナリ-伝聞",
        "思う 動詞-一般-文語四段-ハ行 _ _ UnidicInfo=オモウ,思う,思う,,,,,,,",
    )
    rows = table("".join(frequency.frequencies(parse(text), "suw")))
    assert [(row["count"], row["ctype"], row["headword"], row["kana"]) for row in rows] == [
        ("2", "文語助動詞-ナリ-断定", "なり", "なり"),
        ("1", "文語助動詞-ナリ-伝聞", "なり", "なり"),
        ("1", "文語四段-ハ行", "思ふ", "おもふ"),
    ]


@pytest.mark.parametrize(
    ("comments", "by", "works"),
    [
        (["newdoc id = a", "", "newdoc id = b"], "work", "a a b"),
        (["newdoc id = s1\n# sent_id = s1"], "work", "test"),
        (["sample = 土佐日記", "sample = 方丈記"], "work", "土佐日記 方丈記"),
        (["sample = 01\n# start = 10", "work = 竹取\n# sample = 02"], "work", "test 竹取"),
        (["sample = 01\n# start = 10"], "sample", "01"),
        (["newdoc id = a"], "file", "test"),
    ],
)
def test_what_a_work_is(comments, by, works):
    text = "".join(f"# {comment}\n{conllu(FLOWER)}" for comment in comments)
    assert [work for work, _ in in_works(parse(text), by)] == works.split()


def test_a_plot_puts_each_hit_at_its_share_of_the_work():
    text = "# newdoc id = <a>\n" + conllu(FLOWER, COMMA, MOON) + conllu(MOON, FLOWER)
    queries = [Query("花"), Query('[form="月" & pos!="<"]'), Query("雪")]
    svg = ElementTree.fromstring("".join(dispersion.plot(parse(text), queries)))
    strips = [group.findall(f"{SVG}rect") for group in svg.iter(f"{SVG}g")][:3]
    shares = [[int(b.get("x")) / int(whole.get("width")) for b in bars] for whole, *bars in strips]
    assert shares == [[0, 0.75], [0.25, 0.5], []]
    labels = [label.text for label in svg.iter(f"{SVG}text")]
    assert labels[:3] == ["<a> (4 words)", "花", "2 (5000.0 per 10,000)"]


def test_empty_input_gives_an_empty_list_and_plot():
    assert "".join(frequency.frequencies([], "suw")).count("\n") == 1
    assert ElementTree.fromstring(run("hj-view --plot 花")).tag == f"{SVG}svg"
