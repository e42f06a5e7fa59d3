"""The corpora and their fixed splits."""

import errno
import os
import re
from collections.abc import Iterator
from pathlib import Path

from hjtools.core.sentence import Sentence
from hjtools.io import formats

ROOT = Path(os.environ.get("CORPORA", "corpora"))
WORK = Path("work")
ANNOTATIONS = Path(__file__).parent.parent / "annotations"


def files(pattern: str) -> list[Path]:
    """The corpora's files that match. A corpus that is absent must not pass for an empty one."""
    if found := sorted(ROOT.glob(pattern)):
        return found
    raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), str(ROOT / pattern))


def is_absence(error: FileNotFoundError) -> bool:
    """Whether what is missing is a corpus, and not a file of our own."""
    return error.filename is not None and Path(error.filename).is_relative_to(ROOT)


def _split_of(name: str, dev: tuple[str, ...], test: tuple[str, ...]) -> str:
    return "test" if name.startswith(test) else "dev" if name.startswith(dev) else "train"


def _dated(path: Path, period: str) -> Iterator[Sentence]:
    for sentence in formats.read(path, "utf-8"):
        yield sentence.replace(comments=[*sentence.comments, f"# period = {period}"])


def genji(split: str) -> Iterator[Sentence]:
    for path in files("OpenCHJ-Genji/*.txt"):
        if _split_of(path.name, dev=("14", "15"), test=("01",)) == split:
            yield from _dated(path, "heian")


def kyogen(split: str) -> Iterator[Sentence]:
    for path in files("OpenCHJ-Torahiro/openchj/*.csv"):
        if _split_of(path.stem[-5:], dev=("03001",), test=("01001",)) == split:
            yield from _dated(path, "muromachi")


def speeches(split: str) -> Iterator[Sentence]:
    for path in files("OpenCHJ-Sokkikoudan/*.txt"):
        if _split_of(path.name, dev=("01_03", "02_01"), test=("01_01", "02_02")) == split:
            yield from _dated(path, "meiji")


def stories() -> Iterator[Sentence]:
    for path in files("OpenCHJ-Aozora/*.txt"):
        yield from _dated(path, "prewar")


def gsd(split: str, release: str = "r2.9") -> Iterator[Sentence]:
    return formats.read(ROOT / f"UD_Japanese-GSD-{release}/ja_gsd-ud-{split}.conllu", "utf-8")


def waka(fields: str = "ＫＬＷＸＩ") -> Iterator[str]:
    """The imperial anthologies: headnotes (Ｋ), poems (Ｗ), both in kana (Ｌ, Ｘ), poets (Ｉ)."""
    for path in files("CODH/text/200007092/text/[0-9]*.txt"):
        for line in path.read_text("cp932", "replace").splitlines():
            if line[:1] == "￥" and line[1:2] in fields and line[2:]:
                yield line[2:].partition("＊")[0].replace("＋＋", "〳〵").replace("／", " ")


def annotation_lines(name: str) -> list[str]:
    lines = (ANNOTATIONS / name).read_text("utf-8").splitlines()
    return [line for line in lines if line.strip() and not line.startswith("#")]


def poets() -> list[str]:
    """The two-kanji given names in the anthologies' index of poets, as rows of a word list."""
    names = {
        match[1] for line in waka("Ｉ") if (match := re.fullmatch(r"([一-龥]{2})(（.*）)?", line))
    }
    return [f"{name},名詞-固有名詞-人名-名,,,,,固" for name in sorted(names)]


def wikipedia(split: str = "train") -> Iterator[list[tuple[str, int]]]:
    """Each sentence as its bunsetsu: text and head."""
    root = ROOT / "WikipediaAnnotatedCorpus"
    for name in (root / f"id/{split}.id").read_text("utf-8").split():
        chunks: list[tuple[str, int]] = []
        for line in (root / f"knp/{name[:8]}/{name}.knp").read_text("utf-8").splitlines():
            if line == "EOS":
                yield chunks
                chunks = []
            elif match := re.match(r"\* (-?\d+)[DPAI]", line):
                chunks.append(("", int(match[1])))
            elif not re.match(r"# S-ID|\+ -?\d+[DPAI]", line):
                chunks[-1] = (chunks[-1][0] + line.partition(" ")[0], chunks[-1][1])
