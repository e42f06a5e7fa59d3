"""A user's corrections, as words that are pinned to a place in the text."""

import re
from typing import NamedTuple

from hjtools.core.sentence import Sentence
from hjtools.core.token import Token
from hjtools.grammar.entry import Entry
from hjtools.grammar.lookup import characters

_LINE_IN_ID = re.compile(r"s(\d{1,18})-\d+$")


class Pin(NamedTuple):
    start: int
    end: int
    given: Entry
    """What must hold. The dictionary fills in the blanks."""
    fallback: Entry
    """What fills them in if the dictionary has no such word."""


class Place(NamedTuple):
    """From 1, and 0 if not known."""

    line: int
    column: int

    @classmethod
    def of(cls, sent_id: str, column: str) -> "Place":
        line = _LINE_IN_ID.search(sent_id)
        return cls(int(line[1]) if line else 0, int(column) if column.isdecimal() else 0)


class Correction(NamedTuple):
    text: str
    """As `bare` gives it. It finds the correction's place when lines have moved."""
    pins: tuple[Pin, ...]
    focus: int | None
    """Where the word under review starts, or None for a whole sentence."""
    place: Place
    period: str
    source: str
    line: int
    """Of the file that holds the correction."""


def bare(text: str) -> str:
    """A character for each that a reader sees, and no spacing."""
    return characters(text)[0].replace(" ", "")


def given_entry(token: Token) -> Entry:
    """What a row of a table says of its word. A word that is still unknown has no lemma."""
    is_corrected = token.lemma != token.form or bool(token.reading)
    return Entry.as_in_dictionary(token.replace(is_unknown=token.is_unknown and not is_corrected))


def of_sentence(sentence: Sentence) -> Correction:
    text, pins = "", []
    for token in sentence.tokens:
        if form := bare(token.form):
            entry = given_entry(token)
            given = Entry(form, entry.pos, entry.ctype, entry.cform, entry.reading, entry.lemma)
            pins.append(Pin(len(text), len(text) + len(form), given, entry))
            text += form
    place = Place.of(sentence.comment("sent_id"), sentence.comment("column"))
    period = sentence.comment("period")
    return Correction(text, tuple(pins), None, place, period, sentence.source, sentence.line)
