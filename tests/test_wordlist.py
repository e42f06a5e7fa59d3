"""Word lists as users type them."""

import pytest

from hjtools.analysers.suw import user_files

NAME, NOUN = "名詞-固有名詞-人名-一般", "名詞-普通名詞-一般"


def words(tmp_path, text):
    (tmp_path / "words.csv").write_text(text, "utf-8")
    return [(e.orth, e.pos, e.reading) for e in user_files.read([tmp_path / "words.csv"]).words]


@pytest.mark.parametrize("header", ["", "表層形,品詞,語彙素,読み\n"])
@pytest.mark.parametrize("comma", [",", "，", "、", "\t", ";"])
def test_any_comma_separates_cells(tmp_path, header, comma):
    text = f"{header}雲居の雁,{NAME},雲居の雁,くもいのかり\n".replace(",", comma)
    assert words(tmp_path, text) == [("雲居の雁", NAME, "クモイノカリ")]


@pytest.mark.parametrize("word", ["読み", "品詞", "word", "書字形", "１，０００", "藤岡弘、", "，"])
def test_a_word_is_no_heading_or_comma(tmp_path, word):
    listed = ["雲居の雁", word, "夕霧"]
    assert words(tmp_path, "\n".join(listed)) == [(form, NOUN, "") for form in listed]
    assert words(tmp_path, f"{word},{NAME},{word}") == [(word, NAME, "")]


def test_words_above_a_header_are_kept_and_a_title_is_not(tmp_path):
    text = f"My own words\n夕霧\n品詞,表層形\n{NAME},雲居の雁\n"
    assert words(tmp_path, text) == [("夕霧", NOUN, ""), ("雲居の雁", NAME, "")]
