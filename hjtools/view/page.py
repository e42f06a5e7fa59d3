"""A self-contained HTML page: each sentence's SUWs, LUWs, bunsetsu and arcs, drawn in SVG."""

from bisect import bisect
from collections.abc import Hashable, Iterable, Iterator, Sequence
from html import escape
from itertools import accumulate, pairwise
from pathlib import Path
from typing import NamedTuple

from hjtools.core.layers import ROOT
from hjtools.core.sentence import Sentence
from hjtools.grammar.pos import split_xpos
from hjtools.io.columns import width
from hjtools.scoring.align import stretches
from hjtools.scoring.items import LAYERS, Placed, place_each

_HEAD = """<!DOCTYPE html>
<html lang="ja"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title><style>
{style}</style></head><body>
"""
_KEY = """<p class="key"><span class="suw">short-unit word</span>
<span class="luw">long-unit word</span> <span class="bunsetsu">bunsetsu</span>
An arc that reaches the end of a line goes on in the next.</p>
"""
_GOLD_KEY = '<p class="key">Red marks what the other analysis does not have.</p>\n'
_LEVEL, _DEEPEST = 18, 20  # pixels, and levels of arcs
_HEIGHTS = {"suw": 58, "luw": 40, "bunsetsu": 26}


class _Item(NamedTuple):
    """A box under words `start` to `end - 1`, or an arc from word `start` to its head `end`."""

    layer: str
    start: int
    end: int
    lines: Sequence[tuple[str, str]]  # class and text
    tip: str
    key: Hashable
    """What another analysis must have too, for the item to agree with it."""
    differs: bool = False


def _short(pos: str) -> str:
    levels = split_xpos(pos)[0].split("-")
    return levels[1] if levels[0] == "助詞" and levels[1:] else levels[0]


def _items(placed: Placed) -> list[_Item]:
    sentence, items = placed.parts[0].sentence, []
    words = sentence.tokens

    def keys(*layers: str) -> Sequence[Hashable]:
        """The items of the first of these layers that the sentence has."""
        return next(filter(None, (LAYERS[name].items(placed).each() for name in layers)), [])

    for i, (word, key) in enumerate(zip(words, keys("suw_lemma", "suw_pos", "suw"), strict=True)):
        lines = [("", word.pron or word.reading), ("form", word.form), ("", _short(word.xpos))]
        items.append(_Item("suw", i, i + 1, lines, f"{word.lemma} {word.xpos} {word.cform}", key))
    for luw, key in zip(sentence.luws, keys("luw_pos", "luw"), strict=True):
        lines = [("unit", luw.lemma or luw.form), ("", _short(luw.pos))]
        items.append(_Item("luw", luw.start, luw.end, lines, f"{luw.reading} {luw.pos}", key))
    for (start, end), key in zip(sentence.phrasing.spans, keys("bunsetsu"), strict=True):
        lines = [("unit", "".join(word.form for word in words[start:end]))]
        items.append(_Item("bunsetsu", start, end, lines, "", key))
    if sentence.tree:
        for i, (head, relation, key) in enumerate(zip(*sentence.tree, keys("las"), strict=True)):
            end = i if head == ROOT else head
            items.append(_Item("arc", i, end, [("relation", relation)], "", key))
    return items


def _edges(items: list[_Item], length: int) -> list[int]:
    """The x of each word's left edge, such that every box has room for its text."""
    sizes = [48] * length
    for item in items:
        if item.layer == "arc":  # its label lies between its word and the next
            sizes[item.start] = max(sizes[item.start], min(10 * len(item.lines[0][1]), 80))
        else:
            needed = 14 + max(
                width(text) * {"form": 10, "unit": 7}.get(kind, 6) for kind, text in item.lines
            )
            sizes[item.end - 1] += max(0, needed - sum(sizes[item.start : item.end]))
    return list(accumulate(sizes, initial=0))


def _levels(arcs: list[_Item], length: int) -> list[int]:
    """How high each word's arc goes: above every arc that it spans."""
    above, levels = [0] * length, [0] * length
    for arc in sorted(arcs, key=lambda arc: abs(arc.start - arc.end)):
        left, right = sorted((arc.start, arc.end))
        levels[arc.start] = min(1 + max(above[left:right], default=0), _DEEPEST)
        above[left:right] = [levels[arc.start]] * (right - left)
    return [max(levels) + 1 if arc.start == arc.end else levels[arc.start] for arc in arcs]


def _text(x: float, y: int, kind: str, text: str) -> str:
    return f'<text x="{x:g}" y="{y}" class="{kind}">{escape(text)}</text>'


def _group(item: _Item, shape: str) -> str:
    return f'<g class="{item.layer}{" differs" if item.differs else ""}">{shape}</g>'


