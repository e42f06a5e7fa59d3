import csv
import io

import conllu as conllu_package
import pytest
from helpers import GENJI, GOLD, MODERN, conllu, failure, forms, parse, run, shell, write

from hjtools import DataError

FOREIGN = (
    "# global.columns = ID FORM\n# note\\n with\ta tab\n# sent_id = a\n"
    "1-2\t花が\t_\t_\t_\t_\t_\t_\t_\t_\n"
    "1\t花\t花\tNOUN\t名詞-普通名詞-一般\tX=Y\t0\troot\t0:root\tNP_B|SpaceAfter=Yes\n"
    "1.1\tは\t_\t_\t_\t_\t_\t_\t1:case\t_\n"
    "2\tが\tが\tADP\t助詞-格助詞\t_\t1\tcase\t_\t_\n\n"
)
AWKWARD = '彼は , " | = _ * EOS # - + @ 007 1/2 心 と書いた。'
OPENCHJ = (
    "01巻\t試\t10\t20\tB\t花\t花\tハナ\t名詞-普通名詞-一般\t\t\tハナ\t和\n"
    "01巻\t試\t20\t40\tI\t咲く\t咲く\tサク\t動詞-一般\t文語四段-カ行\t終止形-一般\tサク\t和\n"
    "01巻\t試\t60\t70\tI\t。\t。\t\t補助記号-句点\t\t\t\t記号\n"
    "01巻\t試\t70\t80\tB\t月\t月\tツキ\t名詞-普通名詞-一般\t\t\tツキ\t和\n"
)


def suws(sentences):
    return [
        (w.form, w.info.lemma, w.xpos, w.get("CForm"), w.info.reading)
        for s in sentences
        for w in s.words
    ]


@pytest.mark.parametrize("name", ["conllu", "tsv", "jsonl"])
def test_lossless_formats_round_trip(depparse, name):
    for text in (GOLD, FOREIGN, write(depparse(AWKWARD + "\n" + MODERN + GENJI))):
        assert write(parse(write(parse(text), name))) == text


@pytest.mark.parametrize("name", ["openchj", "openchj-csv", "mecab", "cabocha", "cabocha-ninjal"])
def test_other_formats_keep_the_words(depparse, name):
    sentences = depparse(GENJI + MODERN)
    assert suws(parse(write(sentences, name))) == suws(sentences)
    assert forms(parse(write(depparse(AWKWARD), name))) == forms(depparse(AWKWARD))


def test_extended_cabocha_keeps_luws_and_the_bunsetsu_tree(depparse):
    sentences = depparse(GENJI + MODERN)
    again = parse(write(sentences, "cabocha-ninjal"))
    assert [(s.luws, s.bunsetsu) for s in again] == [(s.luws, s.bunsetsu) for s in sentences]
    assert write(again, "cabocha") == write(sentences, "cabocha")


def test_openchj_goes_to_conllu_and_back_byte_for_byte():
    assert run("hj-convert | hj-convert --to openchj", OPENCHJ) == OPENCHJ


def test_the_conllu_package_reads_our_output(depparse):
    sentences = depparse(AWKWARD + GENJI)
    theirs = conllu_package.parse(write(sentences))
    assert [token["form"] for sentence in theirs for token in sentence] == forms(sentences)


@pytest.mark.parametrize(
    ("name", "delimiter"),
    [("tsv", "\t"), ("luw-tsv", "\t"), ("openchj", "\t"), ("openchj-csv", ",")],
)
def test_no_cell_is_a_formula(depparse, name, delimiter):
    cells = [
        c
        for row in csv.reader(io.StringIO(write(depparse(AWKWARD), name)), delimiter=delimiter)
        for c in row
    ]
    assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@")) or cell == "007"]


@pytest.mark.parametrize("delimiter", ["\t", ",", ";"])
def test_a_table_saved_again_by_a_spreadsheet_reads_the_same(delimiter):
    saved = io.StringIO()
    rows = list(csv.reader(io.StringIO(write(parse(GOLD), "tsv")), delimiter="\t"))
    csv.writer(saved, delimiter=delimiter, quoting=csv.QUOTE_ALL).writerows(
        [*rows, [""] * len(rows[0])]
    )
    assert run("hj-convert", saved.getvalue().encode("utf-16")) == GOLD


def test_blank_lines_and_a_missing_final_newline_change_nothing():
    assert write(parse("\n" + GOLD.replace("\n\n", "\n\n\n\n").rstrip())) == GOLD


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1\t花\t花\n", "line 1: a CoNLL-U row has 10 tab-separated columns, not 3"),
        (conllu("花 _ 0", "が _ 7"), "line 2: HEAD 7"),
        (conllu("花 _ 2", "が _ 1"), "line 1: the heads form a cycle"),
        (conllu("花").rstrip() + "\n" + conllu("月"), "line 2: expected the row of word 2"),
        ("# text = 花が\n" + conllu("花").rstrip(), "line 2: the input is cut off"),
        (OPENCHJ + "01巻\t試\t80\n", "line 5: this row has another number of columns"),
        ("花\t名詞,普通名詞,一般,*,*,*\n", "line 1: the input is cut off"),
        ('{"words": [{"lemma": "花"}]}', "line 1: this JSON sentence has no 'form'"),
        ("\n花が咲く。", "line 2: this is not CoNLL-U .* run hj-suw"),
    ],
)
def test_bad_input_names_its_line_and_cause(text, message):
    with pytest.raises(DataError, match=message):
        parse(text)


