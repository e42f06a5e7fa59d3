"""Verse has no punctuation to show where its clauses end."""

from itertools import accumulate

from hjtools.core.sentence import Sentence

_TANKA = range(30, 35)  # morae, with room for 字余り and for a misread word
_LINE_ENDS = (5, 12, 17, 24)
_GLIDES = "ャュョ"


def _count_morae(pron: str) -> int:
    return sum(1 for kana in pron if kana not in _GLIDES)


def _morae(sentence: Sentence) -> list[int]:
    """How many there are up to the end of each token."""
    return list(accumulate(_count_morae(token.pron) for token in sentence.tokens))


def may_be_verse(sentence: Sentence) -> bool:
    """It has no punctuation, or else no comma and the length of a tanka."""
    marks = {token.xpos for token in sentence.tokens}
    if "補助記号-読点" in marks:
        return False
    return "補助記号-句点" not in marks or _morae(sentence)[-1] in _TANKA


def line_starts(sentence: Sentence) -> set[int]:
    """The tokens that begin the later lines of a regular tanka; empty for anything else."""
    morae = _morae(sentence) if may_be_verse(sentence) else [0]
    if morae[-1] != 31 or not set(_LINE_ENDS) <= set(morae):
        return set()
    return {morae.index(end) + 1 for end in _LINE_ENDS}
