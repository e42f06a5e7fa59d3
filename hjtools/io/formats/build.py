"""What every reader does once it has a sentence's words."""

from collections.abc import Sequence

from hjtools.core.errors import DataError
from hjtools.core.sentence import LUW_LABEL, LUW_POS, Sentence, Word
from hjtools.grammar.pos import join_xpos
from hjtools.grammar.upos import refine_upos
from hjtools.io import misc

FAILED = "# error = "
"""Starts the last line that a failed command writes, so that the next one in the pipe fails too."""


def check_tree(sentence: Sentence, lines: Sequence[int]) -> None:
    """Refuse a HEAD that is out of range or in a cycle. `lines` has each word's line number."""
    if {word.head for word in sentence.words} == {"_"}:
        return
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


def add_spacing(words: list[Word], spacing: str) -> None:
    """Other formats have spaces as words. Ours are noted on the word before."""
    if words:
        spacing = words[-1].space_after + spacing
        words[-1] = words[-1].with_misc(
            {"SpaceAfter": "", "SpacesAfter": "" if spacing == " " else misc.escape(spacing)}
        )


def with_luw(
    word: Word, before: Word | None, pos: str, ctype: str, reading: str, lemma: str
) -> Word:
    """Start an LUW, or continue that of `before`: other formats describe one on its first word."""
    luw_pos = misc.escape(join_xpos(pos, ctype))
    if before:
        luw_pos, (reading, lemma) = misc.get(before.misc, LUW_POS), before.info[8:]
    info = word.info._replace(luw_reading=reading, luw_lemma=lemma)
    return word.with_misc(
        {LUW_LABEL: "I" if before else "B", LUW_POS: luw_pos, "UnidicInfo": str(info)}
    )


def finish(words: list[Word], comments: list[str], source: str, line: int) -> Sentence:
    """A sentence from a format that has no UPOS and no text line."""
    if not words:
        raise DataError("this sentence has no words", source, line)
    words[-1] = words[-1].with_misc({"SpaceAfter": ""})
    sentence = Sentence(refine_upos(words), comments, [], source, line)
    sentence.comments.insert(1, f"# text = {sentence.text}")
    return sentence
