"""Rows of tables, whose cells stay text in a spreadsheet."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import repeat
from unicodedata import normalize

from hjtools.core.token import CACHE_SIZE

# A formula, or a number, date or truth value that a spreadsheet would save back in another form.
# A plain integer is safe.
_REWRITTEN = re.compile(r"[=+\-@']|(?!(0|[1-9][0-9]{0,10})$)\d[\d.,/:%eE\-]*$|(?i:true|false)$")
_MAY_NEED_GUARD = re.compile(r"\t(?:[=+\-@'\d]|(?i:true|false))")
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')
_IN_QUOTES = r'(?:[^"\t]|"")*+'
_MARKS = {"B": "B", "I": "I", "": "", "BA": "B", "IA": "I", "*": ""}  # the last three are Comainu's


@lru_cache(CACHE_SIZE)
def guarded(text: str, delimiter: str = "\t", is_raw: bool = False) -> str:
    """A cell. If `is_raw` it is for programs, and has no apostrophe to keep it text."""
    # Readers take an apostrophe off such a cell, so even a raw one needs one to lose.
    needs_mark = text[:1] == "'" and _REWRITTEN.match(text, 1) if is_raw else _REWRITTEN.match(text)
    if needs_mark:
        text = "'" + text
    return '"' + text.replace('"', '""') + '"' if '"' in text or delimiter in text else text


def guarded_all(texts: Sequence[str], is_raw: bool) -> Sequence[str]:
    """Cells to go between tabs. One look at them all shows that most need nothing."""
    joined = "\t" + "\t".join(texts)
    if '"' in joined or joined.count("\t") > len(texts) or _MAY_NEED_GUARD.search(joined):
        return list(map(guarded, texts, repeat("\t"), repeat(is_raw)))
    return texts


def write_row(cells: Iterable[str], delimiter: str = "\t", is_raw: bool = False) -> str:
    return delimiter.join(map(guarded, cells, repeat(delimiter), repeat(is_raw))) + "\n"


@lru_cache(256)
def mark_of(cell: str) -> str | None:
    """B, I or an empty string, however it is typed; None if the cell is anything else."""
    return _MARKS.get(normalize("NFKC", cell).strip().upper())


def read_mark(cell: str, name: str) -> str:
    if (mark := mark_of(cell)) is None:
        raise ValueError(f"{name} is B or I, not {cell!r}")
    return mark


def split_row(line: str, delimiter: str) -> list[str]:
    cells = line.split(delimiter)
    if '"' in line and delimiter == "\t":
        # No cell holds a tab, so a lone quotation mark, as corpora have it, is just a word.
        cells = [m[1].replace('""', '"') if (m := _QUOTED.fullmatch(c)) else c for c in cells]
    elif '"' in line:
        csv.field_size_limit(max(len(line), csv.field_size_limit()))
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    if " " in line or "\xa0" in line or "\n" in line:
        cells = [cell.strip(" \xa0\n") for cell in cells]
    if "'" in line:
        cells = [c[1:] if c[:1] == "'" and _REWRITTEN.match(c, 1) else c for c in cells]
    return cells


def _joined(lines: Iterable[str], delimiter: str) -> Iterator[tuple[int, str]]:
    """Each row with its first line's number. A spreadsheet quotes a cell that has line breaks."""
    closed_cell = f'(?:"{_IN_QUOTES}"|[^{delimiter}]*+){delimiter}'
    ends_open = re.compile(f'(?>{closed_cell})*?"{_IN_QUOTES}').fullmatch
    goes_on = re.compile(f'{_IN_QUOTES}(?:$|"(?:{delimiter}|$))').match
    held: list[tuple[int, str]] = []
    for number, line in enumerate(lines, 1):
        if held and not goes_on(line):  # so its quotation mark was just a character
            yield from held
            held = []
        if held:
            held.append((number, line))
            if '"' in line and not ends_open(row := "\n".join(text for _, text in held)):
                yield held[0][0], row
                held = []
        elif '"' in line and ends_open(line):
            held.append((number, line))
        else:
            yield number, line
    yield from held


def read_rows(lines: Iterable[str], delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Yield the line number and the cells of each row that is not blank."""
    for number, row in _joined(lines, delimiter):
        if any(cells := split_row(row, delimiter)):
            yield number, cells


def is_title(cells: list[str]) -> bool:
    """Whether a row above a table is too empty to be a damaged row of it."""
    return len(list(filter(None, cells))) <= 2


def require_one_line(name: str, cell: str) -> None:
    if "\n" in cell:
        raise ValueError(f"the {name} cell has a line break in it: {cell!r}")
