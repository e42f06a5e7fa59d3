"""Muromachi's compound function words, each of which is one LUW."""

from collections.abc import Iterator
from typing import NamedTuple

from hjtools.grammar.entry import Entry

_BE = {"御座る", "有る", "おりゃる", "おじゃる", "候う"}
_AFTER_TE = _BE | {
    "居る",
    "呉れる",
    "下される",
    "下さる",
    "貰う",
    "遣る",
    "見る",
    "置く",
    "来る",
    "行く",
    "仕舞う",
}
_CONJUNCTIONS = (["然る", "ば"], ["然る", "ながら"], ["然る", "とて"], ["然る", "程", "に"])


class Compound(NamedTuple):
    start: int
    end: int
    pos: str


def _at(words: list[Entry], i: int) -> Compound | None:
    word, lemmas = words[i], [word.lemma for word in words[i : i + 3]]
    before = words[i - 1] if i else None
    second = lemmas[1] if lemmas[1:] and words[i + 1].pos.startswith("動詞") else ""
    if word.pos == "助動詞" and word.orth == "で" and second in _BE:
        return Compound(i, i + 2, "助動詞")
    if word.pos == "助詞-接続助詞" and word.lemma == "て" and second in _AFTER_TE:
        return Compound(i, i + 2, "助動詞")
    if before and word.lemma == "に" and lemmas[2:] == ["て"]:
        # に付けて has another lemma; に付いて行く is rare beside the particle.
        if second in ("因る", "付く", "於く"):
            return Compound(i, i + 3, "助詞-接続助詞" if before.ctype else "助詞-格助詞")
    elif (
        before is None
        or before.pos.startswith(("補助記号", "感動詞", "接続詞"))
        or before.lemma == "夫れ"
    ):
        return next(
            (Compound(i, i + len(c), "接続詞") for c in _CONJUNCTIONS if lemmas[: len(c)] == c),
            None,
        )
    return None


def compounds(words: list[Entry]) -> Iterator[Compound]:
    i = 0
    while i < len(words):
        if compound := _at(words, i):
            yield compound
        i = compound.end if compound else i + 1
