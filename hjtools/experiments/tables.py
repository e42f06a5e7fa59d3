"""The paper's tables, as rows of cells."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from hjtools.analysers.chunk.chunker import LuwChunker
from hjtools.core.labels import with_labels
from hjtools.core.layers import Labels
from hjtools.core.sentence import Sentence
from hjtools.core.token import Token
from hjtools.scoring.scorer import Report, evaluate

Rows = list[list[str]]
HOLDS, ENDS_IN = "holds", "ends in"
RATE, SHARE = "error rate", "share of errors"
_LAYERS = ("luw", "luw_pos", "bunsetsu")


def _sizes(sentence: Sentence) -> dict[str, int]:
    return {
        "sentences": 1,
        "characters": sum(len(token.form) for token in sentence.tokens),
        "SUWs": len(sentence.tokens),
        "LUWs": len(sentence.luws),
        "bunsetsu": len(sentence.phrasing.spans),
    }


def statistics(corpora: Mapping[str, Iterable[Sentence]]) -> Rows:
    """Table 1."""
    units = ("sentences", "characters", "SUWs", "LUWs", "bunsetsu")
    ratios = [*((unit, "sentence") for unit in units[1:]), ("LUWs", "SUW"), ("bunsetsu", "SUW")]
    rows = [["corpus", *units, *(f"{unit}/{per}" for unit, per in ratios)]]
    for name, sentences in corpora.items():
        totals: Counter[str] = Counter()
        for sentence in sentences:
            totals.update(_sizes(sentence))
        means = (totals[unit] / max(totals[f"{per}s"], 1) for unit, per in ratios)
        rows.append([name, *(str(totals[unit]) for unit in units), *map("{:.3f}".format, means)])
    return rows


def rechunked(chunk: LuwChunker, gold: Sequence[Sentence]) -> Iterator[Sentence]:
    """The model's analysis of the gold words, with no sight of their labels."""
    return chunk(with_labels(sentence, Labels()) for sentence in gold)


def _f1(report: Report) -> list[float | None]:
    return [100 * report.metrics[name].f1 if name in report.metrics else None for name in _LAYERS]


def _cells(scores: Iterable[float | None]) -> list[str]:
    return ["-" if score is None else f"{score:.2f}" for score in scores]


def matrix(
    models: Sequence[str], corpora: Mapping[str, Sequence[Sentence]], pos_depth: int, device: str
) -> Rows:
    """Tables 5 and 6: every model on every corpus."""
    rows = [["model", "corpus", *_LAYERS]]
    for model in models:
        chunk = LuwChunker(model, device)
        for name, gold in corpora.items():
            report = evaluate(rechunked(chunk, gold), gold, pos_depth=pos_depth)
            rows.append([Path(model).name, name, *_cells(_f1(report))])
    return rows


def fold_table(reports: Sequence[Report]) -> Rows:
    scores = list(map(_f1, reports))
    known = (
        [score for score in column if score is not None] for column in zip(*scores, strict=True)
    )
    means = [mean(column) if column else None for column in known]
    return [
        ["fold", *_LAYERS],
        *([str(i), *_cells(row)] for i, row in enumerate(scores, 1)),
        ["mean", *_cells(means)],
    ]


class Kind(NamedTuple):
    """Of bunsetsu: all, or those that hold a part of speech, or that end in a particle."""

    relation: str
    pos: str


class Errors(NamedTuple):
    kind: Kind
    bunsetsu: int
    missed: int
    rate: float
    share: float
    """Of all errors. Both are percentages."""


_ALL = Kind("all", "")


def _kinds(words: Sequence[Token]) -> set[Kind]:
    tags = [word.xpos.split("-") for word in words]
    kinds = {_ALL, *(Kind(HOLDS, tag[0]) for tag in tags)}
    match [tag for tag in tags if tag[0] != "補助記号"]:
        case [*_, ["助詞", particle, *_]]:
            kinds.add(Kind(ENDS_IN, particle))
    return kinds


def bunsetsu_errors(system: Iterable[Sentence], gold: Iterable[Sentence]) -> list[Errors]:
    """Figure 2 and Table 8: gold bunsetsu that the system misses, by what they hold and end in."""
    totals: Counter[Kind] = Counter()
    missed: Counter[Kind] = Counter()
    for ours, theirs in zip(system, gold, strict=True):
        theirs.require("bunsetsu")
        found = set(ours.phrasing.spans)
        for span in theirs.phrasing.spans:
            kinds = _kinds(theirs.tokens[span.start : span.end])
            totals.update(kinds)
            if span not in found:
                missed.update(kinds)
    errors = []
    for kind in sorted(totals, key=lambda kind: (kind.relation == ENDS_IN, -totals[kind], kind)):
        rate, share = missed[kind] / totals[kind], missed[kind] / max(missed[_ALL], 1)
        errors.append(Errors(kind, totals[kind], missed[kind], 100 * rate, 100 * share))
    return errors


def error_table(errors: Iterable[Errors]) -> Rows:
    return [
        ["bunsetsu", "POS", "count", "errors", RATE, SHARE],
        *([*e.kind, str(e.bunsetsu), str(e.missed), *_cells([e.rate, e.share])] for e in errors),
    ]
