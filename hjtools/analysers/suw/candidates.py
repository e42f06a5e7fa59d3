"""All the words that MeCab weighs in a text, as a lattice."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from hjtools.analysers.suw.lattice import Ints, Lattice
from hjtools.analysers.suw.tagger import Tagger

# Bytes to the word's end, its length with and without spaces, its contexts and its cost.
_FORMAT = r"%pe %pL %pl %phl %phr %c \t%H\t"


class Candidates(NamedTuple):
    lattice: Lattice
    """Its scores are MeCab's costs."""
    begin: Ints  # [words], in bytes
    end: Ints  # [words]
    features: list[str]


class CandidateLister:
    def __init__(self, tagger: Tagger) -> None:
        options = ["--all-morphs", f"--node-format={_FORMAT}", f"--unk-format={_FORMAT}"]
        self._mecab = {unvoiced: tagger.open(unvoiced, *options) for unvoiced in (False, True)}

    def __call__(self, texts: Iterable[tuple[str, bool]]) -> Candidates:
        """Each text is in the dictionary's spelling, and says whether it is a manuscript."""
        numbers, features, sizes = [], [], []
        for text, is_manuscript in texts:
            fields = self._mecab[is_manuscript].parse(text).split("\t")
            numbers += fields[::2]
            features += fields[1::2]
            sizes.append(len(fields) // 2)
        table = np.fromstring("".join(numbers), np.int64, sep=" ").reshape(-1, 6)
        end, with_spaces, length, left, right, cost = table.T
        sentence = np.arange(len(sizes)).repeat(sizes)
        # Only the order of offsets matters, and most characters take three bytes.
        rank = np.unique(np.concatenate([end - with_spaces, end]), return_inverse=True)[1]
        begins, ends = np.split(rank, 2)
        lattice = Lattice(sentence, begins, ends, left, right, cost.astype(np.float32))
        return Candidates(lattice, end - length, end, features)
