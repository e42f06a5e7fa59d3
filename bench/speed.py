"""`python -m bench.speed GINZA` times our commands beside `ginza` and `fugashi`."""

import json
import re
import subprocess
import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from bench import sets
from bench.accuracy import print_table
from hjtools.io.formats import conllu
from recipes import corpora

WORK = corpora.WORK / "bench"
_SMALL = 20_000  # characters; GiNZA is too slow for the large inputs
_MEASURE = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(["bash", "-o", "pipefail", "-c", sys.argv[1]], check=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_utime + used.ru_stime, time.perf_counter() - start, used.ru_maxrss / 1024)
"""
_OUR_API = "import sys, hjtools as h; sum(1 for _ in h.Parser()(h.SuwAnalyser()(sys.stdin)))"
_GINZA_API = (
    "import sys, spacy, ginza; n = spacy.load('ja_ginza', exclude=['ner']);"
    " ginza.set_split_mode(n, 'A');"
    " sum(1 for _ in n.pipe(sys.stdin.read().splitlines()))"
)


class Cost(NamedTuple):
    cpu: float
    wall: float
    megabytes: float
    """The peak of the largest process."""


def _cost(command: str, path: Path, runs: int = 1) -> Cost:
    """The best of some runs, each in a process of its own so that its peak memory is its own."""
    line = f"({command}) < {path} > {WORK / 'output'}"
    outputs = (subprocess.check_output([sys.executable, "-c", _MEASURE, line]) for _ in range(runs))
    return min(Cost(*map(float, output.split())) for output in outputs)


def _first(lines: list[str], size: int) -> Iterator[str]:
    for line in lines:
        if (size := size - len(line)) < 0:
            return
        yield line


def _inputs() -> dict[str, Path]:
    genji = [
        line for split in ("test", "dev", "train") for line in sets.raw_text(corpora.genji(split))
    ]
    gold = list(corpora.gsd("test"))
    # Nothing was tuned on these for speed: GSD's test set, and the Wikipedia corpus.
    wikipedia = ["".join(text for text, _ in chunks) for chunks in corpora.wikipedia()]
    modern = list(_first(sets.raw_text(gold), _SMALL))
    WORK.mkdir(parents=True, exist_ok=True)
    (WORK / "gold.conllu").write_text("".join(conllu.write(islice(gold, len(modern)))), "utf-8")
    texts = {"sentence": genji[:1], "gsd": modern, "genji": genji, "wikipedia": wikipedia}
    for name, lines in texts.items():
        (WORK / name).write_text("\n".join(lines) + "\n", "utf-8")
    return {name: WORK / name for name in texts}


def _accuracy() -> list[str]:
    result = subprocess.run(
        ["hj-score", "--json", WORK / "gold.conllu", WORK / "output"],
        capture_output=True,
        check=False,
    )
    metrics = json.loads(result.stdout)["metrics"] if result.returncode == 0 else {}
    return [
        f"{100 * metrics[name]['f1']:.1f}" if name in metrics else ""
        for name in ("suw", "bunsetsu", "las")
    ]


def _rate(path: Path, cost: Cost) -> float:
    return len(path.read_text("utf-8").replace("\n", "")) / cost.cpu


def _cells(text: Path, cost: Cost) -> list[str]:
    return [f"{_rate(text, cost):,.0f}", f"{cost.wall:.1f}", f"{cost.megabytes:.0f}"]


def rows(ginza: Path) -> Iterator[list[str]]:
    inputs = _inputs()
    commands = {
        "ginza -s A": f"{ginza} -s A",
        "GiNZA's nlp.pipe, no NER": f'{ginza.with_name("python")} -c "{_GINZA_API}"',
        **{command: command for command in ["fugashi", "hj-suw"]},
        **{
            f"hj-suw | {c}": f"hj-suw | {c}"
            for c in ["hj-luw", "hj-bunsetsu", "hj-depparse", "hj-reorder"]
        },
        "Python API, parsing": f'{sys.executable} -c "{_OUR_API}"',
    }
    yield ["Command", "One sentence, s", "20,000 chars: chars/CPU-s", "SUW", "Bunsetsu", "LAS"] + [
        f"{name}: {what}"
        for name in ("Genji", "Wikipedia")
        for what in ("chars/CPU-s", "wall s", "MB")
    ]
    for name, command in commands.items():
        start_up = _cost(command, inputs["sentence"], runs=3)
        row = [
            name.replace("|", "\\|"),
            f"{start_up.wall:.2f}",
            f"{_rate(inputs['gsd'], _cost(command, inputs['gsd'])):,.0f}",
            *_accuracy(),
        ]
        for path in (inputs["genji"], inputs["wikipedia"]):
            if "ginza" in name.lower():  # the start of the text; all of it would take minutes
                part = WORK / "part"
                part.write_text(
                    "\n".join(_first(path.read_text("utf-8").split("\n"), 2 * _SMALL)), "utf-8"
                )
                path = part
            cost = _cost(command, path)
            row += _cells(path, cost)
        yield row


def other_rows() -> Iterator[list[str]]:
    """The commands that only read and write, on the parse of all Genji."""
    parsed = WORK / "genji.conllu"
    _cost("hj-suw | hj-depparse", WORK / "genji")
    (WORK / "output").replace(parsed)
    yield ["Command", "chars/CPU-s", "wall s", "MB"]
    for command in [
        "hj-convert",
        "hj-convert --to tsv",
        f"hj-score {parsed}",
        "hj-view",
        "hj-view --freq",
    ]:
        cost = _cost(command, parsed)
        yield [
            command.replace(str(parsed), "GOLD"),
            *_cells(WORK / "genji", cost),
        ]


def scale_rows() -> Iterator[list[str]]:
    genji = (WORK / "genji").read_text("utf-8")
    (WORK / "genji-x10").write_text(genji * 10, "utf-8")
    (WORK / "line").write_text(re.sub("[。．\\s]", "", genji)[:200_000], "utf-8")
    yield ["Command", "Input", "chars/CPU-s", "wall s", "MB"]
    for command, name in (
        ("hj-suw | hj-luw", "genji-x10"),
        ("hj-suw --split lines | hj-depparse", "line"),
    ):
        cost = _cost(command, WORK / name)
        yield [command.replace("|", "\\|"), name, *_cells(WORK / name, cost)]


if __name__ == "__main__":
    print_table(rows(Path(sys.argv[1]).absolute()))
    print_table(other_rows())
    print_table(scale_rows())
