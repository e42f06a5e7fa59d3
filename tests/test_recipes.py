"""The three jobs of docs/recipes.md, and the views that they use."""

import json
from html.parser import HTMLParser

from helpers import GENJI, GOLD, MODERN, SAMPLES, conllu, parse, run
from test_markup import AOZORA, TEI

from hjtools.io.columns import width
from hjtools.view import page


def rows(text):
    return [line.split("\t") for line in text.splitlines()]


def test_a_philologist_counts_finds_corrects_and_reruns(tmp_path):
    (tmp_path / "work.txt").write_bytes(AOZORA.replace("学［＃レ］而", GENJI).encode("cp932"))
    run("hj-suw work.txt | hj-luw -o work.conllu", cwd=tmp_path)
    counts = rows(run("hj-view --freq --unit luw work.conllu", cwd=tmp_path))
    assert ["1", "更衣達", "コウイタチ", "名詞-普通名詞-一般"] in [row[:4] for row in counts]
    _, hit = rows(run("hj-grep 時めき給う --unit luw --context 4 work.conllu", cwd=tmp_path))
    assert hit[:8] == [
        "春の記",
        "s12-1",
        "",
        "",
        str(GENJI.index("時めき") + 1),
        "すぐれて",
        "時めきたまふ",
        "ありけり",
    ]

    table = run("hj-convert --to openchj-csv work.conllu", cwd=tmp_path).splitlines()
    at = next(i for i, line in enumerate(table) if ",山桜," in line)
    table[at : at + 1] = [
        table[at].replace("山桜", "山"),
        table[at].replace("山桜", "桜").replace(",B,", ",I,"),
    ]
    (tmp_path / "work.csv").write_text("\r\n".join(table), "utf-8")
    first = parse(run("hj-depparse work.csv", cwd=tmp_path))[0]
    assert [word.form for word in first.words[:2]] == ["山", "桜"]
    assert (first.tree.heads[1], first.tree.relations[1]) == (2, "nsubj")


def test_a_concordance_of_tei_cites_page_and_line():
    _, hit = rows(run("hj-suw | hj-view --kwic 読む", TEI))
    assert (hit[2:4], hit[6], hit[7][:7]) == (["5", "2"], "よみ", "けりはなの色は")


def test_an_engineer_replaces_one_stage_at_a_time_and_joins_on_lines():
    text = "雨だ。傘がない。\n\n" + MODERN
    for first in ("fugashi", "hj-suw --split lines --to mecab", "hj-suw --split lines"):
        assert run(f"{first} | hj-depparse --to cabocha", text).split("\n").count("EOS") == 4
    records = map(json.loads, run("hj-suw | hj-depparse --to jsonl", text).splitlines())
    assert [(r["line"], r["bunsetsu"][-1]["head"]) for r in records] == [
        (1, -1),
        (1, -1),
        (3, -1),
        (4, -1),
    ]


def test_a_teacher_sees_an_aligned_tree():
    tree = conllu(
        "花 _ 3 nsubj BunsetuBILabel=B",
        "いと _ 3 advmod BunsetuBILabel=B",
        "咲く _ 0 root BunsetuBILabel=B",
    )
    assert [line[: line.index("+") + 1] for line in run("hj-view", tree).split("\n")[1:4]] == [
        "  花  --+",
        "いと  --+",
        "咲く  <-+",
    ]
    lines = run("hj-view gold.conllu", cwd=SAMPLES).split("\n\n")[0].split("\n")[1:]
    assert len({width(line[: min(line.find(mark) % 999 for mark in "-<")]) for line in lines}) == 1


class Elements(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.classes = set(), []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.classes.append(dict(attrs).get("class"))


def test_the_page_escapes_all_text():
    word = "<img/src=x>"
    html = "".join(
        page.write(
            parse(
                f"# sent_id = {word}\n"
                + conllu(f"{word} {word} 0 {word} LUWBILabel=B|LUWPOS={word}")
            )
        )
    )
    assert "img" not in Elements(html).tags
    assert "&lt;img/src=x&gt;" in html


def test_the_page_marks_just_what_differs_from_the_gold():
    system = GOLD.replace("\tadvmod\t", "\tobl\t", 1)
    found = Elements("".join(page.write(parse(system), parse(GOLD)))).classes
    assert [name for name in found if name and "differs" in name] == ["arc differs"] * 2
