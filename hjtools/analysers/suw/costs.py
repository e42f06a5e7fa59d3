"""A period's costs, as changes to those of a compiled dictionary.

In MeCab's files the costs are a flat table, apart from the trie and the features. So one lexicon
serves every period, and a period adds only a byte for each entry and each cell of the matrix.
"""

import lzma
from collections.abc import Mapping
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from hjtools.analysers.suw import mecab

Steps = NDArray[np.number]
STEP = 175
"""In MeCab's costs. Coarse steps lose nothing measurable, and compress well."""
MATRIX = "matrix.bin"
TOKEN = np.dtype(
    [
        ("left", "<u2"),
        ("right", "<u2"),
        ("pos", "<u2"),
        ("cost", "<i2"),
        ("features", "<u4"),
        ("", "<u4"),
    ]
)


def tokens(path: Path, mode: mecab.Mode = "r") -> np.memmap:
    """The entries of a `.dic` file."""
    start, size = mecab.token_table(path)
    return np.memmap(path, TOKEN, mode, start, (size // TOKEN.itemsize,))


def matrix(folder: Path, mode: mecab.Mode = "r") -> NDArray[np.int16]:
    """[right contexts, left contexts]"""
    rights, lefts = np.fromfile(folder / MATRIX, "<u2", 2).tolist()
    return np.memmap(folder / MATRIX, "<i2", mode, 4, (lefts, rights)).T


def _tables(folder: Path) -> dict[str, NDArray[np.int16]]:
    tables = {path.name: tokens(path, "r+")["cost"] for path in sorted(folder.glob("*.dic"))}
    return tables | {MATRIX: matrix(folder, "r+").T.reshape(-1)}


def _rounded(steps: Steps) -> NDArray[np.int8]:
    return np.round(steps).clip(-127, 127).astype(np.int8)


def add(folder: Path, steps: Mapping[str, Steps]) -> None:
    """Add to the costs of each of a dictionary's files."""
    for name, table in _tables(folder).items():
        table += _rounded(steps[name]).astype(np.int16) * STEP


def write_changes(folder: Path, steps: Mapping[str, Steps], path: Path) -> None:
    """Store what turns the costs of the dictionary in `folder` into `steps`."""
    changes = {name: steps[name] - table / STEP for name, table in _tables(folder).items()}
    # The matrix is most of the file, and can do with half the precision.
    changes[MATRIX] = np.round(changes[MATRIX] / 2) * 2
    content = _rounded(np.concatenate(list(changes.values()))).tobytes()
    path.write_bytes(lzma.compress(content, preset=3))


def apply_changes(folder: Path, path: Path) -> None:
    sizes = {name: len(table) for name, table in _tables(folder).items()}
    changes = np.frombuffer(lzma.decompress(path.read_bytes()), np.int8)
    parts = np.split(changes, np.cumsum(list(sizes.values()))[:-1])
    add(folder, dict(zip(sizes, parts, strict=True)))
