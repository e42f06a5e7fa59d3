"""The public classes, as programs use and misuse them."""

import pickle
import re
import shutil

import pytest
from helpers import GENJI, GOLD, MODERN, ROOT, SAMPLES, conllu, parse, run, shell, write

import hjtools
from hjtools import LuwChunker, Parser, Reorderer, SuwAnalyser, UsageError, formats
from hjtools.nn import checkpoint
from hjtools.nn.features import Vocabulary


def test_the_examples_in_the_manual_run(capsys):
    manual = (ROOT / "docs/python.md").read_text("utf-8")
    exec("".join(re.findall(r"```python\n(.*?)```", manual, re.DOTALL)), {})
    assert "EOS" in capsys.readouterr().out


def test_analysers_pickle_after_use():
    text = GENJI + MODERN + "はなのいろはうつりにけりないたづらにわがみよにふるながめせしまに" * 4
    analyser = SuwAnalyser()
    sentences = list(analyser(text))
    assert list(pickle.loads(pickle.dumps(analyser))(text)) == sentences
    for analyse in (LuwChunker(), Parser("heian"), Reorderer()):
        done = list(analyse(sentences))
        assert list(pickle.loads(pickle.dumps(analyse))(sentences)) == done


@pytest.mark.parametrize(
    "call",
    [
        lambda: SuwAnalyser()(None),
        lambda: SuwAnalyser()("花".encode()),
        lambda: list(SuwAnalyser()(["花".encode()])),
        lambda: SuwAnalyser(user_dicts=3),
        lambda: SuwAnalyser(model=["heian"]),
        lambda: Parser()("花が咲く。"),
        lambda: list(Parser()(["花が咲く。"])),
        lambda: Parser()(None),
        lambda: Parser(beam=0),
        lambda: LuwChunker(3),
        lambda: LuwChunker(device=None),
        lambda: LuwChunker(threads="2"),
        lambda: hjtools.read(None),
        lambda: hjtools.read(SAMPLES / "gold.conllu", name="xml"),
        lambda: hjtools.read(SAMPLES / "gold.conllu", "no such encoding"),
        lambda: hjtools.evaluate("system.conllu", "gold.conllu"),
        lambda: formats.WRITERS["tsv"]("花"),
    ],
)
def test_a_wrong_argument_raises_our_error(call):
    with pytest.raises(UsageError):
        call()


def test_one_path_or_sentence_serves_for_a_list(tmp_path):
    (tmp_path / "words.csv").write_text("駅の近く\n", "utf-8")
    sentence = next(SuwAnalyser(user_dicts=str(tmp_path / "words.csv"))(MODERN))
    assert "駅の近く" in [word.form for word in sentence.words]
    assert list(Parser()(sentence)) == list(Parser()([sentence]))


def test_a_string_of_several_lines_in_a_list_is_several_lines(analyse):
    assert analyse(["花\n月\r\n", "雪"]) == analyse("花\n月\n雪")


def test_a_copy_of_a_model_follows_the_period_as_the_original_does(tmp_path, monkeypatch):
    schemes, encode = [], Vocabulary.encode

    def recording(vocabulary, words, scheme=""):
        schemes.append(scheme)
        return encode(vocabulary, words, scheme)

    monkeypatch.setattr(Vocabulary, "encode", recording)
    shutil.copytree(checkpoint.find("muromachi", "depparse").folder, tmp_path / "copy")
    text = "罷出たる者は、此あたりに住居致す者で御ざる、それに付いて申て見うと存る。"
    sentences = list(SuwAnalyser("muromachi")(text))
    assert list(Parser(tmp_path / "copy")(sentences)) == list(Parser()(sentences))
    assert schemes == ["muromachi"] * 2


def test_an_unknown_period_costs_only_its_own_sentence(analyse):
    good = write(analyse(MODERN))
    text = good + GOLD.replace("heian", "jomon") + good
    assert len(parse(shell("hj-luw --on-error skip", text).stdout)) == 4
    stopped = shell("hj-luw", text)
    assert (stopped.returncode, stopped.stdout.count("# sent_id")) == (1, 2)


@pytest.mark.parametrize("command", ["hj-suw a.txt b.txt", "hj-luw a.conllu b.conllu"])
def test_several_files_are_documents_with_distinct_ids(tmp_path, analyse, command):
    for name in "ab":
        (tmp_path / f"{name}.txt").write_text(MODERN, "utf-8")
        (tmp_path / f"{name}.conllu").write_text(write(analyse(MODERN)), "utf-8")
    sentences = parse(run(command, cwd=tmp_path))
    assert [s.comment("newdoc id") for s in sentences] == ["a", "", "b", ""]
    assert len({s.comment("sent_id") for s in sentences}) == 4


def test_other_tools_ids_change_only_where_they_clash(tmp_path):
    for name, sent_id in [("a", "dev-2"), ("b", "dev-1"), ("c", "dev-2")]:
        (tmp_path / name).write_text(f"# sent_id = {sent_id}\n{conllu('花')}", "utf-8")
    sentences = parse(run("hj-convert a b c", cwd=tmp_path))
    assert [s.comment("sent_id") for s in sentences] == ["dev-2", "dev-1", "c-dev-2"]


def test_luw_rows_of_a_parse_by_luws():
    command = "hj-suw | hj-depparse --to luw-tsv"
    assert run(f"{command} --unit luw", MODERN) == run(command, MODERN)
