"""How often strings occur in raw text."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence

import numpy as np

from hjtools.analysers.suw.lattice import Ints
from hjtools.grammar.lookup import standard_spelling

_LONGEST = 6  # a longer string is counted by its start
_FACTOR = 0x9E3779B97F4A7C15


def _hash(word: str) -> int:
    value = 0
    for character in word[:_LONGEST]:
        value = (value + ord(character)) * _FACTOR % 2**64
    return value


class Attestations:
    """Strings are kept as hashes, since twenty million characters have too many for a dict."""

    def __init__(self, texts: Sequence[Iterable[str]]) -> None:
        self._tables = [self._table("\n".join(map(standard_spelling, lines))) for lines in texts]
        self._totals: dict[str, int] = {}

    @staticmethod
    def _table(text: str) -> tuple[memoryview, memoryview]:
        codes = np.frombuffer(text.encode("utf-32-le"), np.uint32).astype(np.uint64)
        hashes = [np.zeros(len(codes) + 1, np.uint64)]
        for size in range(1, _LONGEST + 1):
            hashes.append((hashes[-1][:-1] + codes[size - 1 :]) * np.uint64(_FACTOR))
        last = np.array([2**64 - 1], np.uint64)  # so that every search ends on an element
        keys, counts = np.unique(np.concatenate([*hashes[1:], last]), return_counts=True)
        return keys.data, counts.astype(np.int32).data

    def by_text(self, words: Sequence[str]) -> list[Ints]:
        """For each text, the count of each word."""
        wanted = np.array(list(map(_hash, words)), np.uint64)
        found = []
        for keys, counts in self._tables:
            at = np.searchsorted(np.asarray(keys), wanted)
            found.append(np.where(np.asarray(keys)[at] == wanted, np.asarray(counts)[at], 0))
        return found

    def __getitem__(self, word: str) -> int:
        if word not in self._totals:
            wanted, total = _hash(word), 0
            for keys, counts in self._tables:
                at = bisect_left(keys, wanted)
                if keys[at] == wanted:
                    total += counts[at]
            self._totals[word] = total
        return self._totals[word]

    def likeliest(self, spellings: Sequence[str], most: int = 2) -> list[str]:
        """The spellings that the text has most often."""
        return sorted(filter(self.__getitem__, spellings), key=lambda s: -self[s])[:most]
