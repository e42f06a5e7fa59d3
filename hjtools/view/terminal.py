"""A sentence's bunsetsu, words and tree, for a terminal."""

import re
from collections.abc import Iterable, Iterator, Sequence

from hjtools.core.labels import labels_of
from hjtools.core.layers import Span
from hjtools.core.sentence import Sentence
from hjtools.core.trees import head_words
from hjtools.io.columns import table

CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")  # a terminal would obey them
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


def _picture(sentence: Sentence) -> list[list[str]]:
    units = sentence.phrasing.spans or [Span(i, i + 1) for i in range(len(sentence.tokens))]
    marks = labels_of(sentence).luw or [""] * len(sentence.tokens)
    forms = [
        ("+" if mark == "I" else " ") + word.form
        for word, mark in zip(sentence.tokens, marks, strict=True)
    ]
    tree = sentence.bunsetsu_heads
    relations = [""] * len(units)
    if sentence.tree:
        relations = [sentence.tree.relations[top] for top in head_words(sentence.tree.heads, units)]
    drawing = _arcs(tree) if tree else [""] * len(units)
    return [
        [
            "".join(forms[unit.start : unit.end])[1:],
            line,
            relation,
            " ".join(
                word.xpos.partition("-")[0] for word in sentence.tokens[unit.start : unit.end]
            ),
        ]
        for unit, relation, line in zip(units, relations, drawing, strict=True)
    ]


def block(sentence: Sentence, rows: Sequence[Sequence[str]], alignment: str) -> str:
    """The sentence's name and text, and then rows in columns."""
    title = f"{sentence.comment('sent_id')} {sentence.comment('text') or sentence.text}".strip()
    cells = [[CONTROL.sub("\ufffd", cell) for cell in row] for row in rows]
    return CONTROL.sub("\ufffd", title) + f"\n{table(cells, alignment)}\n"


def write(sentences: Iterable[Sentence]) -> Iterator[str]:
    return (block(sentence, _picture(sentence), "><<<") for sentence in sentences)
