"""Reading tables of one SUW a row: OpenCHJ, the CHJ database, BCCWJ, Chunagon and Web茶まめ."""

from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from itertools import accumulate, chain, dropwhile, islice, pairwise, repeat

from hjtools.core.offsets import STEP
from hjtools.core.sentence import Sentence
from hjtools.core.token import CACHE_SIZE, Token
from hjtools.grammar.entry import Entry, without_gloss
from hjtools.grammar.pos import join_xpos
from hjtools.io import misc
from hjtools.io.formats import layouts
from hjtools.io.formats.build import add_spacing, finish, finish_bare
from hjtools.io.formats.cells import (
    is_title,
    mark_of,
    read_mark,
    read_rows,
    require_one_line,
    split_row,
)
from hjtools.io.formats.order import SORTED, is_sorted
from hjtools.io.rows import Row
from hjtools.io.source import Source

Line = tuple[int, dict[str, str]]  # line number, and cells by field; a broken row has no form
_ENTRY = ("form", *Entry._fields[1:])
_PLAIN_FIELDS = {*_ENTRY, "sample", "subcorpus", "work", "start", "boundary"}
_SORT_KEYS = ("form", "lemma", "reading", "pos")
_CHECKED_ROWS = 200
_NOTES = {"original": "Original", "text_type": "TextType", "speaker": "Speaker"}


def _layout(line: str) -> tuple[str, layouts.Columns, bool] | None:
    """The delimiter, the columns, and whether the line is a header."""
    for delimiter in "\t,;":
        cells = split_row(line, delimiter)
        if columns := layouts.by_headings(cells):
            return delimiter, columns, True
        widths = (width for width in layouts.BY_WIDTH if not any(cells[width:]))
        columns = next((layouts.BY_WIDTH[width] for width in widths if width <= len(cells)), {})
        if columns and mark_of(cells[columns["boundary"]]) and cells[columns["start"]].isdecimal():
            return delimiter, columns, False
    return None


def recognises(line: str) -> bool:
    return _layout(line) is not None


def has_sentences(line: str) -> bool:
    """Whether a table with this line marks its sentences, as a list of words does not."""
    layout = _layout(line)
    return layout is not None and "boundary" in layout[1]


def _rows(source: Source, column_map: str | None) -> Iterator[Line]:
    first = next(filter(str.strip, source.head), "")
    if column_map:
        delimiter = "\t" if "\t" in first else ","
        columns, has_header = layouts.parse_map(column_map, split_row(first, delimiter))
    elif found := next(((line, layout) for line in source.head if (layout := _layout(line))), None):
        first, (delimiter, columns, has_header) = found
    elif first:
        raise source.error("the columns of this table are not known: name them with --columns", 1)
    else:
        return
    header, width = split_row(first, delimiter), max(columns.values()) + 1

    def is_above_table(row: tuple[int, list[str]]) -> bool:
        return row[1] != header and (has_header or is_title(row[1]))

    for number, cells in dropwhile(is_above_table, read_rows(source.lines, delimiter)):
        if has_header and cells == header:
            continue
        if len(cells) >= width and not any(cells[len(header) :]):
            yield number, {field: cells[at] for field, at in columns.items()}
        else:
            yield number, {"boundary": "".join(cells[columns.get("boundary", width) :][:1])}


def _with_luw_table(rows: Iterable[Line], luws: Source) -> Iterator[Line]:
    """BCCWJ keeps its LUWs in a second table, in the same order."""
    columns = layouts.BCCWJ_LUW
    ahead = read_rows(luws.lines, "\t")
    waiting = next(ahead, None)
    for number, row in rows:
        if waiting and len(waiting[1]) <= max(columns.values()):
            raise luws.error("this is not a row of a BCCWJ LUW table", waiting[0])
        luw = {field: waiting[1][at] for field, at in columns.items()} if waiting else {}
        if (
            "form" in row
            and luw
            and (luw["sample"], luw["start"]) == (row.get("sample"), row.get("start"))
        ):
            yield number, {**row, **luw, "luw": "B"}
            waiting = next(ahead, None)
        else:
            yield number, {**row, "luw": "I", "bunsetsu": ""}
    if waiting:
        raise luws.error("this LUW starts at no word of the SUW table", waiting[0])


def _position(row: dict[str, str]) -> int:
    return int(row["start"]) if row.get("start", "").isdecimal() else 0


def _opens_sentence(row: dict[str, str], before: dict[str, str]) -> bool:
    if "boundary" in row:
        return mark_of(row["boundary"]) == "B"
    if "context" in row:  # Chunagon marks sentences in the context, and may list scattered words
        is_next = 0 <= _position(row) - _position(before) <= STEP * len(before["form"])
        return (
            row["context"].rstrip("|").endswith("#")
            or not is_next
            or row.get("sample") != before.get("sample")
        )
    return before["pos"].startswith("補助記号-句点") and not row["pos"].startswith(
        "補助記号-括弧閉"
    )


def _blocks(rows: Iterable[Line]) -> Iterator[list[Line]]:
    block: list[Line] = []
    for number, row in rows:
        if (
            block
            and ("boundary" in row or "form" in block[-1][1])
            and _opens_sentence(row, block[-1][1])
        ):
            yield block
            block = []
        block.append((number, row))
    if block:
        yield block


