"""Tables as users correct, cut, sort and save them."""

import csv
import io

import pytest
from helpers import GOLD, conllu, parse, write

from hjtools import DataError
from hjtools.io.formats.cells import read_rows


def edited(sentences, *changes):
    """The TSV with cells changed. Each change is a row from 1, a column and a value."""
    rows = [line.split("\t") for line in write(sentences, "tsv").splitlines()]
    for row, column, value in changes:
        rows[row][rows[0].index(column)] = value
    return "\n".join(map("\t".join, rows))


def test_upos_and_the_luw_follow_a_corrected_pos(chunk):
    [sentence] = parse(edited(chunk("花が咲く。"), (1, "xpos", "名詞-固有名詞-人名-名")))
    assert (sentence.words[0].upos, sentence.luws[0].pos) == ("PROPN", "名詞-固有名詞-人名-名")


def test_unidic_info_and_the_luw_follow_a_corrected_lemma(chunk):
    table = edited(chunk("あめ工場を見る。"), (1, "lemma", "雨"), (1, "reading", "アメ"))
    [sentence] = parse(table)
    assert (sentence.words[0].info.lemma, sentence.luws[0].lemma) == ("雨", "雨工場")
    assert ",アメ,雨," in write([sentence], "mecab")


def test_a_corrected_luw_lemma_stays(chunk):
    for changes in ([], [(1, "lemma", "雨")]):
        [sentence] = parse(
            edited(chunk("あめ工場を見る。"), (1, "luw_lemma", "あめだま"), *changes)
        )
        assert sentence.luws[0].lemma == "あめだま"


def test_merged_and_split_luws_get_their_own_lemmas(chunk):
    sentences = chunk("図書館で本を読む。")
    [split] = parse(edited(sentences, (2, "luw", "B")))
    assert [luw.lemma for luw in split.luws[:2]] == ["図書", "館"]
    [merged] = parse(edited([split], (2, "luw", "i")))
    assert merged.luws == sentences[0].luws


def test_columns_that_are_meant_to_disagree_survive_a_table():
    text = conllu("花 名刺 _ _ Goshu=和|UnidicInfo=ハナ,鼻,花,,,,,,,")
    assert write(parse(write(parse(text), "tsv"))) == text


@pytest.mark.parametrize(
    ("column", "value", "message"),
    [
        ("xpos", "名刺-普通名詞-一般", "the nearest is 名詞-普通名詞-一般"),
        ("xpos", "名刺", "名刺 is not a UniDic part of speech"),
        ("xpos", "助詞-接読助詞", "the nearest is 助詞-接続助詞"),
        ("cform", "連用系", "the nearest is 連用形"),
        ("bunsetsu", "x", "bunsetsu is B or I"),
    ],
)
def test_a_mistyped_cell_is_refused(column, value, message):
    with pytest.raises(DataError, match=f"line 3: .*{message}"):
        parse(edited(parse(GOLD), (2, column, value)))


def test_a_table_that_is_cut_off_is_refused(analyse):
    rows = write(analyse("花が咲く。"), "tsv").splitlines()
    with pytest.raises(DataError, match="line 3: the input is cut off"):
        parse("\n".join(rows[:3]))


def test_a_sorted_table_is_refused(analyse):
    header, *rows = write(analyse("花が咲く。\n月が出る。"), "tsv").splitlines()
    with pytest.raises(DataError, match="undo the sorting"):
        parse("\n".join([header, *sorted(rows, key=lambda row: row.split("\t")[3])]))


def test_a_one_word_sentence_is_not_joined_to_the_next_of_its_id(analyse):
    sentences = [*analyse("花"), *analyse("花"), *analyse("月が出る。")]
    assert [s.text for s in parse(write(sentences, "tsv"))] == ["花", "花", "月が出る。"]


def test_a_sorted_table_without_comments_is_refused():
    rows = ["sent_id,id,form,xpos", "a,2,が,助詞-格助詞", "a,1,花,名詞-普通名詞-一般"]
    with pytest.raises(DataError, match=r"line 3: .* undo the sorting"):
        parse("\n".join(rows))


@pytest.mark.parametrize("name", ["tsv", "luw-tsv", "openchj"])
def test_raw_tables_have_no_apostrophes(chunk, name):
    sentences = chunk("000が=と-を見た。")
    assert "\t'000\t" in write(sentences, name)
    assert write(sentences, f"{name}-raw") == write(sentences, name).replace("'", "")


def test_a_raw_table_reads_back_whole():
    text = conllu("000", "'", "'000", "''", "=")
    assert write(parse(write(parse(text), "tsv-raw"))) == text


def test_a_corrected_head_reaches_the_bunsetsu(depparse):
    sentences = depparse("赤い花が咲く。")
    assert sentences[0].bunsetsu_heads == [1, 2, -1]
    assert "* 0 2D" in write(parse(edited(sentences, (1, "head", "4"))), "cabocha")


