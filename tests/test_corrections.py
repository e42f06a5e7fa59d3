"""Correct once: the review list, corrected tables, and adapting a dictionary."""

import csv
import io
import pickle

import pytest
from helpers import failure, parse, run, shell

from hjtools import DataError, SuwAnalyser

TEXT = (
    "むかし、蓮瑳といふ聖、山の奥にこもりて年ごろ行ひけり。\n"
    "妹が家の梅の花、今は盛りになりにけり。\n"
    "人々あはれがりて、蓮瑳がもとへ米など送りけり。\n"
    "妹が家の梅の花、今は盛りになりにけり。\n"
)


def rows_of(table):
    return list(csv.DictReader(io.StringIO(table), delimiter="\t"))


def save(path, rows, delimiter="\t", encoding="utf-8"):
    with path.open("w", encoding=encoding, newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), delimiter=delimiter)
        writer.writeheader()
        writer.writerows(rows)
    return path


def words(path, text=TEXT, **settings):
    sentences = SuwAnalyser(user_dicts=[path], **settings)(text)
    return [{word.form: word for word in sentence.tokens} for sentence in sentences]


def row(rows, form, line):
    return next(r for r in rows if r["form"] == form and r["place"].startswith(f"s{line}-"))


@pytest.fixture(scope="module")
def listed():
    return run("hj-suw --confidence | hj-view --review --below 1.1", TEXT)


@pytest.fixture(scope="module")
def table():
    return run("hj-suw --to tsv", TEXT)


def test_the_list_has_the_least_sure_first_and_identical_cases_together(listed):
    rows = rows_of(listed)
    assert float(rows[0]["confidence"]) == min(float(r["confidence"]) for r in rows) < 0.9
    for was in {r["was"] for r in rows}:
        at = [i for i, r in enumerate(rows) if r["was"] == was]
        assert at == list(range(at[0], at[0] + int(rows[at[0]]["cases"])))
    assert all(r["left"] + r["form"] + r["right"] in TEXT for r in rows)
    default = rows_of(run("hj-suw --confidence | hj-view --review", TEXT))
    assert 0 < len(default) < len(rows) / 3


def test_the_list_needs_confidence():
    assert "--confidence" in failure("hj-suw | hj-view --review", TEXT)


@pytest.mark.parametrize("file", ["listed", "table"])
def test_an_unedited_file_changes_nothing(request, tmp_path, file):
    (tmp_path / "f").write_text(request.getfixturevalue(file), "utf-8")
    assert run("hj-suw --corrections f", TEXT, cwd=tmp_path) == run("hj-suw", TEXT)


@pytest.mark.parametrize(("delimiter", "encoding"), [("\t", "utf-16"), (",", "utf-8-sig")])
def test_a_correction_holds_at_its_own_place_only(listed, tmp_path, delimiter, encoding):
    rows = rows_of(listed)
    row(rows, "家", 4).update(reading="や")
    found = words(save(tmp_path / "r.csv", rows, delimiter, encoding))
    assert [found[i]["家"].reading for i in (1, 3)] == ["イエ", "ヤ"]


def test_the_dictionary_fills_in_what_was_not_typed(listed, tmp_path):
    rows = rows_of(listed)
    row(rows, "に", 1).update(pos="助動詞", lemma="なり")
    word = words(save(tmp_path / "r", rows), confidence=True)[0]["に"]
    assert (word.xpos, word.cform[:3], word.upos) == (
        "助動詞-文語助動詞-ナリ-断定",
        "連用形",
        "AUX",
    )
    assert word.confidence == 1


def test_words_are_cut_anew_and_a_new_word_is_known_elsewhere(listed, tmp_path):
    rows = rows_of(listed)
    name = next(r for r in rows if r["form"].startswith("蓮") and r["place"].startswith("s1"))
    name.update(form="蓮瑳", reading="レンサ", pos="名詞-固有名詞-人名-一般", lemma="レンサ")
    row(rows, "年ごろ", 1).update(form="年　ごろ")
    found = words(save(tmp_path / "r", rows))
    assert {"年", "ごろ"} <= found[0].keys()
    assert [found[i]["蓮瑳"].reading for i in (0, 2)] == ["レンサ"] * 2


