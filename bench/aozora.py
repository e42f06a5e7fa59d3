"""Check the Aozora reader on a folder of files as distributed: python -m bench.aozora FOLDER

Each file is stripped again by a few regular expressions that share nothing with the reader, and
the two must agree line by line. Read through one pipe, the files must give the same works.
"""

import io
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from hjtools.io import markup
from hjtools.io.markup.passage import Passage
from hjtools.io.source import open_source

GLYPH = "\ue000"
NOTE = "［＃(?:(?!［＃)[^］])*］"


def read(data: bytes) -> list[Passage]:
    return [p for p in markup.passages(open_source(io.BytesIO(data), "")) if p.text.strip()]


def body(lines: list[str]) -> range:
    """The indices of the lines between the title or legend and the colophon."""
    rules = [i for i, line in enumerate(lines[:100]) if line.startswith("-" * 20)]
    has_legend = len(rules) > 1 and "について" in "".join(lines[rules[0] : rules[0] + 3])
    ends = (i for i, line in enumerate(lines) if re.match("[底定]本[：:]|［＃本文終わり］", line))
    return range(rules[1] + 1 if has_legend else lines.index(""), next(ends))


def without_notes(line: str) -> str:
    while (shorter := re.sub(NOTE, "", re.sub(f"※{NOTE}", GLYPH, line))) != line:
        line = shorter
    return line


def agrees(line: str, text: str) -> bool:
    """Whether `text` is `line` without its notation, whatever its glyphs and accents became."""
    expected = re.sub("(?:｜([^｜《]+))?《[^《》]*》", r"\1", without_notes(line))
    if expected.strip() == text.strip():
        return True
    ignored = "[\u309a\u0300\u0301]"  # the marks of glyphs that are two characters
    if "〔" in line:
        ignored += "|[〔〕!-ɏ]"
    if "小書き" in line or "付き小文字" in line:
        ignored += r"|[\d〇一二三四五六七八九十百（）()＊*註注①-⑳]"
    pattern = re.sub(f"[※{GLYPH}]", ".?", re.escape(re.sub(ignored, "", expected).strip()))
    return bool(re.fullmatch(pattern, re.sub(ignored, "", text).strip()))


def faults(data: bytes, passages: list[Passage]) -> Iterator[str]:
    lines = re.split(r"\r\n?|\n", data.decode("cp932"))
    found, indices = {passage.line - 1: passage for passage in passages}, body(lines)
    for i in sorted(found.keys() - set(indices)):
        yield f"line {i + 1} is not the body's: {lines[i][:40]}"
    for i in reversed(indices):
        if re.match("[ぁ-ヿ]*》|《", lines[i]):  # ruby that a line break has cut
            lines[i - 1], lines[i] = lines[i - 1] + lines[i], ""
        passage = found.get(i, Passage("", i + 1))
        if not agrees(lines[i], passage.text):
            yield f"line {i + 1} differs: {passage.text[:60]}"
        if len(passage.ruby) < len(re.findall("《[^》]", without_notes(lines[i]))):
            yield f"line {i + 1} has lost a reading"
    if [p.starts_work for p in passages] != [True] + [False] * (len(passages) - 1):
        yield "it is not one work"
    if not all(passage.sample for passage in passages):
        yield "it has no title"


def main(folder: Path) -> int:
    paths, failed, readings = sorted(folder.glob("*.txt")), 0, 0
    previous: tuple[bytes, list[Passage]] = (b"", [])
    for path in paths:
        data = path.read_bytes()
        passages = read(data)
        found = list(faults(data, passages))
        joined, apart = read(previous[0] + data), previous[1] + passages
        if [p._replace(line=0) for p in joined] != [p._replace(line=0) for p in apart]:
            found.append("it reads otherwise when `cat` joins it to the file before")
        for fault in found:
            print(f"{path.name}: {fault}")
        if found:
            failed += 1
        readings += sum(len(passage.ruby) for passage in passages)
        previous = data, passages
    print(f"{len(paths):,} files, {readings:,} readings, {failed} files with faults")
    return 1 if failed or not paths else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
