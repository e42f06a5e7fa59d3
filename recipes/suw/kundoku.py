"""The Man'yōshū in kanji and kana: finding a poem's line, and spelling its words by it."""

import math
import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from functools import cache

from hjtools.grammar.kana import KANJI, devoice
from recipes.suw.lexemes import kanji_of

_COMMON = 60  # lines; a feature of more is no help in finding one
_DRIFT = 4  # lines
_LONGEST_KANJI = 4


def _features(text: str) -> set[str]:
    trigrams = re.findall("(?=([ぁ-ん]{3}))", devoice(text))
    return {*trigrams, *kanji_of(text)}


def find_lines(poems: Mapping[int, str], lines: Sequence[str]) -> dict[int, str]:
    """Each poem's line, by its number. A poem is given as its kana and its original characters.

    The lines are in order but not numbered. A match counts only if a neighbour's confirms it, so a
    poem never gets the line of a similar one in another book.
    """
    index: dict[str, list[int]] = defaultdict(list)
    for at, line in enumerate(lines):
        for feature in _features(line):
            index[feature].append(at)
    best = {}
    for number, poem in poems.items():
        scores: dict[int, float] = defaultdict(float)
        for feature in _features(poem):
            found = index.get(feature, [])
            for at in found if len(found) < _COMMON else ():
                scores[at] += math.log(len(lines) / len(found)) / math.sqrt(len(lines[at]))
        if scores:
            best[number] = max(sorted(scores), key=scores.__getitem__)
    return {
        number: lines[at]
        for number, at in best.items()
        if any(abs(best.get(number + step, -99) - at) <= _DRIFT for step in (-2, -1, 1, 2))
    }


def _cost(orth: str, kana: str, spellings: Collection[str]) -> int | None:
    """0 if a word is surely spelled `orth`, 1 if it may be, and None if it cannot be."""
    kanji = kanji_of(orth)
    if not kanji:
        return 0 if devoice(orth) == devoice(kana) else None
    pattern = re.sub(f"[{KANJI}]+", ".+", devoice(orth))
    if not spellings or len(kanji) > _LONGEST_KANJI or not re.fullmatch(pattern, devoice(kana)):
        return None
    return 0 if kanji in spellings else 1


def spell(words: Sequence[tuple[str, Collection[str]]], line: str) -> list[str] | None:
    """Cut a line into words, each given as its kana and its kanji; None unless one way is best.

    A word with no kanji must be in kana. Of two neighbours, at most one has an unknown spelling.
    """

    @cache
    def cut(word: int, start: int, after_guess: bool) -> tuple[int, int, tuple[str, ...]] | None:
        """The lowest cost of the rest, how many cuts have it, and one of them."""
        if word == len(words):
            return (0, 1, ()) if start == len(line) else None
        kana, spellings = words[word]
        found = []
        for end in range(start + 1, min(start + len(kana) + 1, len(line)) + 1):
            cost = _cost(line[start:end], kana, spellings)
            if cost is None or (cost and after_guess):
                continue
            if rest := cut(word + 1, end, cost > 0):
                found.append((cost + rest[0], rest[1], (line[start:end], *rest[2])))
        if not found:
            return None
        lowest, _, orths = min(found)
        return lowest, sum(ways for cost, ways, _ in found if cost == lowest), orths

    best = cut(0, 0, False)
    return list(best[2]) if best and best[1] == 1 else None
