"""The places where a system and the gold disagree, side by side."""

from collections.abc import Iterable, Iterator, Sequence

from hjtools.core.sentence import Sentence
from hjtools.io.formats.cells import write_row
from hjtools.scoring.align import stretches
from hjtools.scoring.items import LAYERS, Item, Placed, place

_CONTEXT = 8  # characters


def _items(side: Sequence[Placed], name: str) -> list[Item]:
    layer, items = LAYERS[name], []
    for placed in side:
        placed.sentence.require(layer.needs)
        found = layer.items(placed).each()
        if not found:
            raise placed.sentence.error(f"this sentence has nothing to compare for {name}")
        items += found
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
        placed_gold = place(stretch.gold, pos_depth)
        ours, theirs = _items(place(stretch.system, pos_depth), layer), _items(placed_gold, layer)
        text = "".join(form for placed in placed_gold for form in placed.forms)
        cuts = {end for (_, end), _, _ in ours} & {end for (_, end), _, _ in theirs}
        for found, wanted in zip(_pieces(ours, cuts), _pieces(theirs, cuts), strict=True):
            if found != wanted:
                extents = [extent for extent, _, _ in wanted]
                (start, _), (_, end) = extents[0], extents[-1]
                sides = (" ".join(_shown(item, text) for item in side) for side in (wanted, found))
                before, after = text[max(0, start - _CONTEXT) : start], text[end : end + _CONTEXT]
                yield write_row([str(stretch.gold[0].line), before, *sides, after])
