"""The joint label: bunsetsu B/I, LUW B/I and LUW POS, numbered `boundary * len(POS) + pos`.

There are three boundaries, not four, because a bunsetsu never starts inside an LUW.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hjtools.core.labels import labels_of
from hjtools.core.sentence import Sentence
from hjtools.grammar.pos import split_xpos

NEW_BUNSETSU, NEW_LUW, INSIDE = range(3)
_FORBIDDEN = -1e4  # finite, so that a decoder can still rank labellings that break a constraint


class Given(NamedTuple):
    """What is already known of a word's label; each part may be empty."""

    bunsetsu: str = ""
    luw: str = ""
    pos: str = ""


def _given(bunsetsu: str, luw: str, xpos: str) -> Given:
    return Given(bunsetsu, luw, split_xpos(xpos)[0])


def given(sentence: Sentence) -> list[Given]:
    """What the sentence's layers, or its partial labels, say of each word."""
    labels, blank = labels_of(sentence), [""] * len(sentence.tokens)
    return list(map(_given, labels.bunsetsu or blank, labels.luw or blank, labels.luw_pos or blank))


def has_luw_labels(sentence: Sentence) -> bool:
    return bool(sentence.luws or sentence.partial.luw)


def has_bunsetsu_labels(sentence: Sentence) -> bool:
    return bool(sentence.phrasing.spans or sentence.partial.bunsetsu)


@lru_cache(4096)
def _penalty(known: Given, inventory: tuple[str, ...]) -> NDArray[np.float32]:
    penalty = np.zeros((3, len(inventory)), dtype=np.float32)
    for boundary, (bunsetsu, luw) in enumerate([("B", "B"), ("I", "B"), ("I", "I")]):
        if known.bunsetsu not in ("", bunsetsu) or known.luw not in ("", luw):
            penalty[boundary] += _FORBIDDEN
    if known.pos in inventory:
        # Lighter, so that a boundary is never given up to keep a part of speech.
        penalty[:, [pos != known.pos for pos in inventory]] += _FORBIDDEN / 100
    return penalty.ravel()


def penalties(known: Sequence[Given], inventory: Sequence[str]) -> NDArray[np.float32]:
    """[words, labels]: 0 for the labels that agree with what is known, far below for the rest."""
    pos = tuple(inventory)
    return np.array([_penalty(k, pos) for k in known])
