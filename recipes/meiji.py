"""Meiji literary sentences whose word boundaries are model-labelled."""

from recipes import corpora


def literary_texts() -> list[str]:
    """Without their punctuation. Every fifth is left out."""
    lines = corpora.annotation_lines("meiji-suw.txt")
    return ["".join(filter(str.isalnum, line.split())) for i, line in enumerate(lines) if i % 5]
