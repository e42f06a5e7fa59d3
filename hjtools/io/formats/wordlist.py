"""Word lists in CSV, for `hj-suw --user-dict` and `hj-train suw --words`."""

import re
from collections.abc import Iterator
from pathlib import Path

from hjtools.grammar.conjugation import TERMINAL, paradigm, stem_of
from hjtools.grammar.entry import Entry
from hjtools.grammar.kana import katakana
from hjtools.grammar.pos import UNIDIC_POS, split_xpos
from hjtools.io.formats.cells import read_rows, require_one_line
from hjtools.io.source import Source, open_source

COLUMNS = ("form", "pos", "lemma", "reading", "ctype", "cform", "goshu")
_HEADINGS = {
    **{name: name for name in COLUMNS},
    "count": "count",
    "surface": "form",
    "word": "form",
    "xpos": "pos",
    "表層形": "form",
    "書字形": "form",
    "表記": "form",
    "単語": "form",
    "見出し語": "form",
    "品詞": "pos",
    "語彙素": "lemma",
    "語彙素読み": "reading",
    "読み": "reading",
    "活用型": "ctype",
    "活用形": "cform",
    "語種": "goshu",
}
_Row = tuple[int, list[str]]  # line number and cells
_LONGEST_TITLE = 5  # rows
_FULL_WIDTH_COMMA = re.compile(r"(?<=\D)，|(?<=\d)，(?!\d)")


def _header(cells: list[str], is_first: bool) -> list[str]:
    """The column of each cell, if the row is a header. A heading may be a word too, as 読み is."""
    names = [_HEADINGS.get(cell.lower(), "") for cell in cells]
    known = set(names) - {""}
    if "form" not in known or any(split_xpos(cell)[0] in UNIDIC_POS for cell in cells):
        return []
    return names if len(known) > 1 or is_first else []


def _with_plain_commas(line: str) -> str:
    """A Japanese keyboard types ， or 、 for a comma, which a number or name may hold too."""
    if '"' in line or len(line.split(",")) > 11:  # a program wrote it
        return line
    second = [*line.split("、"), ""][1].strip()
    if second in _HEADINGS or split_xpos(second)[0] in UNIDIC_POS:
        return line.replace("、", ",")
    return _FULL_WIDTH_COMMA.sub(",", line)


def _without_title(rows: list[_Row]) -> list[_Row]:
    """Above a header, a row that cannot be a word is a title."""
    top = rows[:_LONGEST_TITLE]
    at = next((i for i, (_, cells) in enumerate(top) if _header(cells, is_first=False)), 0)
    return [row for row in rows[:at] if _is_word(row[1])] + rows[at:]


def _is_word(cells: list[str]) -> bool:
    try:
        _entry(_cells_by_column(cells, [*COLUMNS]))
    except ValueError:
        return False
    return True


def _cells_by_column(cells: list[str], header: list[str]) -> dict[str, str]:
    if len(cells) > 11 and cells[3].lstrip("-").isdigit():
        # MeCab's own source format: form, two ids and a cost, then UniDic's features.
        ctype, cform, reading, lemma = ("" if cell == "*" else cell for cell in cells[8:12])
        cells, header = [cells[0], ",".join(cells[4:8]), lemma, reading, ctype, cform], [*COLUMNS]
    return dict(zip(header, cells, strict=False))


def _entry(row: dict[str, str]) -> Entry:
    for name in COLUMNS:
        require_one_line(name, row.get(name, ""))
    form = row.get("form", "").strip()
    if len(form.split()) != 1 or not form.isprintable():
        raise ValueError(f"the form {form!r} is not one word")
    pos, ctype = split_xpos(row.get("pos") or "名詞-普通名詞-一般")
    if pos not in UNIDIC_POS:
        near = sorted(name for name in UNIDIC_POS if name[0] == pos[:1]) or ["名詞-普通名詞-一般"]
        raise ValueError(f"{pos!r} is not a UniDic part of speech, such as {', '.join(near)}")
    ctype, cform = row.get("ctype") or ctype, row.get("cform", "")
    if pos.startswith(("動詞", "形容詞", "助動詞")) and not ctype:
        raise ValueError(f"{form} conjugates, so it needs a ctype, such as 文語四段-カ行")
    reading = katakana(row.get("reading", ""))
    ending = dict(paradigm(ctype, reading)).get(TERMINAL)
    if ctype and not cform and ending is None:
        raise ValueError(f"the forms of {ctype} are not known: give each in a row, with its cform")
    if not cform and ending and not stem_of(form, "", ending):
        raise ValueError(f"{form} is not the 終止形 of a {ctype} word, which ends in {ending}")
    lemma = row.get("lemma") or form
    return Entry(form, pos, ctype, cform, reading, lemma, reading, row.get("goshu", ""), form)


def read(path: Path) -> Iterator[tuple[Entry, int]]:
    with path.open("rb") as file:
        yield from parse(open_source(file, str(path)))


def parse(source: Source) -> Iterator[tuple[Entry, int]]:
    """Each entry with its `count`, or 0. A word with no `cform` stands for all its forms."""
    lines = ["" if line.startswith("#") else line for line in source.lines]
    delimiter = max(",\t;", key="".join(lines[:20]).count)
    if delimiter == ",":
        lines = list(map(_with_plain_commas, lines))
    header = [*COLUMNS]
    for i, (number, cells) in enumerate(_without_title(list(read_rows(lines, delimiter)))):
        if names := _header(cells, is_first=i == 0):
            header = names
            continue
        try:
            row = _cells_by_column(cells, header)
            count = row.get("count", "")
            yield _entry(row), int(count) if count.isdecimal() else 0
        except ValueError as error:
            raise source.error(str(error), number) from None
