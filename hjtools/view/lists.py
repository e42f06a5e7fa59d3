"""What a search gives: a concordance, counts, or whole sentences."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate, chain, takewhile
from typing import NamedTuple

from hjtools.core import offsets
from hjtools.core.errors import UsageError
from hjtools.core.layers import ROOT
from hjtools.core.sentence import Sentence
from hjtools.io.columns import width
from hjtools.io.formats.cells import write_row
from hjtools.search.conditions import ATTRIBUTES, DEPREL
from hjtools.search.query import Hit, Query
from hjtools.search.units import Row
from hjtools.search.works import in_works
from hjtools.view.terminal import CONTROL

_PLACES: dict[str, Callable[[Hit], Iterable[int]]] = {
    "": lambda hit: range(hit.first, hit.last + 1),
    "first": lambda hit: [hit.first],
    "last": lambda hit: [hit.last],
    "before": lambda hit: [hit.first - 1],
    "after": lambda hit: [hit.last + 1],
    "head": lambda hit: [hit.row.arcs[0][hit.first]],
}


class Line(NamedTuple):
    """Of a concordance. The tags of a hit's words have spaces between them."""

    sample: str
    sent_id: str
    page: str
    line: str
    position: str
    before: str
    key: str
    after: str
    lemma: str
    pos: str
    cform: str
    headword: str
    work: str


def _searched(
    sentences: Iterable[Sentence], query: Query
) -> Iterator[tuple[str, Sentence, list[Hit]]]:
    for work, sentence in in_works(sentences):
        yield work, sentence, query.hits(Row(sentence, query.unit))


def _lines(work: str, hits: list[Hit], before: str, context: int) -> Iterator[Line]:
    """For the hits of one sentence, which follows the text `before`."""
    sentence = hits[0].sentence
    if sentence.comment("start").isdecimal():
        starts = offsets.positions(sentence)
    else:
        starts = [start + 1 for start, _ in offsets.in_line(sentence)]
    forms = [word.form for word in sentence.tokens]
    text, at = "".join([before, *forms]), list(accumulate(map(len, forms), initial=len(before)))
    sample, sent_id = sentence.comment("sample"), sentence.comment("sent_id")
    page, line, done = "", "", 0
    for hit in hits:
        for word in sentence.tokens[done : hit.start + 1]:
            page, line = word.page or page, word.line or line
        done, start, end, units = hit.start, at[hit.start], at[hit.end], hit.units
        yield Line(
            *(sample, sent_id, page, line, str(starts[hit.start])),
            before=text[max(0, start - context) : start],
            key=hit.text,
            after=text[end : end + context],
            lemma=" ".join([unit.lemma for unit in units]),
            pos=" ".join([unit.token.xpos for unit in units]),
            cform=" ".join([unit.token.cform for unit in units if unit.token.cform]),
            headword=" ".join([unit.headword.spelling for unit in units]),
            work=work,
        )


def concordance(sentences: Iterable[Sentence], query: Query, context: int) -> Iterator[Line]:
    """A line for each hit, with `context` characters of its work on each side."""
    last_work, before = "", ""
    waiting: list[Line] = []  # their right context goes on into later sentences
    for work, sentence, hits in _searched(sentences, query):
        if work != last_work:
            yield from waiting
            last_work, before, waiting = work, "", []
        text = "".join([word.form for word in sentence.tokens])
        lines = [line._replace(after=(line.after + text)[:context]) for line in waiting]
        if hits:
            lines += _lines(work, hits, before, context)
        before = (before + text)[-context:]
        whole = list(takewhile(lambda line: len(line.after) == context, lines))
        yield from whole
        waiting = lines[len(whole) :]
    yield from waiting


def tsv(lines: Iterable[Line]) -> Iterator[str]:
    return map(write_row, chain([Line._fields], lines))


def aligned(lines: Iterable[Line], context: int) -> Iterator[str]:
    """For a terminal: the hits one under another, and after each its place and tags."""
    for line in lines:
        before, after = (" " * (2 * context - width(side)) for side in (line.before, line.after))
        printed = ".".join(filter(None, [line.page, line.line]))
        about = filter(
            None, [line.sample or line.work, printed or line.sent_id, line.pos, line.cform]
        )
        text = f"{before}{line.before} [{line.key}] {line.after}{after}  {' '.join(about)}"
        yield CONTROL.sub("\ufffd", text) + "\n"


def total(sentences: Iterable[Sentence], query: Query) -> Iterator[str]:
    yield f"{sum(1 for _ in query(sentences))}\n"


def _column(name: str) -> Callable[[str, Hit], str]:
    """What gives a hit's value of `work`, `cform` or `last.lemma`."""
    if name in ("work", "sample"):
        return lambda work, hit: work if name == "work" else hit.sentence.comment("sample")
    place, _, attribute = name.rpartition(".")
    if place not in _PLACES or attribute not in (*ATTRIBUTES, DEPREL):
        raise UsageError(
            f"cannot count by {name!r}: name work, sample, {', '.join(ATTRIBUTES)} or {DEPREL},"
            f" or an attribute after {', '.join(f'{place}.' for place in _PLACES if place)}"
        )

    def value(row: Row, at: int) -> str:
        if not ROOT < at < len(row.units):
            return ""
        return row.arcs[1][at] if attribute == DEPREL else ATTRIBUTES[attribute](row.units[at])

    return lambda work, hit: " ".join(value(hit.row, at) for at in _PLACES[place](hit)).strip()


def counts(sentences: Iterable[Sentence], query: Query, by: list[str]) -> Iterator[str]:
    """How many hits have each set of values, commonest first."""
    columns = list(map(_column, by))
    found = Counter(
        tuple(column(work, hit) for column in columns)
        for work, _, hits in _searched(sentences, query)
        for hit in hits
    )
    yield write_row(("count", *by))
    for values, count in sorted(found.items(), key=lambda item: (-item[1], item[0])):
        yield write_row((str(count), *values))


def with_hits(sentences: Iterable[Sentence], query: Query) -> Iterator[Sentence]:
    """Whole sentences. Each document's first still opens it, so that works stay apart."""
    last_work, opening = "", []
    for work, sentence, hits in _searched(sentences, query):
        own = [line for line in sentence.comments if line.startswith("# newdoc")]
        if own or work != last_work:
            last_work, opening = work, own
        if hits:
            yield sentence if own else sentence.replace(comments=[*opening, *sentence.comments])
            opening = []
