"""Reordered sentences for a writer: as plain text, or only those that changed."""

from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher

from hjtools.core.comments import ORIGINAL_TEXT, PERMUTATION
from hjtools.core.sentence import Sentence
from hjtools.core.token import running_text


def write_plain(sentences: Iterable[Sentence]) -> Iterator[str]:
    return ((sentence.comment("text") or sentence.text) + "\n" for sentence in sentences)


def write_changes(sentences: Iterable[Sentence]) -> Iterator[str]:
    for count, sentence in enumerate(sentences, 1):
        order = sentence.comment(PERMUTATION).split()
        if not order:
            continue
        original = [str(b + 1) for b in range(len(order))]
        blocks = SequenceMatcher(None, order, original, autojunk=False).get_matching_blocks()
        stayed = {b for start, _, size in blocks for b in range(start, start + size)}
        parts = []
        for b, (start, end) in enumerate(sentence.phrasing.spans):
            words = sentence.tokens[start:end]
            text = running_text(words)
            parts.append((text if b in stayed else f"[{text}]") + " " * bool(words[-1].space_after))
        sent_id = sentence.comment("sent_id") or count
        yield f"@@ {sent_id}\n- {sentence.comment(ORIGINAL_TEXT)}\n+ {''.join(parts).rstrip()}\n"