@pytest.mark.parametrize(
    ("options", "command"),
    [("--to luw-tsv", "hj-luw"), ("--unit luw", "hj-luw"), ("--to cabocha", "hj-depparse")],
)
def test_a_missing_layer_names_the_command_that_adds_it(options, command):
    assert f"run {command} first" in failure(f"hj-convert {options}", OPENCHJ)


def row(width, **cells):
    return "\t".join(cells.get(f"c{i}", "") for i in range(1, width + 1)) + "\n"


def assert_is_the_compound(sentence):
    assert [(luw.form, luw.pos) for luw in sentence.luws] == [
        ("御時", "名詞-普通名詞-一般"),
        ("に", "助詞-格助詞"),
    ]
    assert sentence.bunsetsu == [(0, 3)]


def test_reads_the_chj_dump():
    dump = row(
        68,
        c2="w",
        c3="10",
        c5="B",
        c6="御",
        c11="接頭辞",
        c38="名詞-普通名詞-一般",
        c43="B",
        c49="B",
    )
    dump += row(68, c2="w", c3="20", c5="I", c6="時", c11="名詞-普通名詞-副詞可能", c43="I")
    dump += row(68, c2="w", c3="30", c5="I", c6="に", c11="助詞-格助詞", c38="助詞-格助詞", c43="B")
    assert_is_the_compound(*parse(dump))


def test_reads_bccwj_with_its_luw_table(tmp_path):
    words = [
        ("10", "B", "御", "接頭辞"),
        ("20", "I", "時", "名詞-普通名詞-副詞可能"),
        ("30", "I", "に", "助詞-格助詞"),
    ]
    table = "".join(
        row(25, c2="w", c6=at, c10=label, c23=form, c17=pos) for at, label, form, pos in words
    )
    luws = row(23, c2="w", c3="10", c5="B", c12="名詞-普通名詞-一般") + row(
        23, c2="w", c3="30", c12="助詞-格助詞"
    )
    (tmp_path / "luw.txt").write_text(luws, "utf-8")
    assert_is_the_compound(*parse(run("hj-convert --luw-table luw.txt", table, cwd=tmp_path)))


def test_reads_monaka():
    line = '{"tokens": ["御", "時", "に"], "pos": ["接頭辞", "名詞-普通名詞-副詞可能", "助詞-格助詞"], "labels": ["BB名詞-普通名詞-一般", "II名詞-普通名詞-一般", "IB助詞-格助詞"]}'
    assert_is_the_compound(*parse(line))


def test_reads_a_chunagon_download_by_its_headings():
    rows = [
        "品詞\tサンプル ID\t前文脈\tキー\t開始位置",
        "代名詞\tw\t#\tこれ\t10",
        "助詞-係助詞\tw\tこれ\tは\t30",
        "副詞\tw\tは#\tいと\t40",
        "副詞\tw\t月\tまた\t900",
    ]
    assert [s.text for s in parse("\n".join(rows))] == ["これは", "いと", "また"]


def test_reads_any_table_by_a_column_map():
    table = "名詞-普通名詞-一般\t花\n補助記号-句点\t。\n名詞-普通名詞-一般\t月\n"
    assert run("hj-convert --columns form=2,pos=1 --to text", table) == "花 。\n月\n"
    assert "no field 'word'" in failure("hj-convert --columns word=2", table, status=2)


def test_reads_the_fugashi_commands_output(analyse):
    assert forms(parse(run("fugashi", MODERN))) == forms(analyse(MODERN))


def test_a_corrected_tsv_keeps_its_sentences_and_gets_a_true_text():
    header, first, *rest = write(parse(GOLD), "tsv").replace("\troot\t", "\t\t").split("\n")
    rows = [
        "\t".join([*row.split("\t")[:16], "", *row.split("\t")[17:]])
        for row in [first, first, *rest]
        if row
    ]
    sentences = parse("\n".join([header, *rows]))
    assert len(sentences) == 3
    assert sentences[0].comment("text").startswith("いづれいづれの")


def test_a_broken_table_row_costs_only_its_own_sentence():
    broken = OPENCHJ.replace("\t\t\t\t記号", "")
    assert shell("hj-convert --on-error skip --to text", broken).stdout == "月\n"
    assert "line 1" in failure("hj-convert", "01巻\t源氏\t10\n" + OPENCHJ)
