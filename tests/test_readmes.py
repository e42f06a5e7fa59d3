"""The READMEs and the Japanese guide show what their commands print on a terminal."""

import os
import pty
import re
import shutil
import subprocess
from contextlib import suppress

import pytest
from helpers import ROOT, SAMPLES, environment, run

READMES = ("README.md", "README.ja.md")


def read(page):
    return (ROOT / page).read_text("utf-8")


def session(page):
    """Each command of the page's console blocks, with the output shown under it."""
    blocks = "".join(re.findall(r"^```console\n(.*?)^```", read(page), re.M | re.S))
    return [step.partition("\n")[::2] for step in re.split(r"^\$ ", blocks, flags=re.M)[1:]]


def on_terminal(command, cwd):
    screen, terminal = pty.openpty()
    with subprocess.Popen(
        ["bash", "-o", "pipefail", "-c", command],
        stdin=subprocess.DEVNULL,
        stdout=terminal,
        stderr=terminal,
        cwd=cwd,
        env=environment(NO_COLOR="1", COLUMNS="100"),
    ) as process:
        os.close(terminal)
        shown = b""
        with suppress(OSError):  # how Linux says that the last writer has gone
            while block := os.read(screen, 4096):
                shown += block
    os.close(screen)
    assert process.returncode == 0, shown.decode()
    return shown.decode().replace("\r\n", "\n")


def follow(page, folder):
    shutil.copytree(SAMPLES, folder / SAMPLES.name)
    steps = session(page)
    assert any(shown for _, shown in steps)
    for command, shown in steps:
        assert on_terminal(command, folder).rstrip() == shown.rstrip(), command


def test_the_readmes_show_real_output(tmp_path):
    assert session("README.ja.md") == session("README.md")
    follow("README.md", tmp_path)


def test_the_guide_leads_to_a_concordance(tmp_path):
    follow("docs/guide.ja.md", tmp_path)
    hits = [row.split("\t") for row in (tmp_path / "keri.tsv").read_text("utf-8").splitlines()]
    assert [hit[hits[0].index("key")] for hit in hits[1:]] == ["けり", "けり", "ける"]


@pytest.mark.parametrize("page", READMES)
def test_the_first_command_makes_the_environment_that_it_enters(page, tmp_path):
    build, enter = re.search(r"^    (.+)", read(page), re.M)[1].split(" && ")
    (tmp_path / "setup.cfg").touch()
    plan = run(f"{build} -n -f {ROOT}/Makefile -I {ROOT}", cwd=tmp_path)
    assert enter.replace(". ", "").replace("activate", "pip install") in plan


@pytest.mark.parametrize("page", READMES)
def test_every_page_of_the_docs_is_linked(page):
    links = set(re.findall(r"\]\(([^)#]+)", read(page)))
    assert {f"docs/{path.name}" for path in ROOT.glob("docs/*.md")} - links == set()
    assert [link for link in links if not (ROOT / link).exists()] == []


def test_the_readmes_give_the_same_figures():
    english, japanese = (re.findall(r"\| ([\d., ]+) \|$", read(page), re.M) for page in READMES)
    assert english == japanese != []
