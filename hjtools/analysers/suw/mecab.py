"""MeCab's compiled dictionaries: listing their entries, and compiling new ones."""

import csv
import mmap
import shlex
import struct
import subprocess
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from hjtools.core.errors import HjError

_HEADER = struct.Struct("<10I32s")
_TOKEN = struct.Struct("<HHHhII")
_MAGIC = 0xEF718F77  # a file starts with its size, exclusive-or this
Mode = Literal["r", "r+"]


class Token(NamedTuple):
    left_id: int
    right_id: int
    cost: int
    features: str


def token_table(dictionary: Path) -> tuple[int, int]:
    """Where the entries of a `.dic` file start, after its trie, and their size in bytes."""
    with dictionary.open("rb") as file:
        trie_size, token_size = _HEADER.unpack(file.read(_HEADER.size))[6:8]
    return _HEADER.size + trie_size, token_size


def tokens(dictionary: Path, prefixes: tuple[str, ...] = ("",)) -> Iterator[Token]:
    """The entries of a `.dic` file whose features start with one of `prefixes`."""
    wanted = tuple(prefix.encode() for prefix in prefixes)
    longest = max(map(len, wanted))
    table, token_size = token_table(dictionary)
    with dictionary.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as dic:
        for left, right, _, cost, offset, _ in _TOKEN.iter_unpack(dic[table : table + token_size]):
            start = table + token_size + offset
            if dic[start : start + longest].startswith(wanted):
                yield Token(left, right, cost, dic[start : dic.find(b"\0", start)].decode())


def features_at(dictionary: Path, offsets: Iterable[int]) -> Iterator[str]:
    """The features that entries of a `.dic` file point to."""
    content, first = dictionary.read_bytes(), sum(token_table(dictionary))
    for offset in offsets:
        yield content[first + offset : content.index(b"\0", first + offset)].decode()


def look_up(dictionary: Path, spellings: Iterable[str]) -> Iterator[tuple[str, range]]:
    """The numbers of the entries of each spelling that a `.dic` file has."""
    with dictionary.open("rb") as file:
        trie = memoryview(file.read(token_table(dictionary)[0]))[_HEADER.size :].cast("i")
    # A double array: a node's child for a byte is at its base plus the byte, and checks that base.
    bases, checks = trie[::2], trie[1::2]
    for spelling in spellings:
        base = bases[0]
        for step in [*(byte + 1 for byte in spelling.encode()), 0]:
            if checks[base + step] != base:
                break
            base = bases[base + step]
        else:
            first, count = divmod(-base - 1, 256)
            yield spelling, range(first, first + count)


def take_numbers(dictionary: Path) -> list[int]:
    """Remove the number that stands before each entry's features, and return them all.

    Equal features are then stored once, and in order, which compresses far better.
    """
    content = dictionary.read_bytes()
    table, size = token_table(dictionary)
    entries = list(_TOKEN.iter_unpack(content[table : table + size]))
    numbers, features = [], []
    for *_, offset, _ in entries:
        start = table + size + offset
        number, _, rest = content[start : content.index(b"\0", start) + 1].partition(b",")
        numbers.append(int(number))
        features.append(rest)
    offsets, end = {}, 0
    for _, text in sorted(zip(numbers, features, strict=True)):
        if text not in offsets:
            offsets[text] = end
            end += len(text)
    header = list(_HEADER.unpack_from(content))
    header[0], header[8] = (table + size + end) ^ _MAGIC, end
    with dictionary.open("wb") as file:
        file.write(_HEADER.pack(*header) + content[_HEADER.size : table])
        for entry, text in zip(entries, features, strict=True):
            file.write(_TOKEN.pack(*entry[:4], offsets[text], 0))
        file.writelines(offsets)
    return numbers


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