def test_an_alternative_is_chosen_by_its_number(listed, tmp_path):
    chosen = next(r for r in rows_of(listed) if r["alternatives"])
    form, lemma, _ = chosen["alternatives"].split()[0][2:].split("/")
    found = words(save(tmp_path / "r", [chosen | {"choose": "１"}]))
    assert found[int(chosen["place"][1]) - 1][form].lemma == lemma


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        ({"form": "庵"}, "庵 is not what the text has"),
        ({"pos": "名刺"}, "名刺 is not a UniDic part of speech"),
        ({"choose": "9"}, "number of one of the alternatives"),
        ({"form": "家 の", "lemma": "屋"}, "lemma needs an item for each word"),
        ({"form": ""}, "form is empty"),
    ],
)
def test_a_bad_edit_names_its_line(listed, tmp_path, edit, message):
    path = save(tmp_path / "r", [row(rows_of(listed), "家", 2) | edit])
    with pytest.raises(DataError, match=f"line 2: .*{message}"):
        SuwAnalyser(user_dicts=path)


def test_a_corrected_table_holds_after_its_lines_have_moved(table, tmp_path):
    rows = rows_of(table)
    next(r for r in rows if r["form"] == "家" and r["sent_id"] == "s4-1").update(lemma="屋")
    path = save(tmp_path / "t.tsv", rows)
    found = words(path, "花を見けり。\n" * 9 + TEXT)
    assert [found[i]["家"].lemma for i in (10, 12)] == ["家", "屋"]
    copy = pickle.loads(pickle.dumps(SuwAnalyser(user_dicts=path)))
    assert "屋" in [word.lemma for sentence in copy(TEXT) for word in sentence.tokens]


def test_a_table_s_sentence_boundaries_hold(tmp_path):
    text = "雨だ。傘がない。走って帰ろう。\n"
    (tmp_path / "t").write_text(run("hj-suw --split lines", text), "utf-8")
    assert len(parse(run("hj-suw --corrections t", text, cwd=tmp_path))) == 1


def test_a_correction_that_no_longer_fits_is_reported(table, tmp_path):
    rows = rows_of(table)
    next(r for r in rows if r["form"] == "米").update(lemma="米穀")
    save(tmp_path / "t.tsv", rows)
    edited = TEXT.replace("米など", "餅など").replace("むかし", "いま")
    result = shell("hj-suw --corrections t.tsv --to text", edited, cwd=tmp_path)
    assert result.stdout.replace(" ", "") == edited
    [message] = result.stderr.splitlines()  # the first sentence had nothing corrected
    assert "t.tsv, line" in message and "does not fit" in message and "人々あはれ" in message


def test_spacing_and_old_spellings_are_kept(tmp_path):
    text = "　國ヲ 治メントスル者ハ EOS 葛\U000e0100城ニ在リ。\n"
    plain = run("hj-suw", text)
    (tmp_path / "t").write_text(plain, "utf-8")
    assert run("hj-suw --corrections t", text, cwd=tmp_path) == plain


def test_an_adapted_dictionary_learns_words_and_readings(table, tmp_path):
    rows = rows_of(table)
    for r in rows:
        if r["form"] == "家":
            r.update(reading="ヤ", lemma="屋")
        if r["form"] == "聖":
            r.update(reading="ヒジリン", lemma="聖人君")
        if r["form"] == "米":
            r.update(xpos="解釈不明")
    save(tmp_path / "t.tsv", rows)
    assert shell("hj-train suw --init heian t.tsv -o mine", cwd=tmp_path).returncode == 0
    other = "ある聖、妹が家の前を過ぎたまひけり。"
    [before], [after] = (SuwAnalyser(model)(other) for model in ("heian", tmp_path / "mine"))
    changed = [
        (a.lemma, b.lemma) for a, b in zip(before.tokens, after.tokens, strict=True) if a != b
    ]
    assert changed == [("聖", "聖人君"), ("家", "屋")]


def test_only_our_dictionaries_are_adapted(table, tmp_path):
    (tmp_path / "t.tsv").write_text(table, "utf-8")
    assert "--corrections" in failure(
        "hj-train suw --init modern t.tsv -o m", status=2, cwd=tmp_path
    )


def test_a_list_survives_pandas_and_no_break_spaces(listed, tmp_path):
    chosen = {**row(rows_of(listed), "妹", 2), "alternatives": "1:妹/芋/名詞", "choose": "1.0"}
    chosen["was"] = chosen["was"].replace(" ", "\xa0")
    assert words(save(tmp_path / "list.tsv", [chosen]))[1]["妹"].lemma == "芋"


@pytest.mark.parametrize("column", ["left", "was"])
def test_a_list_that_lost_a_column_is_not_taken_for_a_word_list(listed, tmp_path, column):
    rows = [{name: cell for name, cell in r.items() if name != column} for r in rows_of(listed)]
    with pytest.raises(DataError, match=f"line 1: this list has lost a column: {column}"):
        words(save(tmp_path / "list.tsv", rows))
