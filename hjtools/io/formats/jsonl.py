"""JSON Lines: a sentence a line. Ours holds all that CoNLL-U does; Monaka's is read as well."""

import json
import re
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from hjtools.core import offsets
from hjtools.core.errors import DataError
from hjtools.core.sentence import Sentence
from hjtools.core.token import Token
from hjtools.io.formats import monaka
from hjtools.io.formats.build import finish
from hjtools.io.formats.features import Features
from hjtools.io.lines import lines_of
from hjtools.io.rows import COLUMNS, read_row, with_rows
from hjtools.io.source import Source

_LINE_OF_ID = re.compile(r"s(\d+)-\d+$")


def _word_object(line: str, token: Token, extent: offsets.Extent) -> dict[str, object]:
    word: dict[str, Any] = dict(zip(COLUMNS, line.split("\t")[1:], strict=True))
    word["head"] = None if word["head"] == "_" else int(word["head"])
    word["reading"] = token.reading
    word["start"], word["end"] = extent
    if token.ruby:
        word["ruby"] = token.ruby
    if token.confidence is not None:
        word["confidence"] = token.confidence
    if token.alternatives:
        word["alternatives"] = token.alternatives
    return word


def write(sentences: Iterable[Sentence]) -> Iterator[str]:
    for sentence in sentences:
        sent_id, heads = sentence.comment("sent_id"), sentence.bunsetsu_heads
        line = _LINE_OF_ID.search(sent_id)
        words = map(_word_object, lines_of(sentence), sentence.tokens, offsets.in_line(sentence))
        record = {
            "sent_id": sent_id,
            "line": int(line[1]) if line else None,
            "text": sentence.comment("text") or sentence.text,
            "words": list(words),
            "luws": [luw._asdict() for luw in sentence.luws],
            "bunsetsu": [
                {**span._asdict(), "head": heads[b] if heads else None}
                for b, span in enumerate(sentence.phrasing.spans)
            ],
            "comments": sentence.comments,
            "extra_rows": sentence.extra_rows,
        }
        yield json.dumps(record, ensure_ascii=False) + "\n"


def _one_line(value: object) -> str:
    if not isinstance(value, str | int) or re.search("[\n\r\ud800-\udfff]", str(value)):
        raise ValueError(f"{value!r} is not text on one line")
    return str(value)


def _column(value: object) -> str:
    if isinstance(value, float) and value.is_integer():  # as pandas writes a head
        value = int(value)
    if "\t" in (text := "_" if value in (None, "") else _one_line(value)):
        raise ValueError(f"{value!r} has a tab")
    return text


def _extra_row(value: object) -> str:
    if (row := _one_line(value)).count("\t") != len(COLUMNS):
        raise ValueError(f"{value!r} is not a CoNLL-U row")
    return row


def _ours(record: dict[str, Any], source: str, line: int) -> Sentence:
    rows = [
        read_row([_column(word["form"]), *(_column(word.get(name)) for name in COLUMNS[1:])])
        for word in record["words"]
    ]
    if not rows:
        raise DataError("this sentence has no words", source, line)
    comments = ["#" + _one_line(text).removeprefix("#") for text in record.get("comments", ())]
    extra_rows = [(int(at), _extra_row(row)) for at, row in record.get("extra_rows", ())]
    return with_rows(Sentence([], comments, extra_rows, source, line), rows)


def _sentence(source: Source, features: Features, block: tuple[int, str]) -> Sentence:
    number, line = block
    try:
        record = json.loads(line)
        if "tokens" in record:
            rows = monaka.rows_of(record, features)
            return finish(rows, [f"# sent_id = s{number}-1"], source.name, number)
        return _ours(record, source.name, number)
    except RecursionError:
        raise source.error("this is not a JSON sentence: it is nested too deeply", number) from None
    except KeyError as error:
        raise source.error(f"this JSON sentence has no {error}", number) from None
    except (ValueError, TypeError, AttributeError, OverflowError) as error:
        raise source.error(f"this is not a JSON sentence: {error}", number) from None


def read(source: Source) -> Iterator[Sentence]:
    return source.sentences(
        (row for row in source.numbered() if row[1].strip()), partial(_sentence, source, Features())
    )
