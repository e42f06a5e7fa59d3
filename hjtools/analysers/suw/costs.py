"""A period's costs, as changes to those of a compiled dictionary.

In MeCab's files the costs are a flat table, apart from the trie and the features. So one lexicon
serves every period, and a period adds only a byte for each entry, and its changes to the matrix.
"""

import io
import lzma
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hjtools.analysers.suw import mecab
from hjtools.analysers.suw.lattice import Floats, Ints

# In MeCab's costs. Coarse steps lose nothing measurable, and compress well.
_STEP, _WEIGHT_STEP = 175, 70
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


class Connections(NamedTuple):
    """A matrix as weights of its contexts' features. Most are 0, so they take far less room."""

    rights: Ints  # [right contexts, features of each]
    lefts: Ints  # [left contexts, features of each]
    weights: NDArray[np.number]  # [right features, left features]

    def matrix(self) -> NDArray[Any]:
        """[right contexts, left contexts]: the sum over all pairs of their features."""
        by_left = sum(self.weights[:, column] for column in self.lefts.T)
        by_left = np.ascontiguousarray(by_left)  # [right features, left contexts]
        return np.asarray(sum(by_left[column] for column in self.rights.T))


def _rounded(costs: NDArray[np.number], step: int) -> NDArray[np.int8]:
    return np.round(costs / step).clip(-127, 127).astype(np.int8)


def fill(folder: Path, words: Mapping[str, Floats], connections: Floats) -> None:
    """Set the costs of each `.dic` file's words, and of the matrix."""
    for name, costs in words.items():
        tokens(folder / name, "r+")["cost"] = _rounded(costs, _STEP).astype(np.int16) * _STEP
    matrix(folder, "r+")[:] = _rounded(connections, _STEP).astype(np.int16) * _STEP


def write_changes(
    folder: Path, words: Mapping[str, Floats], added: Connections, path: Path
) -> None:
    """Store what gives the dictionary in `folder` these `words`' costs, and adds to its matrix."""
    arrays: dict[str, Any] = {
        name: _rounded(costs - tokens(folder / name)["cost"], _STEP)
        for name, costs in words.items()
    }
    arrays |= added._replace(weights=_rounded(added.weights, _WEIGHT_STEP))._asdict()
    content = io.BytesIO()
    np.savez(content, **arrays)
    path.write_bytes(lzma.compress(content.getbuffer(), preset=3))


def apply_changes(folder: Path, path: Path) -> None:
    arrays = np.load(io.BytesIO(lzma.decompress(path.read_bytes())))
    for file in folder.glob("*.dic"):
        tokens(file, "r+")["cost"] += arrays[file.name].astype(np.int16) * _STEP
    weights = arrays["weights"].astype(np.int16) * _WEIGHT_STEP
    matrix(folder, "r+")[:] += Connections(arrays["rights"], arrays["lefts"], weights).matrix()
