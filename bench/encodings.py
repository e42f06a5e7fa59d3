"""How often a lone line is read rightly, refused or garbled: python -m bench.encodings FOLDER...

A longer input gives the library more to go on, so one short line is the hardest case.
"""

import io
import random
import sys
from collections import Counter
from pathlib import Path

from hjtools.core.errors import DataError
from hjtools.io.source import open_source

CUT = "UTF-8, cut"
ENCODINGS = ["utf-8", "cp932", "euc-jp", "iso-2022-jp", "utf-16", "utf-16-le", "gbk", CUT]
LENGTHS = [6, 40, 400]  # characters
SAMPLES = 200


def outcome(line: str, data: bytes) -> str:
    try:
        lines = list(open_source(io.BytesIO(data), "").lines)
    except DataError:
        return "refused"
    return "right" if lines == [line] else "garbled"


def saved(line: str, encoding: str) -> bytes:
    if encoding == CUT:
        return line.encode()[:-1] + b"\n"
    return (line + "\n").encode(encoding)


def measure(texts: list[str], encoding: str, length: int) -> Counter[str]:
    chance, outcomes = random.Random(0), Counter[str]()
    while outcomes.total() < SAMPLES:
        text = chance.choice(texts)
        start = chance.randrange(len(text) - length)
        # Without the characters that this encoding lacks, or cannot tell from others.
        codec = "utf-8" if encoding == CUT else encoding
        line = text[start : start + length].encode(codec, "ignore").decode(codec)
        if not line[-1:].isascii():
            outcomes[outcome(line, saved(line, encoding))] += 1
    return outcomes


def main(folders: list[Path]) -> None:
    paths = sorted(path for folder in folders for path in folder.rglob("*.txt"))
    texts = ["".join(path.read_text("utf-8").split()) for path in paths]
    texts = [text for text in texts if len(text) > 2 * max(LENGTHS)]
    print("| Right / refused / garbled |", *(f"{length} characters |" for length in LENGTHS))
    print("|---" * (len(LENGTHS) + 1) + "|")
    for encoding in ENCODINGS:
        counts = (measure(texts, encoding, length) for length in LENGTHS)
        cells = (f"{n['right']} / {n['refused']} / {n['garbled']} |" for n in counts)
        print(f"| {encoding} |", *cells)


if __name__ == "__main__":
    main([Path(name) for name in sys.argv[1:]])
