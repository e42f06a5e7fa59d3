"""How the commands behave in pipes, Make and cron."""

import os
import runpy
import select
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from helpers import GENJI, GOLD, MODERN, ROOT, SAMPLES, environment, failure, parse, run, shell

from hjtools import __version__


def start(command, **extra):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen(["bash", "-c", command], env=environment(), bufsize=0, **pipes, **extra)


def test_a_closed_pipe_is_quiet():
    result = shell("hj-suw | hj-luw | head -1", GENJI * 500)
    assert (result.stdout, result.stderr) == ("# sent_id = s1-1\n", "")


@pytest.mark.parametrize("command", ["hj-luw --to text", "hj-depparse | hj-reorder --to text"])
def test_a_slow_producer_gets_each_answer(command):
    with start(f"hj-suw | {command}") as process:
        for line in MODERN.splitlines():
            process.stdin.write(f"{line}\n".encode())
            assert select.select([process.stdout], [], [], 60)[0]
            assert process.stdout.readline().decode().replace(" ", "") == line + "\n"
        process.stdin.close()
    assert process.returncode == 0


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_is_quiet_and_leaves_no_file(tmp_path, number):
    with start(
        "exec hj-suw -o out", cwd=tmp_path, preexec_fn=lambda: signal.signal(number, signal.SIG_DFL)
    ) as process:
        while not list(tmp_path.iterdir()):
            time.sleep(0.05)
        process.send_signal(number)
        assert (process.wait(), process.stderr.read()) == (128 + number, b"")
    assert not list(tmp_path.iterdir())


