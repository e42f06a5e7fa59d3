import pytest
from helpers import failure, forms, parse, run

from hjtools import DataError, SuwAnalyser, UsageError
from hjtools.analysers.suw import mecab

COMMON = "名詞,普通名詞,一般,*,*,*,{kana},{word},{word},{kana}"
LAYOUTS = {
    "17": COMMON + ",{word},{kana},和,*,*,*,*",
    "26": COMMON + ',{word},{kana},和,*,*,*,*,{kana},{kana},{kana},{kana},*,*,"2,3",C2,*',
    "29": COMMON + ',{word},{kana},和,*,*,*,*,*,*,体,{kana},{kana},{kana},{kana},"2,3",C2,*,1,2',
    "old": COMMON + ",{kana},和,{word},{kana},{kana},{kana}",
    "ipadic": "名詞,一般,*,*,*,*,{word},{kana},{kana}",
}


def make_dictionary(folder, features):
    folder.mkdir(parents=True)
    words = {"花": "ハナ", "山": "ヤマ", "心": "ココロ"}
    files = {
        "lex.csv": "".join(
            f"{w},0,0,1,{features.format(word=w, kana=k)}\n" for w, k in words.items()
        ),
        "char.def": "DEFAULT 0 0 1\nSPACE 0 1 0\n0x0020 SPACE\n",
        "unk.def": "DEFAULT,0,0,9,記号,一般,*,*,*,*\nSPACE,0,0,9,空白,*,*,*,*,*\n",
        "matrix.def": "1 1\n0 0 0\n",
        "dicrc": "cost-factor = 700\nbos-feature = BOS/EOS\noutput-format-type = own\nnode-format-own = %m\n",
    }
    for name, text in files.items():
        (folder / name).write_text(text, "utf-8")
    mecab.compile_dictionary("-d", folder, "-o", folder)
    return folder


@pytest.mark.parametrize("layout", ["17", "26", "29", "old"])
def test_every_layout_gives_the_same_word(tmp_path, layout):
    folder = make_dictionary(tmp_path / "my dic/d", LAYOUTS[layout])
    [sentence] = SuwAnalyser(dictionary=folder)("心")
    word = sentence.words[0]
    assert (word.lemma, word.info.reading, word.get("Goshu")) == ("心", "ココロ", "和")
    assert sentence.comment("dictionary") == "d"


def test_an_archive_with_a_top_folder_and_a_hidden_dicrc_loads(tmp_path):
    folder = make_dictionary(tmp_path / "zip/top", LAYOUTS["29"])
    (folder / "dicrc").rename(folder / ".dicrc")
    assert run("hj-suw --dict zip --to text", "花山", cwd=tmp_path) == "花 山\n"
    assert not (folder / "dicrc").exists()


def test_refuses_a_dictionary_that_is_not_unidic(tmp_path):
    with pytest.raises(UsageError, match="UniDic"):
        SuwAnalyser(dictionary=make_dictionary(tmp_path / "d", LAYOUTS["ipadic"]))


def test_a_missing_dictionary_is_a_usage_error(tmp_path):
    assert "sys.dic" in failure(f"hj-suw --dict {tmp_path}", status=2)


def test_unidic_without_its_data_names_the_command(tmp_path):
    (tmp_path / "unidic.py").write_text(f"DICDIR = {str(tmp_path)!r}")
    assert "python -m unidic download" in failure(
        f"PYTHONPATH={tmp_path} hj-suw --dict unidic", status=2
    )


def test_user_words_serve_every_period_and_conjugate(tmp_path):
    words = "form,pos,lemma,reading,ctype\n雲居の雁,名詞-固有名詞-人名-一般,クモイノカリ,くもいのかり,\nふわめく,動詞-一般,,フワメク,文語四段-カ行\n"
    (tmp_path / "words.csv").write_bytes(words.encode("cp932"))
    text = "雲居の雁ふわめきたまひけるを、いとあはれと見たまふ。\n雲居の雁についてのレポートを書いています。\n"
    old, new = parse(run("hj-suw --user-dict words.csv", text, cwd=tmp_path))
    assert [(w.form, w.lemma) for w in old.words[:2]] == [
        ("雲居の雁", "クモイノカリ"),
        ("ふわめき", "ふわめく"),
    ]
    assert forms([new])[0] == "雲居の雁"


def test_a_bad_user_word_names_its_line(tmp_path):
    (tmp_path / "words.csv").write_text("雲居の雁\n光,名詞\n", "utf-8")
    with pytest.raises(DataError, match=r"line 2: '名詞' is not a UniDic part of speech"):
        SuwAnalyser(user_dicts=[tmp_path / "words.csv"])