class _Piece:
    """A stretch of the drawing from x = `left` to `right`. The words' top edge is at y = 0.

    A browser breaks lines between pieces, as it does between words, at any width of screen or page.
    """

    def __init__(self, left: int, right: int) -> None:
        self.left, self.right, self.level = left, right, 0
        self.shapes: dict[str, None] = {}  # in order; arcs that pass at one level share a line

    def add(self, shape: str, level: int = 0) -> None:
        self.shapes[shape] = None
        self.level = max(self.level, level)

    def svg(self, depth: int) -> str:
        top = self.level * _LEVEL + 14
        across, down = self.right - self.left, top + depth
        frame = f'width="{across}" height="{down}" viewBox="{self.left} {-top} {across} {down}"'
        return f"<svg {frame}>{''.join(self.shapes)}</svg>"


def _draw_arc(arc: _Item, x: list[int], level: int, pieces: Sequence[_Piece]) -> None:
    """`pieces` are those that it crosses. The label is by the dependent, and so on its line."""
    tip, tail = ((x[i] + x[i + 1]) / 2 for i in (arc.start, arc.end))
    top = -level * _LEVEL
    side = "from-right" if tail > tip else "from-left" if tail < tip else ""
    tail += {"from-right": -7, "from-left": 7, "": 0}[side]
    for piece in pieces:
        start, end = (min(max(at, piece.left), piece.right) for at in (tail, tip))
        path = f"M{start:g} 0V{top}" if side and start == tail else f"M{start:g} {top}"
        path += f"H{end:g}"
        if end == tip:
            label = _text(tip, top - 3, f"relation {side}", arc.lines[0][1])
            piece.add(_group(arc, f'<path d="{path}V0m-3 -6l3 6l3 -6"/>{label}'), level)
        else:
            piece.add(f'<path class="{"wrong" if arc.differs else "line"}" d="{path}"/>', level)


def _box(item: _Item, x: list[int], top: int) -> str:
    left, right, height = x[item.start], x[item.end], _HEIGHTS[item.layer]
    parts = [
        f'<title>{escape(item.tip)}</title><rect x="{left}" y="{top}"',
        f' width="{right - left}" height="{height}" rx="5"/>',
    ]
    for kind, text in item.lines:
        top += {"form": 21, "unit": 18}.get(kind, 15)
        parts.append(_text((left + right) / 2, top, kind, text))
    return "".join(parts)


def _compared(items: list[_Item], others: list[_Item]) -> list[_Item]:
    layers, agreed = {item.layer for item in others}, {(item.layer, item.key) for item in others}
    return [
        item._replace(differs=item.layer in layers and (item.layer, item.key) not in agreed)
        for item in items
    ]


def _figure(items: list[_Item]) -> str:
    boxes = [item for item in items if item.layer != "arc"]
    arcs = [item for item in items if item.layer == "arc"]
    length = sum(1 for box in boxes if box.layer == "suw")
    x = _edges(items, length)
    inside = {i for box in boxes for i in range(box.start + 1, box.end)}
    cuts = [i for i in range(length + 1) if i not in inside]
    pieces = [_Piece(x[start], x[end]) for start, end in pairwise(cuts)]
    layers = list(dict.fromkeys(box.layer for box in boxes))
    *tops, depth = accumulate((_HEIGHTS[layer] for layer in layers), initial=0)
    for box in boxes:
        shape = _box(box, x, tops[layers.index(box.layer)])
        pieces[bisect(cuts, box.start) - 1].add(_group(box, shape))
    for arc, level in zip(arcs, _levels(arcs, length), strict=True):
        first, last = sorted(bisect(cuts, i) - 1 for i in (arc.start, arc.end))
        _draw_arc(arc, x, level, pieces[first : last + 1])
    return f'<div class="figure">{"".join(piece.svg(depth) for piece in pieces)}</div>\n'


def _items_by_sentence(sentences: list[Sentence]) -> list[list[_Item]]:
    return list(map(_items, place_each(sentences)))


def _section(system: list[Sentence], gold: list[Sentence]) -> str:
    text = "".join(sentence.comment("text") or sentence.text for sentence in system)
    parts = [
        f"<section><h2><small>{escape(system[0].comment('sent_id'))}</small> {escape(text)}</h2>\n"
    ]
    ours, theirs = _items_by_sentence(system), _items_by_sentence(gold)
    for name, side, other in (("gold", theirs, ours), ("system", ours, theirs)):
        others = [item for items in other for item in items]
        if gold:
            parts.append(f"<h3>{name}</h3>")
        parts += [_figure(_compared(items, others)) for items in side]
    return "".join(parts) + "</section>\n"


def document(title: str, stylesheet: str, body: Iterable[str]) -> Iterator[str]:
    """One file that loads nothing. `stylesheet` is a file of this folder."""
    yield _HEAD.format(title=title, style=Path(__file__).with_name(stylesheet).read_text("utf-8"))
    yield from body
    yield "</body></html>\n"


def _body(sentences: Iterable[Sentence], gold: Iterable[Sentence] | None) -> Iterator[str]:
    yield _KEY
    if gold is None:
        yield from (_section([sentence], []) for sentence in sentences)
    else:
        yield _GOLD_KEY
        yield from (_section(s.system, s.gold) for s in stretches(sentences, gold))


def write(sentences: Iterable[Sentence], gold: Iterable[Sentence] | None = None) -> Iterator[str]:
    return document("hj-view", "page.css", _body(sentences, gold))
