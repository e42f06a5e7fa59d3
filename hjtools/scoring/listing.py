"""The places where a system and the gold disagree, side by side."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from hjtools.analysers.parse.hierarchy import bunsetsu_tree
from hjtools.core.sentence import Sentence, Span
from hjtools.io.formats.cells import write_row
from hjtools.scoring.align import characters, stretches

LAYERS = (
    "sentence",
    "suw",
    "suw_pos",
    "suw_lemma",
    "luw",
    "luw_pos",
    "luw_lemma",
    "bunsetsu",
    "las",
    "bunsetsu_dep",
)
_CONTEXT = 8  # characters


class _Unit(NamedTuple):
    start: int
    end: int
    shown: str
    head: int = 0
    """The offset at which its head ends; heads that look alike may still differ."""


def _labelled(sentence: Sentence, layer: str) -> list[tuple[Span, list[str], Span | None]]:
    words, depth = sentence.words, {"pos": 1, "lemma": 2}.get(layer.partition("_")[2], 0)
    if layer == "sentence":
        return [(Span(0, len(words)), [], None)]
    if layer.startswith("suw"):
        return [(Span(i, i + 1), [w.xpos, w.lemma][:depth], None) for i, w in enumerate(words)]
    if layer == "las":
        sentence.require("tree")
        return [
            (
                Span(i, i + 1),
                [words[i].deprel.partition(":")[0]],
                Span(head - 1, head) if head else None,
            )
            for i, head in enumerate(sentence.heads)
        ]
    sentence.require(layer.partition("_")[0])
    if layer.startswith("luw"):
        return [
            (Span(luw.start, luw.end), [luw.pos, luw.lemma][:depth], None) for luw in sentence.luws
        ]
    units, heads = sentence.bunsetsu, bunsetsu_tree(sentence) if layer == "bunsetsu_dep" else []
    return [
        (span, [], units[heads[b]] if heads and 0 <= heads[b] < len(units) else None)
        for b, span in enumerate(units)
    ]


def _units(sentences: Sequence[Sentence], layer: str) -> list[_Unit]:
    units: list[_Unit] = []
    for sentence in sentences:
        forms = [characters(word.form) for word in sentence.words]
        offsets = list(accumulate(map(len, forms), initial=units[-1].end if units else 0))
        for (start, end), labels, head in _labelled(sentence, layer):
            shown = "/".join(["".join(forms[start:end]), *labels])
            shown += f"→{''.join(forms[head.start : head.end])}" if head else ""
            units.append(
                _Unit(offsets[start], offsets[end], shown, offsets[head.end] if head else 0)
            )
    return units


def _pieces(units: list[_Unit], cuts: set[int]) -> Iterator[list[_Unit]]:
    piece = []
    for unit in units:
        piece.append(unit)
        if unit.end in cuts:
            yield piece
            piece = []


def list_errors(system: Iterable[Sentence], gold: Iterable[Sentence], layer: str) -> Iterator[str]:
    yield write_row(["gold_line", "before", "gold", "system", "after"])
    for stretch in stretches(system, gold, lambda ours, theirs: False):
        ours, theirs = _units(stretch.system, layer), _units(stretch.gold, layer)
        text = "".join(
            characters(word.form) for sentence in stretch.gold for word in sentence.words
        )
        cuts = {unit.end for unit in ours} & {unit.end for unit in theirs}
        for found, wanted in zip(_pieces(ours, cuts), _pieces(theirs, cuts), strict=True):
            if found != wanted:
                start, end = wanted[0].start, wanted[-1].end
                sides = (" ".join(unit.shown for unit in side) for side in (wanted, found))
                before, after = text[max(0, start - _CONTEXT) : start], text[end : end + _CONTEXT]
                yield write_row([str(stretch.gold[0].line), before, *sides, after])
