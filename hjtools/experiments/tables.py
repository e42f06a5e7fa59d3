"""The paper's tables, as rows of cells."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from statistics import mean

from hjtools.analysers.chunk.chunker import LuwChunker
from hjtools.core.labels import with_labels
from hjtools.core.layers import Labels
from hjtools.core.sentence import Sentence
from hjtools.scoring.scorer import Report, evaluate

Rows = list[list[str]]
_LAYERS = ("luw", "luw_pos", "bunsetsu")


def statistics(corpora: Mapping[str, Iterable[Sentence]]) -> Rows:
    """Table 1."""
    units = ("characters", "SUWs", "LUWs", "bunsetsu")
    rows = [
        [
            "corpus",
            "sentences",
            *units,
            *(f"{unit}/sentence" for unit in units),
            "LUWs/SUW",
            "bunsetsu/SUW",
        ]
    ]
    for name, sentences in corpora.items():
        totals = [0] * 5
        for s in sentences:
            sizes = (
                1,
                sum(len(w.form) for w in s.tokens),
                len(s.tokens),
                len(s.luws),
                len(s.phrasing.spans),
            )
            totals = [total + size for total, size in zip(totals, sizes, strict=True)]
        ratios = [n / max(totals[0], 1) for n in totals[1:]] + [
            n / max(totals[2], 1) for n in totals[3:]
        ]
        rows.append([name, *map(str, totals), *(f"{ratio:.3f}" for ratio in ratios)])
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
    means = [
        mean(known) if (known := [s for s in column if s is not None]) else None
        for column in zip(*scores, strict=True)
    ]
    return [
        ["fold", *_LAYERS],
        *([str(i), *_cells(row)] for i, row in enumerate(scores, 1)),
        ["mean", *_cells(means)],
    ]


def bunsetsu_errors(system: Iterable[Sentence], gold: Iterable[Sentence]) -> Rows:
    """Figure 2 and Table 8: gold bunsetsu that the system misses, by what they hold and end in."""
    totals: Counter[tuple[str, str]] = Counter()
    errors: Counter[tuple[str, str]] = Counter()
    for ours, theirs in zip(system, gold, strict=True):
        theirs.require("bunsetsu")
        found = set(ours.phrasing.spans)
        for span in theirs.phrasing.spans:
            tags = [word.xpos.split("-") for word in theirs.tokens[span.start : span.end]]
            kinds = {("holds", tag[0]) for tag in tags} | {("all", "")}
            last = next((tag for tag in reversed(tags) if tag[0] != "補助記号"), [""])
            kinds |= {("ends in", last[1])} if last[0] == "助詞" and last[1:] else set()
            totals.update(kinds)
            errors.update(kinds if span not in found else ())
    rows = [["bunsetsu", "POS", "count", "errors", "error rate", "share of errors"]]
    for kind, total in sorted(
        totals.items(), key=lambda item: (item[0][0] == "ends in", -item[1], item[0])
    ):
        rates = 100 * errors[kind] / total, 100 * errors[kind] / max(errors["all", ""], 1)
        rows.append([*kind, str(total), str(errors[kind]), *_cells(rates)])
    return rows
