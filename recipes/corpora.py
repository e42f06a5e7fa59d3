"""The corpora and their fixed splits."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from hjtools import formats
from hjtools.sentence import Sentence

ROOT = Path(os.environ.get("CORPORA", "corpora"))
ANNOTATIONS = Path(__file__).parent.parent / "annotations"


def _split_of(name: str, dev: tuple[str, ...], test: tuple[str, ...]) -> str:
    return "test" if name.startswith(test) else "dev" if name.startswith(dev) else "train"


def genji(split: str) -> Iterator[Sentence]:
    for path in sorted((ROOT / "OpenCHJ-Genji").glob("*.txt")):
        if _split_of(path.name, dev=("14", "15"), test=("01",)) == split:
            yield from formats.read(path, "utf-8")


def kyogen(split: str) -> Iterator[Sentence]:
    for path in sorted((ROOT / "OpenCHJ-Torahiro/openchj").glob("*.csv")):
        if _split_of(path.stem[-5:], dev=("03001",), test=("01001",)) == split:
            yield from formats.read(path, "utf-8")


def speeches(split: str) -> Iterator[Sentence]:
    for path in sorted((ROOT / "OpenCHJ-Sokkikoudan").glob("*.txt")):
        if _split_of(path.name, dev=("01_03", "02_01"), test=("01_01", "02_02")) == split:
            yield from formats.read(path, "utf-8")


def stories() -> Iterator[Sentence]:
    for path in sorted((ROOT / "OpenCHJ-Aozora").glob("*.txt")):
        yield from formats.read(path, "utf-8")


def gsd(split: str, release: str = "r2.9") -> Iterator[Sentence]:
    return formats.read(ROOT / f"UD_Japanese-GSD-{release}/ja_gsd-ud-{split}.conllu", "utf-8")


def waka(fields: str = "ＫＬＷＸＩ") -> Iterator[str]:
    """The 21 imperial anthologies: headnotes (Ｋ), poems (Ｗ), both in kana (Ｌ, Ｘ), poets (Ｉ)."""
    for path in sorted((ROOT / "CODH/text/200007092/text").glob("[0-9]*.txt")):
        for line in path.read_text("cp932", "replace").splitlines():
            if line[:1] == "￥" and line[1:2] in fields and line[2:]:
                yield line[2:].partition("＊")[0].replace("＋＋", "〳〵").replace("／", " ")


def aozora(number: str) -> list[str]:
    """The paragraphs of an Aozora Bunko text, without ruby, notes, legend and colophon."""
    text = next((ROOT / "Aozora").glob(f"{number}_*.txt")).read_text("cp932")
    body = re.split(r"-{20,}\n", text)[-1].partition("底本：")[0]
    return re.sub(r"《.*?》|［＃.*?］|｜", "", body).split()


def annotation_lines(name: str) -> list[str]:
    lines = (ANNOTATIONS / name).read_text("utf-8").splitlines()
    return [line for line in lines if line.strip() and not line.startswith("#")]
