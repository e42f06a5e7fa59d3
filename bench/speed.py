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
from bench.tables import print_table
from hjtools.io.formats import conllu
from recipes import corpora
from recipes.modern_text import TIMING_CHARACTERS

WORK = corpora.WORK / "bench"
_TEXTS = ("Wikinews", "Genji")
_SMALL = 20_000  # characters of GSD
_FOR_GINZA = 40_000  # characters; a whole text would take it minutes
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
    " sum(1 for _ in n.pipe(sys.stdin.read().splitlines(), batch_size=8))"
)
_GINZA, _WITHOUT_NER = _PEERS = "ginza -s A", "GiNZA without NER"


class Cost(NamedTuple):
    cpu: float
    wall: float
    megabytes: float
    """The peak of the largest process."""


class Timing(NamedTuple):
    start_up: Cost
    small: Cost
    accuracy: list[str]
    texts: dict[str, Cost]


def _cost(command: str, text: str, runs: int = 2) -> Cost:
    """The best of some runs, each in a process of its own so that its peak memory is its own."""
    line = f"({command}) < {WORK / text} > {WORK / 'output'}"
    outputs = (subprocess.check_output([sys.executable, "-c", _MEASURE, line]) for _ in range(runs))
    return min(Cost(*map(float, output.split())) for output in outputs)


def _first(lines: list[str], size: int) -> Iterator[str]:
    for line in lines:
        if (size := size - len(line)) < 0:
            return
        yield line


def _news() -> list[str]:
    """The whole lines of the part that no model has seen, each once."""
    text = (corpora.ROOT / "Wikinews/articles.txt").read_text("utf-8")
    return list(dict.fromkeys(text[-TIMING_CHARACTERS:].splitlines()[1:]))


def _write_inputs() -> None:
    splits = ("test", "dev", "train")
    genji = [line for split in splits for line in sets.raw_text(corpora.genji(split))]
    gold = list(corpora.gsd("test"))
    small = list(_first(sets.raw_text(gold), _SMALL))
    texts = {"sentence": genji[:1], "GSD": small, "Genji": genji, "Wikinews": _news()}
    texts |= {f"{name}-part": list(_first(texts[name], _FOR_GINZA)) for name in _TEXTS}
    WORK.mkdir(parents=True, exist_ok=True)
    (WORK / "gold.conllu").write_text("".join(conllu.write(islice(gold, len(small)))), "utf-8")
    for name, lines in texts.items():
        (WORK / name).write_text("\n".join(lines) + "\n", "utf-8")


def _accuracy() -> list[str]:
    command = ["hj-score", "--json", str(WORK / "gold.conllu"), str(WORK / "output")]
    result = subprocess.run(command, capture_output=True, check=False)
    metrics = json.loads(result.stdout)["metrics"] if result.returncode == 0 else {}
    return [
        f"{100 * metrics[name]['f1']:.1f}" if name in metrics else ""
        for name in ("suw", "bunsetsu", "las")
    ]


def _size(text: str) -> int:
    return len((WORK / text).read_text("utf-8").replace("\n", ""))


def _from_part(command: str, text: str, start_up: Cost) -> Cost:
    """What the whole text would cost, so that start-up weighs no more than it does for us."""
    part = _cost(command, f"{text}-part")
    times = _size(text) / _size(f"{text}-part")
    return part._replace(
        cpu=start_up.cpu + times * (part.cpu - start_up.cpu),
        wall=start_up.wall + times * (part.wall - start_up.wall),
    )


def _timing(command: str, is_slow: bool) -> Timing:
    start_up = _cost(command, "sentence", runs=3)
    small, accuracy = _cost(command, "GSD"), _accuracy()
    texts = {t: _from_part(command, t, start_up) if is_slow else _cost(command, t) for t in _TEXTS}
    return Timing(start_up, small, accuracy, texts)


def timings(ginza: Path) -> dict[str, Timing]:
    filters = ("hj-luw", "hj-bunsetsu", "hj-depparse", "hj-reorder")
    pipes = ["fugashi", "hj-suw", *(f"hj-suw | {name}" for name in filters)]
    commands = {
        _GINZA: f"{ginza} -s A",
        _WITHOUT_NER: f'{ginza.with_name("python")} -c "{_GINZA_API}"',
        **{_shown(pipe): pipe for pipe in pipes},
        "Python API, parsing": f'{sys.executable} -c "{_OUR_API}"',
    }
    return {name: _timing(command, name in _PEERS) for name, command in commands.items()}


def _shown(command: str) -> str:
    return command.replace("|", "\\|")


def _cells(text: str, cost: Cost) -> list[str]:
    return [f"{_size(text) / cost.cpu:,.0f}", f"{cost.wall:.1f}", f"{cost.megabytes:.0f}"]


def ratio_rows(found: dict[str, Timing]) -> Iterator[list[str]]:
    columns = [(text, peer) for text in _TEXTS for peer in _PEERS]
    yield ["Times as fast", *(f"{text}: {peer}" for text, peer in columns)]
    for name, timing in found.items():
        if name not in _PEERS:
            ratios = (found[peer].texts[t].cpu / timing.texts[t].cpu for t, peer in columns)
            yield [name, *(f"{ratio:.0f}" for ratio in ratios)]


def large_rows(found: dict[str, Timing]) -> Iterator[list[str]]:
    measures = ("chars/CPU-s", "wall s", "MB")
    yield ["Command", *(f"{text}: {measure}" for text in _TEXTS for measure in measures)]
    for name, timing in found.items():
        yield [name, *(cell for text in _TEXTS for cell in _cells(text, timing.texts[text]))]


def small_rows(found: dict[str, Timing]) -> Iterator[list[str]]:
    yield ["Command", "One sentence, s", "GSD: chars/CPU-s", "SUW", "Bunsetsu", "LAS"]
    for name, timing in found.items():
        rate = _size("GSD") / timing.small.cpu
        yield [name, f"{timing.start_up.wall:.2f}", f"{rate:,.0f}", *timing.accuracy]


def other_rows() -> Iterator[list[str]]:
    """The commands that only read and write, on the parse of all Genji."""
    _cost("hj-suw | hj-depparse", "Genji")
    parsed = (WORK / "output").replace(WORK / "parsed")
    commands = ["hj-convert", "hj-convert --to tsv", "hj-score GOLD", "hj-view", "hj-view --freq"]
    commands.append("hj-grep の")
    yield ["Command", "chars/CPU-s", "wall s", "MB"]
    for command in commands:
        yield [command, *_cells("Genji", _cost(command.replace("GOLD", str(parsed)), "parsed"))]


def scale_rows() -> Iterator[list[str]]:
    genji = (WORK / "Genji").read_text("utf-8")
    (WORK / "genji-x10").write_text(genji * 10, "utf-8")
    (WORK / "line").write_text(re.sub("[。．\\s]", "", genji)[:200_000], "utf-8")
    yield ["Command", "Input", "chars/CPU-s", "wall s", "MB"]
    for command, text in (
        ("hj-suw | hj-luw", "genji-x10"),
        ("hj-suw --split lines | hj-depparse", "line"),
    ):
        yield [_shown(command), text, *_cells(text, _cost(command, text))]


def main(ginza: Path) -> None:
    _write_inputs()
    found = timings(ginza)
    for rows in (
        ratio_rows(found),
        large_rows(found),
        small_rows(found),
        other_rows(),
        scale_rows(),
    ):
        print_table(rows)


if __name__ == "__main__":
    main(Path(sys.argv[1]).absolute())
