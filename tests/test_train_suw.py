"""hj-train suw, and the cache that its dictionaries are unpacked into."""

import os
import shutil
import tarfile
from collections import Counter

import numpy as np
import pytest
from helpers import GOLD, conllu, parse, run, shell

from hjtools.analysers.suw import costs
from hjtools.analysers.suw.costs import Connections
from hjtools.grammar.entry import Entry
from hjtools.train.suw.attestations import Attestations
from hjtools.train.suw.compounds import compound_verbs
from hjtools.train.suw.endings import endings
from hjtools.train.suw.spelling import partly_voiced_spellings
from hjtools.train.suw.voicing import voiced_entries

WHOLE = "# period = meiji\n" + conllu("この 連体詞", "花 名詞-普通名詞-一般")
CUT = "# period = heian\n" + conllu("こ 代名詞", "の 助詞-格助詞", "花 名詞-普通名詞-一般")


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    folder = tmp_path_factory.mktemp("suw")
    (folder / "corpus").write_text(GOLD + CUT * 60 + WHOLE * 50, "utf-8")
    assert shell("hj-train suw corpus --no-unidic --epochs 12 -o own", cwd=folder).returncode == 0
    return folder / "own"


def analysed(model, cache, text="この花"):
    return run(f"hj-suw --model {model} --to text", text, XDG_CACHE_HOME=str(cache))


def test_one_lexicon_cuts_by_the_conventions_of_each_period(trained, tmp_path):
    text = "この花いとあはれにおぼえたまひけり。\n\n"
    assert analysed(trained, tmp_path, text).startswith("こ の 花")
    text = "この花は蓋し國民の智愚に在りと云はざる可らず"
    [sentence] = parse(run(f"hj-suw --model {trained}", text))
    assert (sentence.comment("period"), sentence.tokens[0].form) == ("meiji", "この")


@pytest.mark.parametrize("damage", ["overwrite", "cut", "remove"])
@pytest.mark.parametrize("name", ["sys.dic", "matrix.bin", "unpacked.json"])
def test_a_damaged_cache_is_rebuilt(trained, tmp_path, name, damage):
    expected = analysed(trained, tmp_path)
    [path] = tmp_path.glob(f"hjtools/*/{name}")
    content, status = path.read_bytes(), path.stat()
    if damage == "remove":
        path.unlink()
    else:
        half = len(content) // 2
        path.write_bytes(content[:half] + (b"" if damage == "cut" else b"\x7f" * half))
        os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert analysed(trained, tmp_path) == expected
    assert name == "unpacked.json" or path.read_bytes() == content


def test_stale_dictionaries_leave_the_cache_and_other_files_stay(trained, tmp_path):
    cache = tmp_path / "cache/hjtools"
    for name in ("0123456789abcdef", "notes"):
        (cache / name).mkdir(parents=True)
    analysed(shutil.copytree(trained, tmp_path / "copy"), cache.parent)
    [first] = {path.name for path in cache.iterdir()} - {"notes"}
    assert first != "0123456789abcdef"
    shutil.rmtree(tmp_path / "copy")
    (tmp_path / "corpus").write_text(CUT * 9, "utf-8")
    shell("hj-train suw corpus --no-unidic -o other", cwd=tmp_path)
    analysed(tmp_path / "other", cache.parent)
    assert len(list(cache.iterdir())) == 2 and not (cache / first).exists()
    assert (cache / "notes").is_dir()


def test_counts_strings_in_raw_text():
    raw = Attestations([["花の花の色", "聲"], ["花の"]])
    assert [raw[word] for word in ("花の", "の花の色", "声", "色声", "月")] == [3, 1, 1, 0, 0]
    assert [counts.tolist() for counts in raw.by_text(["花の", "月"])] == [[2, 0], [1, 0]]


def test_a_type_has_its_endings_in_old_and_modern_kana():
    found = {(e.cform[:2], e.kana) for e in endings("五段-ワア行", "オモウ")}
    assert found >= {
        ("未然", "は"),
        ("連用", "ひ"),
        ("連用", "つ"),
        ("意志", "はう"),
        ("意志", "おう"),
    }
    assert ("未然形-一般", "わ") in {(e.cform, e.kana) for e in endings("文語四段-ハ行", "オモウ")}


def test_restores_voicing_but_keeps_spellings_of_their_own():
    ba, tokoro = (
        Entry("ば", "助詞", reading="バ", lemma="ば"),
        Entry("どころ", "名詞", reading="トコロ"),
    )
    plain = [ba._replace(orth="は"), tokoro._replace(orth="ところ")]
    corpus = Counter({ba: 50, tokoro: 9, plain[0]: 7, plain[1]: 2})
    assert voiced_entries(corpus, []) == {plain[0]: ba}


def test_finds_the_parts_of_a_compound_verb():
    words = [
        ("オモウ", "思う", "五段-ワア行"),
        ("ダス", "出す", "五段-サ行"),
        ("オモイダス", "思い出す", "五段-サ行"),
    ]
    verbs = [Entry(lemma, "動詞", ctype, "", reading, lemma) for reading, lemma, ctype in words]
    assert compound_verbs(verbs) == {
        ("オモイダス", "思い出す"): (("オモウ", "思う"), ("ダス", "出す"))
    }


def test_a_scribe_may_leave_out_any_of_a_word_s_voicing_marks():
    assert partly_voiced_spellings("ござる") == ["ごさる", "こざる"]
    assert partly_voiced_spellings("ばかり") == []


def test_a_connection_is_the_sum_over_pairs_of_features():
    rng = np.random.default_rng(0)
    rights, lefts = rng.integers(7, size=(5, 3)), rng.integers(4, size=(6, 2))
    weights = rng.integers(-9, 9, (7, 4))
    by_hand = [
        [sum(weights[r, k] for r in right for k in left) for left in lefts] for right in rights
    ]
    assert Connections(rights, lefts, weights).matrix().tolist() == by_hand


def test_a_period_s_stored_changes_give_its_costs(trained, tmp_path):
    with tarfile.open(trained / "dictionary.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    before, rng = np.array(costs.matrix(tmp_path)), np.random.default_rng(0)
    words = {
        path.name: rng.uniform(-3000, 9000, len(costs.tokens(path)))
        for path in tmp_path.glob("*.dic")
    }
    rights, lefts = (rng.integers(9, size=(size, 2)) for size in before.shape)
    added = Connections(rights, lefts, rng.uniform(-900, 900, (9, 9)))
    costs.write_changes(tmp_path, words, added, tmp_path / "changes")
    costs.apply_changes(tmp_path, tmp_path / "changes")
    # Each of the four weights of a cell, and each word's cost, is rounded to its step.
    assert abs(costs.matrix(tmp_path) - before - added.matrix()).max() <= 4 * 35
    assert abs(costs.tokens(tmp_path / "sys.dic")["cost"] - words["sys.dic"]).max() <= 88


def test_the_mark_of_a_lost_character_is_not_learned_as_a_word(tmp_path):
    lost = "1\t〓\t躾\t_\t名詞-普通名詞-一般\t_\t_\t_\t_\t_\n\n"
    (tmp_path / "corpus").write_text((CUT + "# period = heian\n" + lost) * 9, "utf-8")
    assert shell("hj-train suw corpus --no-unidic -o own", cwd=tmp_path).returncode == 0
    [sentence] = parse(run(f"hj-suw --model {tmp_path / 'own'}", "〓の花"))
    assert [word.lemma for word in sentence.tokens] == ["〓", "の", "花"]
