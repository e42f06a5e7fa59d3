"""Finding the candidate words of a text, as MeCab does."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from hjtools.analysers.suw.lattice import Ints, ranges
from hjtools.grammar.kana import HAS_KANJI
from hjtools.train.suw.unknown import KANJI_WORDS, KATAKANA_RUN, KATAKANA_WORDS, LONGEST_KANJI


class Matches(NamedTuple):
    sentence: Ints
    begin: Ints
    end: Ints
    item: Ints


class Trie:
    """Items by spelling. Those of one spelling are a range of `_items`."""

    def __init__(self, spellings: Sequence[str]) -> None:
        order = sorted(range(len(spellings)), key=spellings.__getitem__)
        self._items = np.array(order)
        self._ranges: dict[str, tuple[int, int]] = {}
        for at, item in enumerate(order):
            first, count = self._ranges.get(spellings[item], (at, 0))
            self._ranges[spellings[item]] = (first, count + 1)
        for spelling in list(self._ranges):
            for size in range(1, len(spelling)):
                self._ranges.setdefault(spelling[:size], (0, 0))

    def _words_at(self, text: str, begin: int) -> list[tuple[int, int, int]]:
        """The end of each spelling that starts at `begin`, and its range."""
        words = []
        end = begin + 1
        while end <= len(text) and (found := self._ranges.get(text[begin:end])):
            if found[1]:
                words.append((end, *found))
            end += 1
        # Unknown words are the first items, and have no spelling, so sorting leaves them in place.
        end = begin + 1
        while end <= begin + LONGEST_KANJI and HAS_KANJI.match(text, end - 1):
            words.append((end, KANJI_WORDS.start, len(KANJI_WORDS)))
            end += 1
        if run := KATAKANA_RUN.match(text, begin):
            words.append((run.end(), KATAKANA_WORDS.start, len(KATAKANA_WORDS)))
        return words

    def matches(self, texts: Sequence[str]) -> Matches:
        found: list[int] = []
        for sentence, text in enumerate(texts):
            reached = {0}
            for begin in range(len(text)):
                if begin in reached:
                    for end, first, count in self._words_at(text, begin):
                        found += (sentence, begin, end, first, count)
                        reached.add(end)
        sentences, begins, ends, firsts, counts = np.array(found).reshape(-1, 5).T
        items = self._items[ranges(firsts, counts)]
        return Matches(sentences.repeat(counts), begins.repeat(counts), ends.repeat(counts), items)
