"""Analysing a text in which some words are pinned, by MeCab's constrained parsing."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from hjtools.analysers.suw.tagger import Stretch, Tagger, extents_in
from hjtools.core.token import CACHE_SIZE, Token
from hjtools.grammar import layout
from hjtools.grammar.entry import Entry
from hjtools.grammar.pos import UNIDIC_POS
from hjtools.io.formats.pins import Pin

_PIECE = 200  # words; a longer sentence is analysed again only around its pins
_TELLING_FIELDS = 8  # POS, conjugation, reading and lemma


def _is_within(name: str, wider: str) -> bool:
    return not wider or f"{name}-".startswith(f"{wider}-")


def agrees(entry: Entry, given: Entry) -> bool:
    """Whether the entry has all that is given. 名詞 stands for any kind of noun."""
    return (
        given.lemma in ("", entry.lemma)
        and given.reading in ("", entry.reading)
        and _is_within(entry.pos, given.pos)
        and _is_within(entry.ctype, given.ctype)
        and _is_within(entry.cform, given.cform)
    )


def _full_pos(pos: str, guesses: Sequence[str]) -> str:
    ordinary_first = sorted(
        UNIDIC_POS, key=lambda name: (not name.endswith("一般"), len(name), name)
    )
    names = [*filter(None, guesses), *ordinary_first]
    return pos if pos in UNIDIC_POS else next((n for n in names if _is_within(n, pos)), pos)


def _new_entry(pin: Pin, guess: Entry) -> Entry:
    """A word that the dictionary lacks. `guess` is what MeCab makes of it."""
    given, fallback = pin.given, pin.fallback
    if given.pos and not _is_within(fallback.pos, given.pos.partition("-")[0]):
        fallback = fallback._replace(ctype="", cform="")
    entry = Entry(*(cell or other for cell, other in zip(given, fallback, strict=True)))
    pos = _full_pos(given.pos, [fallback.pos, guess.pos])
    is_named = pos != guess.pos or entry.reading
    return entry._replace(pos=pos, lemma=entry.lemma or (entry.orth if is_named else ""))


class Pinner:
    """Works with one tagger."""

    def __init__(self, tagger: Tagger) -> None:
        self._tagger = tagger
        self._constrained = {m: tagger.open(m, "--partial") for m in (False, True)}
        self._all_words = {m: tagger.open(m, "--all-morphs") for m in (False, True)}
        self.matches = lru_cache(CACHE_SIZE)(self._matches)

    def _matches(self, orth: str, given: Entry, is_manuscript: bool) -> list[str]:
        """The features of the dictionary's words that are spelled so and agree with `given`."""
        rows = (
            row.partition("\t") for row in self._all_words[is_manuscript].parse(orth).split("\n")
        )
        entries = {f: self._tagger.layout.entry(orth, f) for found, _, f in rows if found == orth}
        return [f for f, entry in entries.items() if entry.lemma and agrees(entry, given)]

    def _constraint(self, orth: str, given: Entry, is_manuscript: bool) -> str:
        """A line of MeCab's input: the word, and the fields that all its matches share."""
        matches = [
            layout.split(f)[:_TELLING_FIELDS] for f in self.matches(orth, given, is_manuscript)
        ]
        shared = [
            values[0] if len(set(values)) == 1 and values[0].replace("-", "").isalnum() else "*"
            for values in zip(*matches, strict=True)
        ]
        return f"{orth}\t{','.join(shared) or '*'}"

    def _lines(self, text: str, start: int, end: int, pins: list[Pin], m: bool) -> Iterator[str]:
        for pin in [*pins, None]:
            for free in text[start : pin.start if pin else end].split():
                yield "EOS\t*" if free == "EOS" else free  # which would end the input
            if pin:
                yield self._constraint(text[pin.start : pin.end], pin.given, m)
                start = pin.end
        yield "EOS\n"

    def _rows(self, stretch: Stretch, text: str, pins: Sequence[Pin]) -> list[str]:
        starts = [start for start, _ in extents_in(text, stretch.rows)] + [len(text)]
        inside = {at for pin in pins for at in range(pin.start + 1, pin.end)}
        cuts = [i for i in range(0, len(stretch.rows), _PIECE) if starts[i] not in inside]
        rows = []
        for first, last in pairwise([*cuts, len(stretch.rows)]):
            start, end = starts[first], starts[last]
            if here := [pin for pin in pins if start <= pin.start < end]:
                lines = self._lines(text, start, end, here, stretch.is_manuscript)
                rows += self._constrained[stretch.is_manuscript].parse("\n".join(lines)).split("\n")
            else:
                rows += stretch.rows[first:last]
        return rows

    def _held(self, word: Token, row: str, pin: Pin) -> Token:
        entry = self._tagger.entry(row)
        if not agrees(entry, pin.given):
            entry = _new_entry(pin, entry)
        elif agrees(Entry.as_in_dictionary(word), pin.given):
            return word
        return entry.token(word.form).replace(
            space_before=word.space_before, space_after=word.space_after, source=word.source
        )

    def pinned(self, stretch: Stretch, source: Sequence[str], pins: Sequence[Pin]) -> Stretch:
        """`pins` are in order, count from the start of the stretch, and have no spacing inside."""
        text = self._tagger.spelling(stretch.text)
        rows = self._rows(stretch, text, pins)
        words = self._tagger.tokens(rows, text, source)
        index = {start: i for i, (start, _) in enumerate(extents_in(text, rows))}
        for pin in pins:
            i = index[pin.start]
            words[i] = self._held(words[i], rows[i], pin)
        sure = frozenset(index[pin.start] for pin in pins)
        return stretch._replace(rows=rows, words=words, pinned=sure)
