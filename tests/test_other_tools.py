"""What GiNZA, MeCab, CaboCha, Monaka and Web茶まめ write."""

import json

import pytest
from helpers import parse, write

from hjtools import DataError

GINZA = """* 0 1D 0/1 0.000000
1,000\t名詞,数詞,*,*,*,*,1,000,センエン,*\tB-Money
,\t補助記号,読点,*,*,*,*,,,,,*\tO
e-mail\t名詞,普通名詞,一般,*,*,*,e-mail,イーメール,*\tO
* 1 -1D 0/1 0.000000
咲い\t動詞,一般,*,*,五段-カ行,連用形-イ音便,咲く,サイ,*\tO
来れ\t動詞,非自立可能,*,*,カ行変格,仮定形-一般,来る,クレ,*\tO
し\t動詞,非自立可能,*,*,サ行変格,連用形-一般,する,シ,*\tO
"\t補助記号,一般,*,*,*,*,",キゴウ,*\tO
EOS

"""
COMMON = "{word}\t名詞,普通名詞,一般,*,*,*,ヨミ,{word},{word},ハツオン,"
LAYOUTS = {
    25: COMMON + 'カナ,{goshu},{word},ハツオン,カナ,ゴケイ,*,*,*,*,*,*,"1,3",C1,*',
    26: COMMON + '{word},ハツオン,{goshu},*,*,*,*,カナ,カナ,カナ,ゴケイ,*,*,"1,3",C1,*',
    29: COMMON + "{word},ハツオン,{goshu},*,*,*,*,*,*,体,カナ,カナ,カナ,ゴケイ,1,C1,*,1,2",
}
CHAMAME = """辞書,文境界,書字形（＝表層形）,語彙素,語彙素読み,品詞,活用型,活用形,発音形出現形,語種,書字形(基本形),語形(基本形)
,B,　,　,,空白,,,,記号,　,
,I,君,君-代名詞,キミ,代名詞,,,キミ,和,君,キミ
,I,は,は,ハ,助詞-係助詞,,,ワ,和,は,ハ
,I,山,山,ヤマ,名詞-普通名詞-一般,,,ヤマ,和,山,ヤマ
,I,へ,へ,ヘ,助詞-格助詞,,,エ,和,へ,ヘ
,I,ゆけ,行く,イク,動詞-非自立可能,五段-カ行,命令形,ユケ,和,ゆく,ユク
,I,。,。,,補助記号-句点,,,,記号,。,
,B,いざ,いざ,イザ,感動詞-一般,,,イザ,和,いざ,イザ
"""


def test_ginzas_lemmas_and_readings():
    [sentence] = parse(GINZA)
    assert [(word.lemma, word.reading) for word in sentence.tokens] == [
        ("1,000", "センエン"),
        (",", ""),
        ("e-mail", "イーメール"),
        ("咲く", "サク"),
        ("来る", "クル"),
        ("する", "スル"),
        ('"', ""),
    ]
    assert (sentence.tokens[0].note("NE"), sentence.tokens[3].note("Reading")) == (
        "B-Money",
        "サイ",
    )
    assert sentence.bunsetsu_heads == [1, -1]


@pytest.mark.parametrize("size", LAYOUTS)
@pytest.mark.parametrize("chunk", ["", "* 0 -1D 0/0 0.0\n"], ids=["mecab", "cabocha"])
def test_every_unidic_layout_gives_the_same_words(size, chunk):
    words = [("外", "和"), ("不明", "漢"), ("記号", "漢"), ("花", "*")]
    rows = (LAYOUTS[size].format(word=word, goshu=goshu) for word, goshu in words)
    sentences = parse("".join(f"{chunk}{row}\nEOS\n" for row in rows))
    assert [(t.lemma, t.goshu, t.orth_base, t.form_base) for s in sentences for t in s.tokens] == [
        (word, goshu.strip("*"), word, "ゴケイ") for word, goshu in words
    ]


def test_a_word_with_no_goshu_has_the_layout_of_its_file():
    old = (
        COMMON + "カナ,{goshu},{word},ハツオン,カナ,ゴケイ,*\n"
    )  # 17 fields, in the order of the 25
    [sentence] = parse(old.format(word="山", goshu="和") + old.format(word="外", goshu="*") + "EOS")
    assert [(t.goshu, t.orth_base) for t in sentence.tokens] == [("和", "山"), ("", "外")]


def test_monakas_output_keeps_its_units():
    record = {
        "tokens": ["御", "時", "に", "　", "花"],
        "pos": ["接頭辞", "名詞-普通名詞-副詞可能", "助詞-格助詞", "空白", "名詞-普通名詞-一般"],
        "luw": ["名詞-普通名詞-一般", "*", "助詞-格助詞", "空白", "名詞-普通名詞-一般"],
        "chunk": ["B", "I", "I", "B", "I"],
    }
    [sentence] = parse(json.dumps(record))
    assert [(luw.form, luw.pos[:2]) for luw in sentence.luws] == [
        ("御時", "名詞"),
        ("に", "助詞"),
        ("花", "名詞"),
    ]
    assert (sentence.bunsetsu, sentence.tokens[2].space_after) == ([(0, 3), (3, 4)], "　")
    with pytest.raises(DataError, match="chunk does not have an item for each"):
        parse(json.dumps({**record, "chunk": ["B"]}))


def test_monakas_features_give_lemmas():
    features = "動詞,一般,*,*,五段-カ行,連用形-イ音便,サク,咲く,咲い,サイ".split(",")
    [sentence] = parse(
        json.dumps({"tokens": ["咲い"], "pos": ["動詞-一般"], "features": [features]})
    )
    assert (sentence.tokens[0].lemma, sentence.tokens[0].cform) == ("咲く", "連用形-イ音便")


def test_deeply_nested_json_names_its_line():
    with pytest.raises(DataError, match=r"line 1: .* nested too deeply"):
        parse('{"words": ' + "[" * 200_000)


def test_a_web_chamame_download_needs_no_flags():
    first, second = parse(CHAMAME)
    assert (first.text, second.text) == ("君は山へゆけ。", "いざ")
    assert (first.tokens[0].lemma, first.tokens[0].space_before) == ("君", "　")
    verb = first.tokens[4]
    assert (verb.lemma, verb.orth_base, verb.form_base) == ("行く", "ゆく", "ユク")


@pytest.mark.parametrize("mark", ["b", "Ｂ", "ｂ", " B"])
def test_a_boundary_may_be_typed_in_any_way(mark):
    assert parse(CHAMAME.replace(",B,", f",{mark},")) == parse(CHAMAME)
    table = write(parse(CHAMAME), "openchj")
    assert parse(table.replace("\tB\t", f"\t{mark}\t")) == parse(table)


def test_a_boundary_that_is_neither_b_nor_i_is_refused():
    with pytest.raises(DataError, match="line 9: boundary is B or I, not 'N'"):
        parse(CHAMAME.replace(",B,いざ", ",N,いざ"))


@pytest.mark.parametrize("copies", [1, 5])
@pytest.mark.parametrize("has_positions", [True, False])
def test_a_corpus_table_that_is_sorted_by_lemma_is_refused(has_positions, copies):
    header, *rows = CHAMAME.splitlines()
    table, lemma = "\n".join([header, *rows * copies]), 3
    if has_positions:
        table, lemma = write(parse(table), "openchj-csv"), 6
    assert len(parse(table)) == 2 * copies
    header, *rows = table.splitlines()
    with pytest.raises(DataError, match="undo the sorting"):
        parse("\n".join([header, *sorted(rows, key=lambda row: row.split(",")[lemma])]))
