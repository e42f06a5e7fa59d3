"""Cross-validation of the chunker."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from hjtools.core.errors import DataError
from hjtools.core.sentence import Sentence

_HELD_OUT = 20  # the paper takes a twentieth for dev, and another for test


class Fold(NamedTuple):
    train: list[Sentence]
    dev: list[Sentence]
    test: list[Sentence]


def work_of(sentence: Sentence) -> str:
    """A CHJ sample id, such as 20-源氏1010_00001, names its work before the underscore."""
    return (
        sentence.comment("work")
        or sentence.comment("sample").partition("_")[0]
        or Path(sentence.source).name
    )


def random_folds(corpus: Sequence[Sentence], count: int, seed: int) -> Iterator[Fold]:
    """The paper's protocol: 90/5/5 by sentence, with test sets that do not overlap."""
    size = len(corpus) // _HELD_OUT
    if not size or count > _HELD_OUT // 2:
        raise DataError(
            f"this protocol needs {_HELD_OUT} sentences, and makes at most {_HELD_OUT // 2} folds"
        )
    mixed = random.Random(seed).sample(corpus, len(corpus))
    for at in range(0, 2 * size * count, 2 * size):
        yield Fold(
            mixed[:at] + mixed[at + 2 * size :],
            mixed[at : at + size],
            mixed[at + size : at + 2 * size],
        )


def folds_by_work(corpus: Sequence[Sentence], count: int, seed: int) -> Iterator[Fold]:
    """Each work is tested once, by a model that has seen none of it."""
    works = defaultdict(list)
    for sentence in corpus:
        works[work_of(sentence)].append(sentence)
    if len(works) < count:
        raise DataError(
            f"{count} folds by work need {count} works, and the corpus has {len(works)}"
        )
    parts: list[list[Sentence]] = [[] for _ in range(count)]
    for work in sorted(works.values(), key=len, reverse=True):
        min(parts, key=len).extend(work)
    for test in parts:
        rest = [sentence for part in parts if part is not test for sentence in part]
        random.Random(seed).shuffle(rest)
        size = max(1, len(rest) // _HELD_OUT)
        yield Fold(rest[size:] or rest, rest[:size], test)
