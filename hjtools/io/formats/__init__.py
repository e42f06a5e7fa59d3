"""Readers (lines to sentences) and writers (sentences to text), by name."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain
from os import PathLike
from pathlib import Path

from hjtools.core.errors import OnError, UsageError, stop
from hjtools.core.sentence import Sentence
from hjtools.io.formats import cabocha, conllu, jsonl, mecab, openchj, table, tsv, tsv_reader, units
from hjtools.io.source import Source, open_source

Writer = Callable[[Iterable[Sentence]], Iterator[str]]

READERS: dict[str, Callable[[Source], Iterator[Sentence]]] = {
    "conllu": conllu.read,
    "tsv": tsv_reader.read,
    **dict.fromkeys(["openchj", "chj", "bccwj", "chunagon", "chamame"], table.read),
    "mecab": mecab.read,
    "cabocha": cabocha.read,
    **dict.fromkeys(["jsonl", "monaka"], jsonl.read),
    "spaced": units.read_spaced,
}
WRITERS: dict[str, Writer] = {
    "conllu": conllu.write,
    "tsv": tsv.write,
    "tsv-raw": partial(tsv.write, is_raw=True),
    "text": partial(units.write_spaced, unit="suw"),
    "luw-tsv": units.write_luws,
    "luw-tsv-raw": partial(units.write_luws, is_raw=True),
    "openchj": openchj.write_tsv,
    "openchj-raw": partial(openchj.write_tsv, is_raw=True),
    "openchj-csv": openchj.write_csv,
    "mecab": mecab.write,
    "cabocha": cabocha.write,
    "cabocha-ninjal": partial(cabocha.write, is_extended=True),
    "jsonl": jsonl.write,
}


def format_of(line: str) -> str:
    """The format of analysed text that a line can only be from, or an empty string."""
    cells = line.split("\t")
    if len(cells) == 10 and cells[0] in ("1", "1-2") and cells[3].isascii() and cells[6].isascii():
        return "conllu"
    if line.startswith("{") and ('"words"' in line or '"tokens"' in line):
        return "jsonl"
    if cabocha.CHUNK.match(line):
        return "cabocha"
    if tsv_reader.delimiter_of(line):
        return "tsv"
    return "openchj" if table.recognises(line) else "mecab" if mecab.recognises(line) else ""


def parse(
    source: Source, name: str | None = None, columns: str | None = None, luws: Source | None = None
) -> Iterator[Sentence]:
    """Read the format `name`, or whichever the lines are in. The rest is for corpus tables."""
    lines, head = iter(source.lines), []
    for line in lines:  # no further than the first row, which a slow producer may be waiting on
        head.append(line)
        if line.strip() not in ("", "EOS") and (line.startswith("#\t") or not line.startswith("#")):
            break
    first = len(head)
    source = source._replace(lines=chain(head, lines), head=head + source.head[first : first + 8])
    if columns or luws:
        return table.read(source, columns, luws)
    row = head[-1] if head else ""
    name = name or next(filter(None, map(format_of, [row, *source.head[first:]])), None)
    if (
        not name
        and row.strip()
        and not row.startswith("#")
        and not ("\t" in row and row[0].isdigit())
    ):
        raise source.error(
            "this is not CoNLL-U or another analysed format: run hj-suw on the text first", first
        )
    return READERS[name or "conllu"](source)


def read(
    path: str | Path, encoding: str | None = None, name: str | None = None, on_error: OnError = stop
) -> Iterator[Sentence]:
    """Stream the sentences of a file. `name` is its format, if that is not to be recognised."""
    if not isinstance(path, str | PathLike):
        raise UsageError(f"read takes the path of a file, not {type(path).__name__}")
    if name is not None and name not in READERS:
        raise UsageError(f"no format {name!r}: name one of {', '.join(READERS)}")
    try:
        "".encode(encoding or "utf-8")
    except (LookupError, TypeError):
        raise UsageError(f"no encoding {encoding!r}") from None
    return _read(path, encoding, name, on_error)


def _read(
    path: str | Path, encoding: str | None, name: str | None, on_error: OnError
) -> Iterator[Sentence]:
    with open(path, "rb") as file:
        yield from parse(open_source(file, str(path), encoding, on_error), name)
