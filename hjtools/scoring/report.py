"""A report as a table or as JSON."""

import json
from typing import Any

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
        for name, p in paired_test(report, other, samples).items() if other else ():
            metrics[name] |= {"other_f1": other and other.metrics[name].f1, "p": p}
    return {"metrics": metrics, "signature": f"{report.signature}|bootstrap:{samples}"}


def as_json(summary: Summary) -> str:
    return json.dumps(summary, ensure_ascii=False, indent=1) + "\n"


def _percent(value: float) -> str:
    return f"{100 * value:.2f}"


_COLUMNS: dict[str, tuple[str, Any]] = {
    "precision": ("precision", _percent),
    "recall": ("recall", _percent),
    "f1": ("F1", _percent),
    "system": ("system", str),
    "gold": ("gold", str),
    "f1_interval": ("95% of F1", lambda ends: "-".join(map(_percent, ends))),
    "other_f1": ("other F1", _percent),
    "p": ("p", "{:.3f}".format),
}


def as_table(summary: Summary) -> str:
    metrics = summary["metrics"]
    keys = [key for key in _COLUMNS if any(key in values for values in metrics.values())]
    rows = [["metric", *(_COLUMNS[key][0] for key in keys)]]
    for name, values in metrics.items():
        rows.append(
            [name, *(_COLUMNS[key][1](values[key]) if key in values else "" for key in keys)]
        )
    return f"{table(rows)}\n{summary['signature']}\n"