@lru_cache(CACHE_SIZE)
def _word(*cells: str) -> Token:
    form = cells[0]
    entry = Entry._make("" if cell == "*" and form != "*" else cell for cell in cells)
    if "-" not in form:
        entry = entry._replace(lemma=without_gloss(entry.lemma))
    return entry.token(form)


def _token(cells: dict[str, str]) -> Token:
    token = _word(*[cells.get(field, "") for field in _ENTRY])
    for field, key in _NOTES.items():
        if cells.get(field, "") not in (token.form, ""):
            token = token.with_note(key, misc.escape(cells[field]))
    return token.replace(page=cells["page"]) if cells.get("page") else token


def _with_labels(token: Token, cells: dict[str, str]) -> Row:
    row = Row(token)
    if "bunsetsu" in cells:
        row = row._replace(bunsetsu=read_mark(cells["bunsetsu"], "bunsetsu") or "I")
    if "luw" in cells:
        row = row._replace(
            luw=read_mark(cells["luw"], "luw") or "I",
            luw_pos=join_xpos(cells.get("luw_pos", ""), cells.get("luw_ctype", "")),
            luw_lemma=cells.get("luw_lemma", ""),
            luw_reading=cells.get("luw_reading", ""),
        )
    return row


def _unsorted(source: Source, rows: Iterator[Line]) -> Iterator[Line]:
    """The rows of a table that has no positions to show its order, unless it looks sorted."""
    head = list(islice(rows, 1))
    if head and not {"start", "context"} & head[0][1].keys():
        head += islice(rows, _CHECKED_ROWS)
        if any(is_sorted([row.get(key, "") for _, row in head]) for key in _SORT_KEYS):
            raise source.error(SORTED, head[0][0])
    yield from chain(head, rows)


def _check(source: Source, block: list[Line]) -> None:
    for number, row in block:
        if "form" not in row:
            raise source.error("this row has another number of columns than the first", number)
        try:
            for name, cell in row.items():
                require_one_line(name, cell)
            for name in ("boundary", "bunsetsu", "luw"):
                read_mark(row.get(name, ""), name)
        except ValueError as error:
            raise source.error(str(error), number) from None
    for (_, before), (number, row) in pairwise(block):
        if 0 < _position(row) < _position(before):  # a row that was copied has the same position
            raise source.error(SORTED, number)


def _comments(first: dict[str, str], line: int) -> list[str]:
    sent_id = "-".join(filter(None, [first.get("sample"), first.get("start")])) or f"s{line}"
    comments = [f"# sent_id = {''.join(sent_id.split())}"]
    comments += [
        f"# {key} = {first[key]}"
        for key in ("sample", "subcorpus", "work", "start")
        if first.get(key)
    ]
    return comments


def _plain_tokens(block: list[Line]) -> list[Token] | None:
    """The quick way, column by column. None unless the rows are bare words with no gap or fault."""
    first = block[0][1]
    columns = dict(zip(first, zip(*[row.values() for _, row in block], strict=False), strict=False))
    if not _PLAIN_FIELDS >= columns.keys() >= {"form", "start", "boundary"}:
        return None
    forms = columns["form"]
    starts = accumulate([STEP * len(form) for form in forms[:-1]], initial=_position(first))
    is_plain = (
        tuple(map(str, starts)) == columns["start"]
        and all(map(str.strip, forms))
        and {"B", "I"}.issuperset(columns["boundary"])
        and "\n" not in "".join(map("".join, columns.values()))
    )
    return list(map(_word, *[columns.get(f, repeat("")) for f in _ENTRY])) if is_plain else None


def _sentence(source: Source, block: list[Line]) -> Sentence:
    line = block[0][0]
    if tokens := _plain_tokens(block):
        return finish_bare(tokens, _comments(block[0][1], line), source.name, line)
    _check(source, block)
    words: list[Row] = []
    first, expected, indent = block[0][1], 0, ""
    for number, row in block:
        form, at = row["form"], _position(row)
        if not form.strip():
            if not form and not row["pos"].startswith("空白"):
                raise source.error("the form is empty", number)
            add_spacing(words, form or " ")
            if not words:
                indent += form or " "
            expected += STEP * len(form or " ")
            continue
        token = _token(row)
        if not words:
            first, expected = row, at
            token = token.replace(space_before=indent)
        elif at > expected:  # a gap in the source
            token, expected = token.replace(position=at), at
            if (words[-1].token.form[-1] + form[0]).isascii():
                add_spacing(words, " ")
        expected += STEP * len(form)
        words.append(_with_labels(token, row))
    return finish(words, _comments(first, line), source.name, line)


def read(
    source: Source, column_map: str | None = None, luws: Source | None = None
) -> Iterator[Sentence]:
    rows = _unsorted(source, _rows(source, column_map))
    blocks = _blocks(_with_luw_table(rows, luws) if luws else rows)
    worded = (b for b in blocks if any(not row.get("pos", "").startswith("空白") for _, row in b))
    return source.sentences(worded, partial(_sentence, source))
