"""The places where a system and the gold disagree, side by side."""

from collections.abc import Iterable, Iterator

from hjtools.core.sentence import Sentence
from hjtools.io.formats.cells import write_row
from hjtools.scoring.align import stretches
from hjtools.scoring.items import LAYERS, Item, Placed

_CONTEXT = 8  # characters


def _items(placed: Placed, name: str) -> list[Item]:
    for part in placed.parts:
        part.sentence.require(LAYERS[name].needs)
    if not (items := LAYERS[name].items(placed).each()):
        raise placed.parts[0].sentence.error(f"this sentence has nothing to compare for {name}")
    return items


def _pieces(items: list[Item], cuts: set[int]) -> Iterator[list[Item]]:
    piece = []
    for item in items:
        piece.append(item)
        (_, end), _, _ = item
        if end in cuts:
            yield piece
            piece = []


def _shown(item: Item, text: str) -> str:
    extent, labels, head = item
    shown = "/".join([text[slice(*extent)], *labels])
    return f"{shown}→{text[slice(*head)]}" if head else shown


def list_errors(
    system: Iterable[Sentence], gold: Iterable[Sentence], layer: str, pos_depth: int = 0
) -> Iterator[str]:
    yield write_row(["gold_line", "before", "gold", "system", "after"])
    for stretch in stretches(system, gold):
        system_side, gold_side = (
            Placed(side, pos_depth=pos_depth) for side in (stretch.system, stretch.gold)
        )
        ours, theirs = _items(system_side, layer), _items(gold_side, layer)
        text = "".join(gold_side.forms)
        cuts = {end for (_, end), _, _ in ours} & {end for (_, end), _, _ in theirs}
        for found, wanted in zip(_pieces(ours, cuts), _pieces(theirs, cuts), strict=True):
            if found != wanted:
                extents = [extent for extent, _, _ in wanted]
                (start, _), (_, end) = extents[0], extents[-1]
                sides = (" ".join(_shown(item, text) for item in side) for side in (wanted, found))
                before, after = text[max(0, start - _CONTEXT) : start], text[end : end + _CONTEXT]
                yield write_row([str(stretch.gold[0].line), before, *sides, after])