@pytest.mark.parametrize("has_tree", [True, False])
def test_merged_bunsetsu_renumber_their_heads(depparse, has_tree):
    sentences = depparse("赤い花が庭に咲く。")
    if not has_tree:
        sentences = parse(write(sentences, "cabocha"))
    [merged] = parse(edited(sentences, (2, "bunsetsu", "I")))
    assert merged.bunsetsu_heads == [2, 2, -1]


def test_a_table_without_misc_has_no_spaces_between_japanese_words():
    rows = [f"a,{form},名詞-普通名詞-一般" for form in ("New", "York", "花", "見")]
    assert parse("\n".join(["sent_id,form,xpos", *rows]))[0].comment("text") == "New York花見"


def test_a_treebanks_own_upos_is_not_taken_for_a_correction():
    [sentence] = parse("sent_id,form,upos,xpos\na,ことになる,VERB,助動詞-五段-ラ行")
    assert sentence.tokens[0].upos == "VERB"


@pytest.mark.parametrize(("name", "padding"), [("openchj", "\t"), ("mecab", " "), ("tsv", "\t")])
def test_padding_at_the_end_of_rows_changes_nothing(analyse, name, padding):
    text = write(analyse("3冊の本。"), name)
    assert parse(text.replace("\n", padding + "\n")) == parse(text)


def test_json_heads_may_be_floats():
    text = write(parse(conllu("花 _ 0")), "jsonl")
    assert parse(text.replace('"head": 0', '"head": 0.0'))[0].heads == [0]


def parsed(*rows):
    """Rows of `form xpos upos head deprel`, as our own words that are each an LUW."""
    lines = (
        f"{i}\t{form}\t{form}\t{upos}\t{xpos}\t_\t{head}\t{relation}\t_\tGoshu=和|LUWBILabel=B|LUWPOS={xpos}|SpaceAfter=No|UnidicInfo=,{form},{form},,,,,,,{form}\n"
        for i, (form, xpos, upos, head, relation) in enumerate(map(str.split, rows), 1)
    )
    return parse("".join(lines))


ADVERBIAL = ("今 名詞-普通名詞-副詞可能 ADV 2 advmod", "春 名詞-普通名詞-一般 NOUN 0 root")


def test_a_upos_that_follows_from_the_relation_needs_no_note():
    table = write(parsed(*ADVERBIAL), "tsv")
    assert "AsGiven" not in table
    assert write(parse(table)) == write(parsed(*ADVERBIAL))


def test_such_a_upos_follows_a_corrected_relation_or_pos():
    [sentence] = parse(edited(parsed(*ADVERBIAL), (1, "deprel", "nmod")))
    assert sentence.tokens[0].upos == "NOUN"
    [sentence] = parse(edited(parsed(*ADVERBIAL), (1, "xpos", "代名詞")))
    assert (sentence.tokens[0].upos, sentence.luws[0].pos) == ("PRON", "代名詞")


def saved(table, delimiter, column, cell):
    """As a spreadsheet saves it, with a column of notes, and one cell of the second word changed."""
    rows = list(csv.DictReader(io.StringIO(table), delimiter="\t" if "\t" in table else ","))
    rows[1][column] = cell.format(rows[1].get(column))
    out = io.StringIO()
    writer = csv.DictWriter(out, [*rows[0], "memo"], delimiter=delimiter, lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return out.getvalue()


@pytest.mark.parametrize("delimiter", "\t,;")
@pytest.mark.parametrize("name", ["tsv", "openchj-csv"])
def test_a_line_break_in_a_cell_is_read_or_named(analyse, delimiter, name):
    table = write(analyse("花が咲く。"), name).removeprefix("\ufeff")
    words = [(word.form, word.lemma) for word in parse(table)[0].tokens]
    for column, cell in (("lemma", "{}\n"), ("memo", '要確認,\n\n"が";\nか')):
        [sentence] = parse(saved(table, delimiter, column, cell))
        assert [(word.form, word.lemma) for word in sentence.tokens] == words
    with pytest.raises(DataError, match="line 3: the lemma cell has a line break"):
        parse(saved(table, delimiter, "lemma", "が\nか"))


def test_a_quotation_mark_that_ends_a_row_joins_no_rows():
    rows = ['a\t"', '"\t"', "b\tc", 'd\t"']
    assert [cells for _, cells in read_rows(rows, "\t")] == [row.split("\t") for row in rows]


@pytest.mark.parametrize("title", ["源氏物語\n\n", "源氏物語\t2026年" + "\t" * 11 + "\n"])
def test_a_table_with_no_header_may_have_a_title(title):
    table = write(parse(GOLD), "openchj")
    assert [s.tokens for s in parse(title + table)] == [s.tokens for s in parse(table)]
    with pytest.raises(DataError, match="boundary is B or I"):
        parse(title + table.replace("\tB\t", "\tX\t", 1))
