"""Checks that every table of words passes, whichever format it came in."""

from collections.abc import Sequence

from hjtools.errors import DataError
from hjtools.sentence import Sentence


def check_tree(sentence: Sentence, lines: Sequence[int]) -> None:
    """Refuse a HEAD that is out of range or in a cycle. `lines` has each word's line number."""
    heads = [0]
    for word, line in zip(sentence.words, lines, strict=True):
        if word.head != "_" and not (word.head.isdecimal() and int(word.head) <= len(lines)):
            message = f"HEAD {word.head} is not a word of this {len(lines)}-word sentence"
            raise DataError(message, sentence.source, line)
        heads.append(0 if word.head == "_" else int(word.head))
    reached_from = [0] * len(heads)
    for start in range(1, len(heads)):
        node = start
        while node and not reached_from[node]:
            reached_from[node] = start
            node = heads[node]
        if reached_from[node] == start:
            raise DataError("the heads form a cycle", sentence.source, lines[node - 1])
