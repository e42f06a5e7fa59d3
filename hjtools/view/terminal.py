"""A sentence's bunsetsu, words and tree, for a terminal."""

import re
from collections.abc import Iterable, Iterator, Sequence

from hjtools.analysers.parse.hierarchy import bunsetsu_tree, head_words, zero_based_heads
from hjtools.core.sentence import LUW_LABEL, Sentence, Span
from hjtools.io.columns import table

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")  # a terminal would obey them
_DEEPEST = 30


def _arcs(heads: Sequence[int]) -> list[str]:
    """A drawing, a line for each unit, of arcs that point down the page.

    ASCII only: terminals disagree on the width of box-drawing characters in Japanese.
    """
    columns = [0] * len(heads)  # of the line that comes down to each unit
    for unit, head in sorted(enumerate(heads), key=lambda arc: (arc[1], -arc[0])):
        if head > unit:
            columns[head] = min(1 + max(columns[unit:head]), _DEEPEST)
    rows = [[" "] * (2 * max(columns) + 1) for _ in heads]
    reach = {head: unit for unit, head in reversed(list(enumerate(heads))) if head > unit}
    for unit, head in enumerate(heads):
        if head > unit:
            rows[unit][: 2 * columns[head] + 1] = "-" * (2 * columns[head]) + "+"
    for head, first in reach.items():
        x = 2 * columns[head]
        for row in rows[first:head]:
            row[x] = "+" if row[x] == "+" else "|"
        rows[head][: x + 1] = "<" + "-" * (x - 1) + "+"
    return ["".join(row) for row in rows]


def _units(sentence: Sentence, unit: Span) -> str:
    words = sentence.words[unit.start : unit.end]
    return "".join(("+" if word.get(LUW_LABEL) == "I" else " ") + word.form for word in words)[1:]


def _picture(sentence: Sentence) -> str:
    units = sentence.bunsetsu or [Span(i, i + 1) for i in range(len(sentence.words))]
    heads, tree = zero_based_heads(sentence), bunsetsu_tree(sentence)
    tops = head_words(heads, units) if heads else [start for start, _ in units]
    drawing = _arcs(tree) if tree else [""] * len(units)
    rows = [
        [
            _units(sentence, unit),
            line,
            sentence.words[top].deprel if heads else "",
            " ".join(word.xpos.partition("-")[0] for word in sentence.words[unit.start : unit.end]),
        ]
        for unit, top, line in zip(units, tops, drawing, strict=True)
    ]
    return table([[_CONTROL.sub("\ufffd", cell) for cell in row] for row in rows], "><<<")


def write(sentences: Iterable[Sentence]) -> Iterator[str]:
    for sentence in sentences:
        title = f"{sentence.comment('sent_id')} {sentence.comment('text') or sentence.text}".strip()
        yield _CONTROL.sub("\ufffd", title) + f"\n{_picture(sentence)}\n"
