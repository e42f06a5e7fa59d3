"""A report as a table or as JSON."""

import json
import unicodedata

from hjtools.score.scorer import Report


def as_json(report: Report) -> str:
    metrics = {
        name: {
            "precision": score.precision,
            "recall": score.recall,
            "f1": score.f1,
            **score._asdict(),
        }
        | ({"f1_interval": report.intervals[name]} if report.intervals else {})
        for name, score in report.metrics.items()
    }
    return (
        json.dumps(
            {"metrics": metrics, "signature": report.signature}, ensure_ascii=False, indent=1
        )
        + "\n"
    )


def _width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in text)


def as_table(report: Report) -> str:
    rows = [
        [
            "metric",
            "precision",
            "recall",
            "F1",
            "system",
            "gold",
            *(["95% of F1"] if report.intervals else []),
        ]
    ]
    for name, score in report.metrics.items():
        percents = (f"{100 * value:.2f}" for value in (score.precision, score.recall, score.f1))
        rows.append([name, *percents, str(score.system), str(score.gold)])
        if report.intervals:
            rows[-1].append("-".join(f"{100 * end:.1f}" for end in report.intervals[name]))
    first = max(_width(row[0]) for row in rows)
    lines = [
        name + " " * (first - _width(name)) + "".join(f"{cell:>12}" for cell in cells)
        for name, *cells in rows
    ]
    return "\n".join([*lines, "", report.signature, ""])