def test_a_full_disk_is_an_error_and_keeps_the_old_file(tmp_path):
    assert "No space left" in failure("hj-suw > /dev/full", GENJI)
    (tmp_path / "out").write_text("old")
    assert "too large" in failure("ulimit -f 1; hj-convert -o out", GOLD, cwd=tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_a_file_can_be_replaced_by_its_own_analysis(tmp_path):
    (tmp_path / "text").write_text(MODERN, "utf-8")
    assert len(parse(run("hj-suw text -o text && cat text", cwd=tmp_path))) == 2


@pytest.mark.parametrize("first", ["hj-suw", "hj-suw --to tsv", "hj-suw missing.txt"])
def test_a_failed_stage_fails_the_pipe(tmp_path, first):
    result = shell(
        f"{first} | hj-luw | hj-depparse -o out",
        (GENJI * 200).encode() + b"\xe3\x81\n",
        cwd=tmp_path,
    )
    assert result.returncode == 1
    assert result.stderr.count("\n") == 3
    assert not list(tmp_path.iterdir())


def test_skipping_reports_each_bad_sentence_and_a_count():
    first, second, third = (block + "\n\n" for block in GOLD.split("\n\n")[:3])
    broken = first.replace("\t_\t", "\t", 1) + second + third.replace("助詞-係助詞", "particle")
    result = shell("hj-luw --on-error skip", broken)
    assert (result.returncode, [s.comment("sent_id") for s in parse(result.stdout)]) == (
        0,
        ["kiritsubo-2"],
    )
    assert [line.split(",")[0] for line in result.stderr.splitlines()] == [
        *["hj-luw: skipped stdin"] * 2,
        "hj-luw: 2 bad sentences skipped",
    ]


def test_skipping_a_damaged_line_of_text():
    result = shell(
        "hj-suw --encoding utf-8 --on-error skip --to text",
        "花\n".encode() + b"\xff\n" + "月\n".encode(),
    )
    assert (result.stdout, "line 2" in result.stderr) == ("花\n月\n", True)


@pytest.mark.parametrize(
    "options",
    [
        "--to nothing",
        "--encoding nothing",
        "missing.txt",
        "--device tpu",
        "--device cuda:99",
        "-o no/folder",
    ],
)
def test_bad_usage_is_one_line_and_status_2(options):
    assert failure(f"hj-luw {options}", status=2).startswith("hj-luw: ")


@pytest.mark.parametrize(
    "command", ["hj-suw genji.txt", "hj-depparse gold.conllu", "hj-score gold.conllu gold.conllu"]
)
def test_the_cpu_path_never_imports_torch(command):
    imports = shell(
        f"{command} {'--device cpu' * ('score' not in command)}",
        cwd=SAMPLES,
        PYTHONPROFILEIMPORTTIME="1",
    ).stderr
    assert "hjtools" in imports
    assert " torch" not in imports


def test_cron_with_no_environment_and_an_unwritable_home():
    # Nothing can be made under /dev/null, even by root.
    folder = Path(sys.executable).parent
    command = f"env -i HOME=/dev/null/home sh -c '{folder}/hj-suw | {folder}/hj-luw --to text'"
    assert run(command, GENJI) == run("hj-suw | hj-luw --to text", GENJI)


def test_onnx_runtime_starts_no_telemetry(tmp_path):
    run(f"env -i HOME={tmp_path} {Path(sys.executable).parent}/hj-luw", GOLD)
    assert not list(tmp_path.iterdir())  # it would store its device id here


def test_concurrent_first_runs_do_not_race(tmp_path):
    run(
        f"for i in 1 2 3; do hj-suw {SAMPLES}/genji.txt -o $i & done; wait",
        cwd=tmp_path,
        XDG_CACHE_HOME=str(tmp_path / "cache"),
    )
    assert len({(tmp_path / name).read_text("utf-8") for name in "123"}) == 1
    assert len(list((tmp_path / "cache/hjtools").iterdir())) == 1


def test_the_corpus_makefile_is_incremental_and_its_ids_unique(tmp_path):
    (tmp_path / "texts/more").mkdir(parents=True)
    for name in ("a.txt", "more/a.txt"):
        (tmp_path / "texts" / name).write_text(MODERN, "utf-8")
    (tmp_path / "texts/bad.txt").write_text(GOLD, "utf-8")
    (tmp_path / "Makefile").write_text(f"include {ROOT}/share/corpus.mk\n")
    assert shell("make -k -j2", cwd=tmp_path, MAKEFLAGS="").returncode == 2
    made = sorted(path for path in (tmp_path / "analyses").rglob("*") if path.is_file())
    ids = [s.comment("sent_id") for path in made for s in parse(path.read_text("utf-8"))]
    assert ids == ["a.txt:s1-1", "a.txt:s2-1", "more:a.txt:s1-1", "more:a.txt:s2-1"]
    (tmp_path / "texts/bad.txt").unlink()
    assert shell("make -q", cwd=tmp_path, MAKEFLAGS="").returncode == 0


@pytest.mark.skipif(not shutil.which("parallel"), reason="needs GNU parallel")
def test_sharded_output_equals_unsharded(tmp_path):
    shard = "hj-suw --model heian --first-line {= $_=(seq()-1)*2+1 =} | hj-depparse"
    whole = run("hj-suw --model heian | hj-depparse", GENJI * 3)
    assert (
        run(f"parallel --pipe -k -N 2 --halt now,fail=1 '{shard}'", GENJI * 3, HOME=str(tmp_path))
        == whole
    )
    blocks = "hj-suw --model heian | parallel --pipe -k --recend '\\n\\n' --block 20k hj-depparse"
    assert run(blocks, GENJI * 3, HOME=str(tmp_path)) == whole


def test_version_completion_and_launchers():
    assert run(f"{ROOT}/bin/hj-score --version") == f"hj-score {__version__}\n"
    words = {
        "_HJ_LUW_COMPLETE": "bash_complete",
        "COMP_WORDS": "hj-luw --to luw",
        "COMP_CWORD": "2",
    }
    assert run("hj-luw", **words).split() == ["plain,luw-tsv", "plain,luw-tsv-raw"]


def test_progress_is_drawn_only_for_a_terminal(tmp_path):
    leader, follower = os.openpty()
    slow = f"(for i in 1 2 3; do echo 花が咲いた。; sleep 1.2; done) | hj-suw -o {tmp_path}/out"
    subprocess.run(
        ["bash", "-c", slow],
        stderr=follower,
        env=environment(TQDM_NCOLS="80", TQDM_NROWS="24"),
        check=True,
    )
    assert select.select([leader], [], [], 0)[0]
    assert b"B/s" in os.read(leader, 4096)


def test_the_man_pages_are_current():
    pages = runpy.run_path(str(ROOT / "man/generate.py"))["pages"]()
    assert {path.name: path.read_text("utf-8") for path in (ROOT / "man").glob("*.1")} == pages


def test_the_bundled_models_fit_their_budget():
    assert (
        sum(path.stat().st_size for path in (ROOT / "hjtools/models").rglob("*") if path.is_file())
        < 55_000_000
    )
