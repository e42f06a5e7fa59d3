import random
import time
from contextlib import suppress

import pytest
from helpers import GENJI, failure, parse, run

from hjtools import DataError
from hjtools.io import markup
from hjtools.io.source import Source

RULE = "-" * 55
AOZORA = f"""春の記
某

{RULE}
【テキスト中に現れる記号について】
《》：ルビ
{RULE}

［＃ここから１字下げ］
　｜山桜《やまざくら》咲きぬ［＃「咲きぬ」に傍点］。※［＃「口＋耳」、第3水準1-14-94］く人、※［＃「木＋某」、12-3］あり。
［＃ここで字下げ終わり］
学［＃レ］而一［＃「一」は行右小書き］

底本：「架空全集」
入力、校正、制作にあたったのは、ボランティアの皆さんです。
"""
TEI = """<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><title>題</title></teiHeader>
<text><body><p><lb/><pb n="5"/><lb/>
  <seg>山さくらいとおもしろくさき<note>注</note>たりけれは人々あつま</seg><lb/>
  <seg>りてよみ<choice><orig>けり</orig><reg>ケリ</reg></choice><lg><l>はなの色は</l><l><gap/>つりに</l></lg>とそ</seg>
</p></body></text></TEI>"""


def read(document, name=None):
    found = markup.passages(Source.of(document.split("\n"), "test"), name)
    return [passage for passage in found if passage.text.strip()]


def texts(document, name=None):
    return [passage.text for passage in read(document, name)]


def shown(document, name=None):
    """Each passage's text, and then its ruby as base=reading."""
    return [
        " ".join([p.text, *(f"{p.text[r.start : r.end]}={r.reading}" for r in p.ruby)])
        for p in read(document, name)
    ]


def test_aozora_gives_the_body_alone():
    assert texts(AOZORA) == ["　山桜咲きぬ。咡く人、〓あり。", "学而"]


def test_aozora_files_joined_by_cat_are_all_read():
    assert texts(AOZORA + AOZORA) == 2 * texts(AOZORA)


def test_plain_text_keeps_its_brackets():
    assert texts("映画《東京物語》を見た。\n<b>は太字だ。") == [
        "映画《東京物語》を見た。",
        "<b>は太字だ。",
    ]


def test_tei_joins_printed_lines_and_drops_apparatus():
    assert texts(TEI) == [
        "山さくらいとおもしろくさきたりけれは人々あつまりてよみけり",
        "はなの色は〓つりに",
        "とそ",
    ]


def test_tei_keeps_page_and_line(analyse):
    first, poem, _ = analyse(TEI)
    places = [(w.form, w.get("Page"), w.get("Line")) for w in first.words if w.get("Line")]
    assert places == [("山さくら", "5", "1"), ("て", "5", "2")]
    assert (poem.words[0].get("Line"), poem.comment("sent_id")) == ("2", "s5-1")


def test_ocx():
    document = '<doc textID="t"><r rt="はな">花</r>をき<odoriji orig="ゝ">き</odoriji>て<eos/><comment text="注"/>月</doc>'
    assert texts(document) == ["花をきゝて", "月"]


def test_an_external_entity_is_never_read(tmp_path):
    (tmp_path / "other.txt").write_text("別の文書", "utf-8")
    with pytest.raises(DataError, match="external entity"):
        texts(
            f'<!DOCTYPE TEI [<!ENTITY x SYSTEM "{(tmp_path / "other.txt").as_uri()}">]><TEI><p>&x;</p></TEI>'
        )


def test_broken_xml_names_its_line():
    assert "line 6" in failure("hj-suw", TEI.replace("</p>", ""))


def test_wrapped_text_runs_on_until_a_blank_line():
    found = markup.passages(Source.of(["花咲", "きぬ", "", "月"]), "wrapped")
    assert [(p.text, [place.line for place in p.places]) for p in found] == [
        ("花咲きぬ", ["1", "2"]),
        ("月", ["4"]),
    ]


def test_weak_signs_of_aozora_delete_nothing():
    lines = ["雑誌《ユリイカ》を読んだ。", "底本：岩波文庫", "夏は夜。"]
    assert texts("\n".join(lines)) == lines


