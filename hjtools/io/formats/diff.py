"""Reordered sentences for a writer: the whole document, or only what deserves a look."""

import re
from collections.abc import Container, Iterable, Iterator
from difflib import SequenceMatcher

from hjtools.core.comments import AMBIGUOUS, LINE_GOES_ON, ORIGINAL_TEXT, PERMUTATION
from hjtools.core.sentence import Sentence
from hjtools.core.token import Token, running_text

_LINE = re.compile(r"(?:.*-)?s(\d{1,18})-\d+")  # in the ids that hj-suw gives
_DOUBT = re.compile(r"(\d{1,9})-(\d{1,9}):(\d{1,9}),(\d{1,9})")
_MOST_BLANK_LINES = 50  # a longer gap is where lines were left out, as by --first-line


def _as_in_the_source(word: Token) -> str:
    return word.space_before + (word.source or word.form) + word.space_after


def _blank_lines(sentence: Sentence, gap: int) -> int:
    """Of `gap` lines with no sentence. In markup most are tags, or the last paragraph's lines."""
    if sentence.comment("sample") or sentence.tokens[0].line:
        return min(gap, 1)
    return gap if gap <= _MOST_BLANK_LINES else 0


def write_document(sentences: Iterable[Sentence]) -> Iterator[str]:
    """The text with the lines and spacing that hj-suw found. Other sentences get a line each."""
    last_line, is_open = 0, False
    for sentence in sentences:
        match = _LINE.fullmatch(sentence.comment("sent_id"))
        if not (match and sentence.comment("column")):
            yield ("\n" if is_open else "") + (sentence.comment("text") or sentence.text) + "\n"
            is_open = False
            continue
        line, text = int(match[1]), "".join(map(_as_in_the_source, sentence.tokens))
        if sentence.tokens[-1].space_after == " " and not sentence.comment(LINE_GOES_ON):
            text = text[:-1] + "\n"
        if line != last_line:
            gap = line - 1 - (last_line if line > last_line else 0)
            text = ("\n" if is_open else "") + "\n" * _blank_lines(sentence, gap) + text
        last_line, is_open = line, not text.endswith("\n")
        yield text
    if is_open:
        yield "\n"


def _shown(sentence: Sentence, order: Iterable[int], marked: Container[int]) -> str:
    parts = []
    for b in order:
        start, end = sentence.phrasing.spans[b]
        words = sentence.tokens[start:end]
        text = f"[{running_text(words)}]" if b in marked else running_text(words)
        parts.append(text + " " if words[-1].space_after else text)
    return "".join(parts).rstrip()


def _change(sentence: Sentence) -> Iterator[str]:
    order = sentence.comment(PERMUTATION).split()
    if order:
        original = [str(b + 1) for b in range(len(order))]
        blocks = SequenceMatcher(None, order, original, autojunk=False).get_matching_blocks()
        stayed = {b for start, _, size in blocks for b in range(start, start + size)}
        everything = range(len(sentence.phrasing.spans))
        yield f"- {sentence.comment(ORIGINAL_TEXT)}"
        yield f"+ {_shown(sentence, everything, set(everything) - stayed)}"


def _readings(sentence: Sentence) -> Iterator[str]:
    """The sentence as it is, for the near head; and in the order that says the far one."""
    everything = range(len(sentence.phrasing.spans))
    for doubt in _DOUBT.findall(sentence.comment(AMBIGUOUS)):
        first, last, near, far = (int(number) - 1 for number in doubt)
        if not 0 <= first <= last < near < far < len(everything):
            continue  # the bunsetsu have been corrected since
        phrase = everything[first : last + 1]
        moved = [*everything[:first], *everything[last + 1 : far], *phrase, *everything[far:]]
        for head, order in ((near, everything), (far, moved)):
            link = " → ".join(_shown(sentence, part, ()) for part in (phrase, [head]))
            yield f"? {link}: {_shown(sentence, order, phrase)}"


def write_changes(sentences: Iterable[Sentence]) -> Iterator[str]:
    for count, sentence in enumerate(sentences, 1):
        if lines := [*_change(sentence), *_readings(sentence)]:
            yield "\n".join([f"@@ {sentence.comment('sent_id') or count}", *lines, ""])
