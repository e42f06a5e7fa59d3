"""Tab-separated rows whose cells stay text in a spreadsheet."""

import csv
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from hjtools.errors import DataError
from hjtools.misc import CACHE_SIZE

# A formula, or a number, date or truth value that a spreadsheet would save back in another form.
# A plain integer is safe.
_REWRITTEN = re.compile(r"[=+\-@']|(?!(0|[1-9][0-9]{0,10})$)\d[\d.,/:%eE\-]*$|(?i:true|false)$")


@lru_cache(CACHE_SIZE)
def _cell(text: str) -> str:
    if _REWRITTEN.match(text):
        text = "'" + text
    return '"' + text.replace('"', '""') + '"' if '"' in text else text


def write_row(cells: Iterable[str]) -> str:
    return "\t".join(map(_cell, cells)) + "\n"


def read_rows(
    lines: Iterable[str], source: str, delimiter: str = "\t"
) -> Iterator[tuple[int, list[str]]]:
    """Yield the number and the cells of each line that is not blank."""
    for number, line in enumerate(lines, 1):
        if '"' in line:
            # One line at a time, so that a stray quotation mark cannot swallow the rows after it.
            csv.field_size_limit(max(len(line), csv.field_size_limit()))
            try:
                cells = next(csv.reader([line], delimiter=delimiter, strict=True))
            except csv.Error:
                raise DataError("a quotation mark is not closed", source, number) from None
        else:
            cells = line.split(delimiter)
        cells = [cell.strip(" \xa0") for cell in cells]
        if "'" in line:
            cells = [c[1:] if c[:1] == "'" and _REWRITTEN.match(c, 1) else c for c in cells]
        if any(cells):
            yield number, cells
