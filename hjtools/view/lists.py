"""Frequency lists and concordances, by SUW or LUW lemma."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator
from itertools import accumulate

from hjtools.core import offsets
from hjtools.core.layers import Luw
from hjtools.core.sentence import Sentence
from hjtools.core.token import SYMBOL_POS
from hjtools.grammar.pos import split_xpos
from hjtools.io.formats.cells import write_row

_KWIC = ("sample", "sent_id", "page", "line", "position", "before", "key", "after", "lemma", "pos")


def _units(sentence: Sentence, unit: str) -> list[Luw]:
    if unit == "luw":
        sentence.require("luw")
        return sentence.luws
    return [
        Luw(i, i + 1, w.form, w.xpos, w.lemma, w.reading) for i, w in enumerate(sentence.tokens)
    ]


def frequencies(sentences: Iterable[Sentence], unit: str) -> Iterator[str]:
    """Commonest first. Punctuation is not counted."""
    counts = Counter(
        (u.lemma or u.form, u.reading, split_xpos(u.pos)[0])
        for sentence in sentences
        for u in _units(sentence, unit)
        if not u.pos.startswith(SYMBOL_POS)
    )
    yield write_row(("count", "lemma", "reading", "pos"))
    for key, count in sorted(counts.items(), key=lambda item: (-item[1], item[0])):
        yield write_row((str(count), *key))


def _citations(sentence: Sentence) -> list[list[str]]:
    """For each word: the work, the sentence, the printed page and line, and the position."""
    if sentence.comment("start").isdecimal():
        starts = offsets.positions(sentence)
    else:
        starts = [start + 1 for start, _ in offsets.in_line(sentence)]
    page, line, rows = "", "", []
    for word, at in zip(sentence.tokens, starts, strict=True):
        page, line = word.page or page, word.line or line
        rows.append([sentence.comment("sample"), sentence.comment("sent_id"), page, line, str(at)])
    return rows


def concordance(
    sentences: Iterable[Sentence], unit: str, query: str, context: int
) -> Iterator[str]:
    """Each unit whose lemma, reading or form is `query`, with `context` characters each side."""
    yield write_row(_KWIC)
    before = ""
    waiting: deque[list[str]] = deque()  # rows whose right context goes on into later sentences
    after = _KWIC.index("after")
    for sentence in sentences:
        text = "".join(word.form for word in sentence.tokens)
        for row in waiting:
            row[after] += text[: context - len(row[after])]
        if hits := [u for u in _units(sentence, unit) if query in (u.lemma, u.reading, u.form)]:
            at, citations = (
                [0, *accumulate(len(word.form) for word in sentence.tokens)],
                _citations(sentence),
            )
            for hit in hits:
                start, end = at[hit.start], at[hit.end]
                left = (before + text[max(0, start - context) : start])[-context:]
                waiting.append(
                    [
                        *citations[hit.start],
                        left,
                        hit.form,
                        text[end : end + context],
                        hit.lemma,
                        hit.pos,
                    ]
                )
        before = (before + text)[-context:]
        while waiting and len(waiting[0][after]) == context:
            yield write_row(waiting.popleft())
    yield from map(write_row, waiting)
