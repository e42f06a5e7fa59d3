"""Where in each work some words occur, as SVG."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from html import escape
from itertools import accumulate

from hjtools.core.sentence import Sentence
from hjtools.io.columns import width
from hjtools.search.query import Query
from hjtools.search.units import Row
from hjtools.search.works import in_works
from hjtools.view.frequency import PER, rate

# In pixels.
_MARGIN, _STRIP, _BAR, _HEIGHT, _GAP, _FIGURES, _LINE = 16, 720, 2, 26, 6, 220, 22
_CELL = 7  # a Latin letter, or half a kanji
_LONGEST_LABEL = 28  # characters
_BARS = _STRIP // _BAR
_NOT_XML = re.compile("[\0-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass
class _Work:
    words: int = 0
    hits: dict[Query, list[int]] = field(default_factory=lambda: defaultdict(list))
    """The number of words before each."""
    samples: dict[str, int] = field(default_factory=dict)
    """Where each starts."""


def _works(sentences: Iterable[Sentence], queries: Sequence[Query], by: str) -> dict[str, _Work]:
    works: dict[str, _Work] = defaultdict(_Work)
    for name, sentence in in_works(sentences, by):
        work, row = works[name], Row(sentence, queries[0].unit)
        work.samples.setdefault(sentence.comment("sample"), work.words)
        sizes = [0 if unit.is_symbol else 1 for unit in row.units]
        before = list(accumulate(sizes, initial=work.words))
        for query in queries:
            work.hits[query] += [before[hit.first] for hit in query.hits(row)]
        work.words = before[-1]
    return works


def _safe(text: str) -> str:
    return escape(_NOT_XML.sub("\ufffd", text))


def _text(x: float, y: float, text: str, attributes: str = "") -> str:
    return f'<text x="{x:g}" y="{y:g}" {attributes}>{_safe(text)}</text>\n'


def _label(query: Query) -> str:
    text = query.text
    return text if len(text) <= _LONGEST_LABEL else text[: _LONGEST_LABEL - 1] + "…"


def _strip(work: _Work, query: Query) -> Iterator[str]:
    """A bar for each stretch of the work that has hits, as high as it has many."""
    hits, words = work.hits[query], max(work.words, 1)
    yield _text(-10, 18, _label(query), 'text-anchor="end"')
    yield f'<rect width="{_STRIP}" height="{_HEIGHT}" fill="#f1f1ee"/>\n'
    bars = Counter(min(at * _BARS // words, _BARS - 1) for at in hits)
    most = max(bars.values(), default=1)
    for bar, count in bars.items():
        height = max(_HEIGHT * count / most, 3)
        yield (
            f'<rect x="{bar * _BAR}" y="{_HEIGHT - height:.1f}" width="{_BAR}"'
            f' height="{height:.1f}" fill="#1f4e8c"><title>{count}</title></rect>\n'
        )
    yield _text(_STRIP + 10, 18, f"{len(hits):,} ({rate(len(hits), work.words):.1f} per {PER:,})")


def _axis(work: _Work) -> Iterator[str]:
    """A tick where each sample starts, and as many of their names as fit; or else quarters."""
    marks = {f"{25 * i}%": _STRIP * i / 4 for i in range(5)}
    if len(work.samples) > 1:
        marks = {name: _STRIP * at / max(work.words, 1) for name, at in work.samples.items()}
    free = 0.0
    for name, x in marks.items():
        is_named = x >= free
        length = 16 if is_named else 4
        yield f'<path d="M{x:.1f} 0v{length}" stroke="#777"><title>{_safe(name)}</title></path>\n'
        if is_named:
            yield _text(round(x) + 3, 16, name, 'font-size="11" fill="#555"')
            free = x + _CELL * width(name) + 8


def plot(
    sentences: Iterable[Sentence], queries: Sequence[Query], by: str = "work"
) -> Iterator[str]:
    """A panel for each work, with a strip for each query that runs from its start to its end."""
    works = _works(sentences, queries, by)
    left = _MARGIN + 10 + _CELL * max(width(_label(query)) for query in queries)
    panel = _LINE + len(queries) * (_HEIGHT + _GAP) + 2 * _MARGIN
    across, down = left + _STRIP + _FIGURES, _MARGIN + len(works) * panel
    yield (
        f'<svg xmlns="http://www.w3.org/2000/svg" xml:lang="ja" width="{across}" height="{down}"'
        f' viewBox="0 0 {across} {down}" font-family="sans-serif" font-size="13">\n'
        '<rect width="100%" height="100%" fill="white"/>\n'
    )
    for number, (name, work) in enumerate(works.items()):
        y = _MARGIN + number * panel + _LINE
        yield _text(left, y - 8, f"{name} ({work.words:,} words)", 'font-weight="bold"')
        for query in queries:
            yield from (f'<g transform="translate({left} {y})">\n', *_strip(work, query), "</g>\n")
            y += _HEIGHT + _GAP
        yield from (f'<g transform="translate({left} {y - _GAP})">\n', *_axis(work), "</g>\n")
    yield "</svg>\n"
