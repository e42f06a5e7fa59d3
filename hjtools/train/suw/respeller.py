"""Rewriting a sentence as another edition might have it. One edition is all that a corpus has."""

import random
from collections import defaultdict
from collections.abc import Hashable, Sequence
from itertools import accumulate

from hjtools.grammar.kana import HAS_KANJI
from hjtools.train.suw.lexeme import Item

_WEIGHT_OF_STEM = {"given": 3, "lemma": 5, "kana": 5, "listed": 2, "n": 6, "bare": 0.4, "modern": 1}
_WEIGHT_OF_ENDING = {"other kana": 0.3, "confused": 0.02, "whole": 0.2}
_DROPPED_MARKS = [(), (), ("補助記号-読点",), ("補助記号",)]


def _key(item: Item, in_kanji: bool) -> Hashable:
    return id(item.lexeme), item.entry.pos, item.entry.ctype, item.entry.cform, in_kanji


def _weight(item: Item, count: int) -> float:
    is_usual = count > 2 and item.ending == "whole"
    ending = 1 if is_usual else _WEIGHT_OF_ENDING.get(item.ending, 1)
    return float(_WEIGHT_OF_STEM.get(item.spelling.origin, 1) * ending * (1 + count) ** 0.5)


class Respeller:
    def __init__(self, items: Sequence[Item], counts: Sequence[int], rng: random.Random) -> None:
        self._items, self._random = items, rng
        groups: dict[Hashable, list[int]] = defaultdict(list)
        for i, item in enumerate(items):
            if item.lexeme.count:
                groups[_key(item, bool(HAS_KANJI.search(item.entry.orth)))].append(i)
        self._choices = {
            key: (group, list(accumulate(_weight(items[i], counts[i]) for i in group)))
            for key, group in groups.items()
        }

    def __call__(self, sentence: Sequence[int]) -> Sequence[int]:
        draw = self._random.random
        rate, kanji_share = draw(), self._random.choice([0.1, 0.5, 0.9])
        dropped = self._random.choice(_DROPPED_MARKS)
        result = []
        for i in sentence:
            item = self._items[i]
            if item.entry.pos.startswith(dropped):
                continue
            is_function = item.entry.pos.startswith("助")
            in_kanji = draw() < (kanji_share / 20 if is_function else kanji_share)
            if draw() < rate and (choices := self._choices.get(_key(item, in_kanji))):
                [i] = self._random.choices(choices[0], cum_weights=choices[1])
            result.append(i)
        return result or sentence
