"""A self-contained HTML page: each sentence's SUWs, LUWs, bunsetsu and arcs, drawn in SVG."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from html import escape
from itertools import accumulate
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
<title>hj-view</title><style>
{style}</style></head><body>
"""
_KEY = '<p class="key">Red marks what the other analysis does not have.</p>\n'
_LEFT, _LEVEL, _DEEPEST = 64, 20, 20  # pixels, pixels, and levels of arcs
_ROWS = {"suw": ("SUW", 58), "luw": ("LUW", 40), "bunsetsu": ("bunsetsu", 26)}  # name, height


class _Item(NamedTuple):
    """A box under words `start` to `end - 1`, or an arc from word `start` to its head `end`."""

    layer: str
    start: int
    end: int
    lines: Sequence[tuple[str, str]]  # class and text
    tip: str
    key: Hashable
    """What another analysis must have too, for the item to agree with it."""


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
        if item.layer != "arc":
            needed = 14 + max(
                width(text) * {"form": 10, "unit": 7}.get(kind, 6) for kind, text in item.lines
            )
            sizes[item.end - 1] += max(0, needed - sum(sizes[item.start : item.end]))
    return list(accumulate(sizes, initial=_LEFT))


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


def _arc(item: _Item, x: list[int], base: int, level: int) -> str:
    tip, tail = ((x[i] + x[i + 1]) / 2 for i in (item.start, item.end))
    top = base - level * _LEVEL
    tail += 7 * ((tip > tail) - (tip < tail))
    path = f"M{tail:g} {top if tail == tip else base}V{top}H{tip:g}V{base}m-3 -6l3 6l3 -6"
    return f'<path d="{path}"/>' + _text((tip + tail) / 2, top + 3, *item.lines[0])


def _box(item: _Item, x: list[int], top: int) -> str:
    left, right, height = x[item.start], x[item.end], _ROWS[item.layer][1]
    parts = [
        f'<title>{escape(item.tip)}</title><rect x="{left}" y="{top}"',
        f' width="{right - left}" height="{height}" rx="5"/>',
    ]
    for kind, text in item.lines:
        top += {"form": 21, "unit": 18}.get(kind, 15)
        parts.append(_text((left + right) / 2, top, kind, text))
    return "".join(parts)


def _figure(items: list[_Item], others: list[_Item]) -> str:
    layers, agreed = {item.layer for item in others}, {(item.layer, item.key) for item in others}
    length = sum(item.layer == "suw" for item in items)
    x, levels = (
        _edges(items, length),
        _levels([item for item in items if item.layer == "arc"], length),
    )
    y, tops, parts = max(levels, default=0) * _LEVEL + 12, {}, []
    for layer, (name, height) in _ROWS.items():
        if any(item.layer == layer for item in items):
            parts.append(_text(0, y + height // 2 + 4, "layer", name))
            tops[layer], y = y, y + height
    for item in items:
        differs = " differs" * (item.layer in layers and (item.layer, item.key) not in agreed)
        shape = (
            _arc(item, x, tops["suw"], levels[item.start])
            if item.layer == "arc"
            else _box(item, x, tops[item.layer])
        )
        parts.append(f'<g class="{item.layer}{differs}">{shape}</g>')
    svg = f'<svg width="{x[-1] + 4}" height="{y + 4}">{"".join(parts)}</svg>'
    return f'<div class="scroll">{svg}</div>\n'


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
        parts += [f"<h3>{name}</h3>" * bool(gold), *(_figure(items, others) for items in side)]
    return "".join(parts) + "</section>\n"


def write(sentences: Iterable[Sentence], gold: Iterable[Sentence] | None = None) -> Iterator[str]:
    yield _HEAD.format(style=Path(__file__).with_suffix(".css").read_text("utf-8"))
    if gold is None:
        yield from (_section([sentence], []) for sentence in sentences)
    else:
        yield _KEY
        yield from (_section(s.system, s.gold) for s in stretches(sentences, gold))
    yield "</body></html>\n"
