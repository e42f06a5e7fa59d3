"""Odd files, descriptors and devices, and failures that nobody foresaw."""

import json
import os
import sys
from types import SimpleNamespace

import pytest
from helpers import GOLD, MODERN, ROOT, failure, parse, run, shell

from hjtools.nn import checkpoint, runtime


@pytest.mark.parametrize(
    "output", ["/dev/stdout >>log", "/dev/stderr 2>>log", "/dev/fd/3 3>>log", "link >>log"]
)
def test_output_to_an_open_descriptor_appends(tmp_path, output):
    (tmp_path / "log").write_text("old\n")
    (tmp_path / "link").symlink_to("/dev/stdout")
    run(f"hj-suw --to text -o {output}", "花\n", cwd=tmp_path)
    assert (tmp_path / "log").read_text("utf-8") == "old\n花\n"


def test_closed_descriptors(tmp_path):
    assert failure("hj-suw <&-") == "hj-suw: stdin is closed\n"
    assert failure("hj-suw >&-", "花\n") == "hj-suw: stdout is closed\n"
    assert run("hj-suw --to text -o out >&- 2>&- && cat out", "花\n", cwd=tmp_path) == "花\n"


def test_an_unforeseen_exception_fails_the_whole_pipe(tmp_path):
    (tmp_path / "broken.py").write_text(
        "from hjtools.cli import streams, suw\n"
        "def fail(*arguments): raise RuntimeError('CUDA out of memory')\n"
        "streams.Streams.write = fail\n"
        "suw.main()\n"
    )
    result = shell(f"{sys.executable} broken.py | hj-luw -o out", cwd=tmp_path)
    assert (result.returncode, (tmp_path / "out").exists()) == (1, False)
    first, second = result.stderr.splitlines()
    assert first.startswith("hj-suw: RuntimeError: CUDA out of memory")
    assert "hj-suw failed" in second


def test_a_closed_pipe_is_quiet_without_sigpipe():
    program = "import signal; del signal.SIGPIPE; from hjtools.cli.suw import main; main()"
    result = shell(f"{sys.executable} -c '{program}' | true; echo $PIPESTATUS", MODERN * 500)
    assert (result.stdout, result.stderr) == ("141\n", "")


def test_a_message_has_no_control_characters(tmp_path):
    (tmp_path / "a\x1b[2J").write_text(GOLD, "utf-8")
    assert "a\\x1b[2J, line 1" in failure("hj-suw a*", cwd=tmp_path)


def test_a_manifest_without_config(tmp_path):
    manifest = dict(checkpoint.find("modern", "luw", "depparse").manifest)
    del manifest["config"]
    (tmp_path / "manifest.json").write_text(json.dumps(manifest))
    assert "this manifest is damaged" in failure(f"hj-luw --model {tmp_path}", GOLD)


@pytest.mark.parametrize("fault", [None, "unavailable", "safetensors", "kernel"])
def test_auto_takes_cuda_only_when_it_is_usable(monkeypatch, fault):
    def ones(size, device):
        if fault == "kernel":
            raise RuntimeError("no kernel image is available")
        return SimpleNamespace(sum=lambda: SimpleNamespace(item=float))

    cuda = SimpleNamespace(is_available=lambda: fault != "unavailable", device_count=lambda: 1)
    driver = SimpleNamespace(cuInit=lambda flags: 0)
    monkeypatch.setitem(sys.modules, "torch", SimpleNamespace(cuda=cuda, ones=ones))
    monkeypatch.setattr(runtime.ctypes, "CDLL", lambda name: driver)
    monkeypatch.setattr(runtime, "find_spec", lambda name: name != fault or None)
    assert runtime.choose_device("auto") == ("cpu" if fault else "cuda")


def test_the_corpus_makefile_takes_any_name_and_notices_changes(tmp_path):
    names = ["`touch ran`.txt", "$(touch ran).txt", "it's #1;%@.txt", "10:30.txt", "10/30.txt"]
    names += ["A.TXT", "源氏 物語/桐壺.txt", "-o.txt", "linked/a.txt"]
    (tmp_path / "texts").mkdir()
    (tmp_path / "elsewhere").mkdir()
    (tmp_path / "texts/linked").symlink_to("../elsewhere")
    for name in names:
        (tmp_path / "texts" / name).parent.mkdir(exist_ok=True)
        (tmp_path / "texts" / name).write_text("花。\n", "utf-8")
    (tmp_path / "Makefile").write_text(f"HJ_ANALYSE = hj-convert\ninclude {ROOT}/share/corpus.mk\n")

    def make(arguments=""):
        return shell(f"make {arguments}", cwd=tmp_path, MAKEFLAGS="").returncode

    def made(name):
        return parse((tmp_path / "analyses" / f"{name}.conllu").read_text("utf-8"))[0]

    assert (make("-j2"), make("-q")) == (0, 0)
    assert len({made(name).comment("sent_id") for name in names}) == len(names)
    assert not list(tmp_path.rglob("ran"))

    (tmp_path / "texts/10:30.txt").write_text("月。\n", "utf-8")
    os.utime(tmp_path / "analyses/10:30.txt.conllu", (0, 0))
    assert (make("-q"), make(), made("10:30.txt").text) == (1, 0, "月。")

    for name in set(names) - {"A.TXT", "10:30.txt"}:
        (tmp_path / "texts" / name).unlink()
    for period in ("heian", "modern"):
        assert make(f"HJ_SUW='hj-suw --model {period}'") == 0
        assert {made(name).comment("period") for name in ("A.TXT", "10:30.txt")} == {period}


def test_hj_suw_learns_of_a_failure_before_it():
    result = shell("hj-convert --to text | hj-suw --to text", GOLD + "no row\n\n")
    assert result.returncode == 1
    assert "hj-suw: stdin, line 4: the input is incomplete: hj-convert failed" in result.stderr
    assert result.stdout.count("# error") == 1


def test_a_users_own_error_comment_is_only_a_comment():
    text = "# error = the scribe's\n" + GOLD
    assert run("hj-convert", text) == text
