"""Noticing that a corpus table has been sorted, so that its rows no longer spell a text."""

from collections.abc import Sequence
from itertools import groupby

SORTED = "the rows are not in the order of the text: undo the sorting of the table"

_LEAST_RUNS = 8  # so many different words are in order by chance once in 20,000 times
_LEAST_REPEATS = 10


def is_sorted(column: Sequence[str]) -> bool:
    """Whether cells are in order or, as any spreadsheet's collation leaves them, like with like."""
    runs = [cell for cell, _ in groupby(column)]
    if not any(runs) or len(set(runs)) < len(runs):
        return False
    is_in_order = sorted(runs) in (runs, runs[::-1])
    return (is_in_order and len(runs) >= _LEAST_RUNS) or len(column) - len(runs) >= _LEAST_REPEATS
