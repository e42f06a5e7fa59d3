"""A report as a table or as JSON."""

import json
from collections.abc import Callable
from typing import Any, NamedTuple

from hjtools.io.columns import table
from hjtools.scoring.scorer import Report

Summary = dict[str, Any]


def summarise(report: Report, samples: int = 0, other: Report | None = None) -> Summary:
    """With `samples`, add bootstrap intervals, and a paired test against `other` if given."""
    metrics: dict[str, dict[str, Any]] = {
        name: {
            "precision": score.precision,
            "recall": score.recall,
            "f1": score.f1,
            **score._asdict(),
        }
        for name, score in report.metrics.items()
    }
    if samples:
        from hjtools.scoring.bootstrap import intervals, paired_test

        for name, interval in intervals(report, samples).items():
            metrics[name]["f1_interval"] = interval
        if other:
            for name, p in paired_test(report, other, samples).items():
                metrics[name] |= {"other_f1": other.metrics[name].f1, "p": p}
    return {"metrics": metrics, "signature": f"{report.signature}|bootstrap:{samples}"}


def as_json(summary: Summary) -> str:
    return json.dumps(summary, ensure_ascii=False, indent=1) + "\n"


def _percent(value: float) -> str:
    return f"{100 * value:.2f}"


class _Column(NamedTuple):
    key: str
    heading: str
    shown: Callable[[Any], str] = _percent

    def cell(self, values: dict[str, Any]) -> str:
        return self.shown(values[self.key]) if self.key in values else ""


_COLUMNS = (
    _Column("precision", "precision"),
    _Column("recall", "recall"),
    _Column("f1", "F1"),
    _Column("system", "system", str),
    _Column("gold", "gold", str),
    _Column("f1_interval", "95% of F1", lambda ends: "-".join(map(_percent, ends))),
    _Column("other_f1", "other F1"),
    _Column("p", "p", "{:.3f}".format),
)


def as_table(summary: Summary) -> str:
    metrics = summary["metrics"]
    columns = [column for column in _COLUMNS if any(map(column.cell, metrics.values()))]
    rows = [["metric", *(column.heading for column in columns)]]
    for name, values in metrics.items():
        rows.append([name, *(column.cell(values) for column in columns)])
    return f"{table(rows)}\n{summary['signature']}\n"
