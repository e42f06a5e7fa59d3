"""MeCab's compiled dictionaries: listing their entries, and compiling new ones."""

import csv
import mmap
import shlex
import struct
import subprocess
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from hjtools.core.errors import HjError

_HEADER = struct.Struct("<10I32s")
_TOKEN = struct.Struct("<HHHhII")


class Token(NamedTuple):
    left_id: int
    right_id: int
    cost: int
    features: str


def tokens(dictionary: Path, prefixes: tuple[str, ...] = ("",)) -> Iterator[Token]:
    """The entries of a `.dic` file whose features start with one of `prefixes`."""
    wanted = tuple(prefix.encode() for prefix in prefixes)
    longest = max(map(len, wanted))
    with dictionary.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as dic:
        trie_size, token_size = _HEADER.unpack_from(dic)[6:8]
        table = _HEADER.size + trie_size
        for left, right, _, cost, offset, _ in _TOKEN.iter_unpack(dic[table : table + token_size]):
            start = table + token_size + offset
            if dic[start : start + longest].startswith(wanted):
                yield Token(left, right, cost, dic[start : dic.find(b"\0", start)].decode())


def write_csv(path: Path, rows: Iterable[Iterable[object]]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(rows)


def compile_dictionary(*arguments: str | Path) -> None:
    """Run `mecab-dict-index`. It prints to stdout and exits on errors, so it gets a process."""
    command = shlex.join(["mecab-dict-index", "-f", "utf8", "-t", "utf8", *map(str, arguments)])
    program = "import sys, fugashi; fugashi.build_dictionary(sys.argv[1])"
    result = subprocess.run(
        [sys.executable, "-c", program, command], capture_output=True, check=False
    )
    if result.returncode:
        reason = result.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise HjError(f"MeCab could not compile the dictionary: {reason}")
