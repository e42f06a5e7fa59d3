"""The list of least-sure words that `hj-view --review` writes, and that `hj-suw` reads back."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from unicodedata import normalize

from hjtools.core.offsets import in_line
from hjtools.core.sentence import Sentence
from hjtools.core.token import Token, running_text
from hjtools.grammar.entry import Entry
from hjtools.grammar.kana import hiragana, katakana
from hjtools.grammar.lookup import full_width, standard_spelling
from hjtools.grammar.pos import misspelling, split_xpos
from hjtools.io.formats.cells import read_rows, split_row, write_row
from hjtools.io.formats.pins import Correction, Pin, Place, bare
from hjtools.io.source import Source


class _Word(NamedTuple):
    """The cells that a user may edit."""

    form: str
    lemma: str
    reading: str
    pos: str
    ctype: str
    cform: str

    def entry(self) -> Entry:
        pos, ctype = split_xpos(self.pos)
        if fault := pos and misspelling(pos, self.cform):
            raise ValueError(fault)
        reading = katakana(self.reading)
        return Entry(bare(self.form), pos, self.ctype or ctype, self.cform, reading, self.lemma)


COLUMNS = (
    *("confidence", "cases", "left", "form", "right", "choose", "alternatives"),
    *_Word._fields[1:],
    *("place", "period", "was"),
)
_NEEDED = {"left", "right", "place", "was", *_Word._fields}
_BLANK = "_"
_RATED_ALTERNATIVE = re.compile(r"(.+?/.+?/[^/]+)/[\d.]+(?:;|$)")
_NUMBERED_ALTERNATIVE = re.compile(r"(\d+):(\S+)/(\S+)/(\S+)")


class _Case(NamedTuple):
    confidence: float
    left: str
    right: str
    alternatives: str
    place: str
    period: str


def _word_of(token: Token) -> _Word:
    return _Word(token.form, token.lemma, token.reading, *split_xpos(token.xpos), token.cform)


def _cases(sentence: Sentence, below: float, context: int) -> Iterator[tuple[_Word, _Case]]:
    tokens, extents = sentence.tokens, in_line(sentence)
    for i, token in enumerate(tokens):
        if token.confidence is None:
            raise sentence.error("these words have no confidence: run hj-suw with --confidence")
        if token.confidence < below:
            first, last = i, i + 1
            while first and extents[i][0] - extents[first][0] < context:
                first -= 1
            while last < len(tokens) and extents[last][0] - extents[i][1] < context:
                last += 1
            found = _RATED_ALTERNATIVE.findall(token.alternatives)
            case = _Case(
                token.confidence,
                running_text(tokens[first:i]),
                running_text(tokens[i + 1 : last]),
                " ".join(f"{number}:{other}" for number, other in enumerate(found, 1)),
                f"{sentence.comment('sent_id')}:{extents[first][0] + 1}",
                sentence.comment("period"),
            )
            yield _word_of(token), case


def write(sentences: Iterable[Sentence], below: float, context: int) -> Iterator[str]:
    """The words whose confidence is under `below`: least sure first, identical ones together."""
    groups: dict[_Word, list[_Case]] = defaultdict(list)
    for sentence in sentences:
        for word, case in _cases(sentence, below, context):
            groups[word].append(case)
    yield write_row(COLUMNS)
    for word, cases in sorted(groups.items(), key=lambda group: min(group[1])):
        was = " ".join(cell.replace(" ", _BLANK) or _BLANK for cell in word)
        for case in sorted(cases):
            shown = [str(len(cases)), case.left, word.form, case.right, "", case.alternatives]
            row = write_row([*shown, *word[1:], case.place, case.period, was])
            yield f"{case.confidence:.2f}\t{row}"  # not guarded: a number, to sort by


def _names(cells: list[str]) -> list[str]:
    return [cell.lower() for cell in cells]


def _is_header(cells: list[str]) -> bool:
    """Even if it has lost a column, so that the error can name it."""
    return len({"left", "right", "place", "was"}.intersection(_names(cells))) >= 3


def delimiter_of(line: str) -> str:
    """The delimiter if the line is the header of a review list, else an empty string."""
    return next((mark for mark in "\t,;" if _is_header(split_row(line, mark))), "")


def _as_looked_up(text: str) -> str:
    return full_width(standard_spelling(hiragana(text)))


def _start(typed: str, text: str, start: int, end: int) -> int:
    """Where `typed` stands in the text, over as much as can be of the word from start to end."""
    places = [
        at
        for at in range(max(start - len(typed) + 1, 0), end)
        if text.startswith(typed, at) or _as_looked_up(text).startswith(_as_looked_up(typed), at)
    ]
    if not places:
        raise ValueError(f"{typed} is not what the text has here: cut its characters with spaces")
    return max(places, key=lambda at: min(at + len(typed), end) - max(at, start))


def _chosen(row: dict[str, str]) -> _Word:
    number = normalize("NFKC", row["choose"]).removesuffix(".0")  # as pandas writes it
    for listed, form, lemma, pos in _NUMBERED_ALTERNATIVE.findall(row.get("alternatives", "")):
        if listed == number:
            return _Word(form, lemma, "", pos, "", "")
    raise ValueError(f"choose is the number of one of the alternatives, not {row['choose']!r}")


def _edited(now: _Word, was: _Word) -> list[_Word]:
    """The words that the changed cells name. Each such cell has an item for each word."""
    forms = now.form.split()
    columns = [forms]
    for name, cell, old in list(zip(_Word._fields, now, was, strict=True))[1:]:
        items = cell.split() if cell != old else []
        if items and len(items) != len(forms):
            raise ValueError(f"{name} needs an item for each word of form, or {_BLANK} for none")
        columns.append(["" if item == _BLANK else item for item in items] or [""] * len(forms))
    return [_Word(*cells) for cells in zip(*columns, strict=True)]


def _correction(row: dict[str, str], source: str, line: int) -> Correction:
    if not row["was"]:
        raise ValueError("this row has nothing under `was`, so it is not as hj-view wrote it")
    form, *tags = row["was"].replace("\xa0", " ").split(" ")
    if len(tags) != len(_Word._fields) - 1:
        raise ValueError("the column `was` must stay as hj-view wrote it")
    was = _Word(form, *("" if tag == _BLANK != form else tag for tag in tags))
    now = _Word(*(row[name] for name in _Word._fields))
    text = bare(row["left"] + was.form + row["right"])
    start = len(bare(row["left"]))
    end = start + len(bare(was.form))

    words = [_chosen(row)] if row.get("choose") else _edited(now, was) if now != was else []
    if now != was and not words:
        raise ValueError("form is empty: to leave a word as it is, delete its row")
    pins = []
    at = _start("".join(bare(word.form) for word in words), text, start, end) if words else 0
    for entry in (word.entry() for word in words):
        span = at, at + len(entry.orth)
        fallback = now.entry() if span == (start, end) else Entry(entry.orth, "")
        pins.append(Pin(*span, entry, fallback))
        at += len(entry.orth)
    sent_id, _, column = row["place"].rpartition(":")
    place = Place.of(sent_id, column)
    return Correction(text, tuple(pins), start, place, row.get("period", ""), source, line)


def read(source: Source, delimiter: str) -> Iterator[Correction]:
    """A correction for each row. One that was not edited pins nothing, but keeps its place."""
    names: list[str] = []
    for line, cells in read_rows(source.lines, delimiter):
        if _is_header(cells):
            names = _names(cells)
            if missing := ", ".join(sorted(_NEEDED.difference(names))):
                raise source.error(f"this list has lost a column: {missing}", line)
        elif names:
            row = dict.fromkeys(names, "") | dict(zip(names, cells, strict=False))
            try:
                yield _correction(row, source.name, line)
            except ValueError as error:
                raise source.error(str(error), line) from None
