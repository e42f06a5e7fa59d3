"""What users' programs pass to the public classes and functions: made usable, or refused."""

import re
from collections.abc import Iterable, Iterator
from os import PathLike
from pathlib import Path
from typing import Any

from hjtools.core.errors import UsageError
from hjtools.core.sentence import Sentence


def _kind(value: object) -> str:
    return "None" if value is None else type(value).__name__


def require_name(value: object, name: str) -> None:
    if value is not None and not isinstance(value, str | PathLike):
        raise UsageError(f"{name} is a name or a path, not {_kind(value)}")


def require_count(value: object, name: str) -> None:
    if not isinstance(value, int) or value < 1:
        raise UsageError(f"{name} is a whole number from 1, not {value!r}")


def as_paths(paths: object, name: str) -> list[Path]:
    """From None, one path or several."""
    if paths is None:
        return []
    items: list[Any] = (
        list(paths) if isinstance(paths, Iterable) and not isinstance(paths, str) else [paths]
    )
    if not all(isinstance(item, str | PathLike) for item in items):
        raise UsageError(f"{name} is a path or a list of paths, not {paths!r}")
    return list(map(Path, items))


def _not_text(value: object) -> UsageError:
    advice = "decode it first" if isinstance(value, bytes | bytearray) else "or lines of text"
    return UsageError(f"SuwAnalyser takes a string, {advice}; this is {_kind(value)}")


def _lines(texts: Iterable[object]) -> Iterator[str]:
    for text in texts:
        if not isinstance(text, str):
            raise _not_text(text)
        yield from re.split(r"\r\n?|\n", text.removesuffix("\n").removesuffix("\r"))


def as_lines(text: object) -> Iterator[str]:
    """From a string, or an iterable of strings such as an open file."""
    if isinstance(text, bytes | bytearray) or not isinstance(text, Iterable):
        raise _not_text(text)
    return _lines([text] if isinstance(text, str) else text)


def _not_sentences(value: object, taker: str) -> UsageError:
    return UsageError(
        f"{taker} takes sentences, not {_kind(value)}: get them from SuwAnalyser()(text)"
        " or read(path)"
    )


def _sentences(items: Iterable[object], taker: str) -> Iterator[Sentence]:
    for item in items:
        if not isinstance(item, Sentence):
            raise _not_sentences(item, taker)
        if not item.tokens:
            raise item.error("this sentence has no words")
        yield item


def as_sentences(sentences: object, taker: str) -> Iterator[Sentence]:
    """From one sentence, or an iterable of them. `taker` is named in the error."""
    if isinstance(sentences, Sentence):
        sentences = [sentences]
    if isinstance(sentences, str | bytes) or not isinstance(sentences, Iterable):
        raise _not_sentences(sentences, taker)
    return _sentences(sentences, taker)
