"""Where words stand in their source."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from hjtools.core.token import Token

if TYPE_CHECKING:
    from hjtools.core.sentence import Sentence

STEP = 10
"""NINJAL's positions count ten for each character, and start at ten."""

Extent = tuple[int, int]
"""Characters from the first up to, but not including, the second."""


def extents(tokens: Sequence[Token], start: int = 0) -> list[Extent]:
    """Each word's characters as the source spells them, in a text whose first is `start`."""
    result = []
    for token in tokens:
        start += len(token.space_before)
        end = start + len(token.source or token.form)
        result.append((start, end))
        start = end + len(token.space_after)
    return result


def in_line(sentence: "Sentence") -> list[Extent]:
    """Each word's characters in its line or paragraph, or else in its sentence."""
    column = sentence.comment("column")
    return extents(sentence.tokens, int(column) - 1 if column.isdecimal() else 0)


def positions(sentence: "Sentence", start: int = STEP) -> list[int]:
    """Where each word starts by NINJAL's count; from `start`, unless the sentence says."""
    own_start = sentence.comment("start")
    at = int(own_start) if own_start.isdecimal() else start
    result = []
    for token in sentence.tokens:
        if token.position is not None:
            at = token.position
        result.append(at)
        at += STEP * (len(token.form) + len(token.space_after))
    return result