def test_ruby_and_notes_on_missing_glyphs():
    line = "源太｜悠※［＃二の字点、1-2-22］《ゆるり》と※［＃「喪」の「畏－田」に代えて「冖／貝」、U+8CF7、16-3］《も》たる"
    assert texts(line) == ["源太悠〻と賷たる"]


def test_xml_keeps_only_the_spaces_between_latin_words():
    assert texts("<TEI><p> New <hi>York</hi>\n Times の <hi>記事</hi></p></TEI>") == [
        "New York Timesの記事"
    ]


@pytest.mark.parametrize(
    "document",
    [
        "｜あ" * 200_000 + "《い》［＃注］",
        "花［＃注］" + "［＃［あ］" * 50_000,
        "［＃注］" + "漢《" * 100_000,
        "［＃注］" + "〔e'〕《い》" * 30_000,
        "漢（か）" * 50_000 + "《割書：" * 30_000,
        "<TEI>" + "<l>あ" * 100_000 + "</l>" * 100_000 + "</TEI>",
        "<html>" + "<b>あ</i>" * 50_000,
    ],
    ids=["bars", "notes", "brackets", "accents", "honkoku", "tei", "html"],
)
def test_long_runs_of_markup_take_linear_time(document):
    started = time.process_time()
    assert texts(document)
    assert time.process_time() - started < 10  # quadratic time takes minutes


def test_ruby_stays_with_its_words():
    text = "花《はな》が動《うご》く。　図書館《としょかん》で取《と》り出《だ》す｜本《a,b|c》。\n"
    sentences = parse(run("hj-suw --model modern | hj-luw --to tsv | hj-convert", text))
    words = [word for sentence in sentences for word in sentence.words if word.get("Ruby")]
    assert [(word.form, word.get("Ruby"), word.get("RubyBase")) for word in words] == [
        ("花", "はな", ""),
        ("動く", "うご", "動"),
        ("図書", "としょかん", "図書館"),
        ("取り出す", "と,だ", "取,出"),
        ("本", '"a,b|c"', ""),
    ]


def test_a_work_s_period_owes_nothing_to_the_work_before(analyse):
    short = AOZORA.replace("学［＃レ］而", "").replace("　｜山桜", "東京\n山桜")
    alone = [sentence.comment("period") for sentence in analyse(short)]
    after = analyse(AOZORA.replace("学［＃レ］而", GENJI) + short)
    assert [sentence.comment("period") for sentence in after[-len(alone) :]] == alone


def test_a_long_unit_keeps_the_ruby_of_its_words():
    word = parse(
        run("hj-suw | hj-depparse --unit luw", "国立《こくりつ》公園《こうえん》へ行く。")
    )[0].words[0]
    assert (word.get("Ruby"), word.get("RubyBase")) == ("こくりつ,こうえん", "国立,公園")


PIECES = """花 はな カ a 1 。 ｜ 《 》 《はな》 ［＃ ］ ※ 〔 〕 e' （ ） （はな） 【 】 ／ ￣ノ 《割書： 《見せ消ち：
［＃「花」に「ママ」の注記］ ［＃「1」は行右小書き］ ［＃行右小書き］ ［＃行右小書き終わり］ ［＃注記付き］
［＃「花」の注記付き終わり］ ［＃「※」は1-2-22］ 底本： 青空文庫作成ファイル： <ruby> </ruby> <rt> </rt> <rb> <br> <p> </p>
<title> <![x[ <!-- & <ocx:app> <ocx:lem> <ocx:rdg> <ocx:lb/> <ocx:pb/>""".split()


@pytest.mark.parametrize("name", [None, "aozora", "honkoku", "html"])
def test_jumbled_markup_gives_sound_passages_or_an_error(name):
    chance, readings = random.Random(0), 0
    for _ in range(1000):
        with suppress(DataError):
            for passage in read("".join(chance.choices([*PIECES, "\n", " "], k=25)), name):
                assert all(0 <= r.start < r.end <= len(passage.text) for r in passage.ruby)
                readings += len(passage.ruby)
    assert readings > 10
