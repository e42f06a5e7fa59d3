"""Meiji literary sentences whose word boundaries are model-labelled."""

from collections.abc import Iterator

from hjtools.core.sentence import Sentence
from hjtools.core.token import Token
from recipes import corpora


def _segmented(split: str) -> list[list[str]]:
    lines = corpora.annotation_lines("meiji-suw.txt")
    return [line.split() for i, line in enumerate(lines) if (i % 5 == 0) == (split == "dev")]


def literary_texts() -> list[str]:
    return ["".join(filter(str.isalnum, forms)) for forms in _segmented("train")]


def literary_dev() -> Iterator[Sentence]:
    return (Sentence([Token(form) for form in forms]) for forms in _segmented("dev"))
