"""What a user tells hj-suw: word lists, edited review lists and corrected analyses."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from hjtools.analysers.period import PeriodTracker
from hjtools.analysers.suw.taggers import Taggers
from hjtools.analysers.suw.userdict import all_forms, read_words
from hjtools.core.errors import DataError
from hjtools.core.offsets import extents
from hjtools.core.periods import PERIODS
from hjtools.core.token import Token
from hjtools.grammar import lookup
from hjtools.grammar.entry import Entry
from hjtools.grammar.kana import HAS_KANJI
from hjtools.io import formats
from hjtools.io.formats import pins, review, table
from hjtools.io.formats.pins import Correction, Pin
from hjtools.io.source import open_source

_ANALYSES = ("conllu", "tsv", "jsonl", "cabocha")
_CONTENT = (
    "名詞-普通",
    "名詞-固有",
    "代名詞",
    "動詞",
    "形容詞",
    "形状詞",
    "副詞",
    "連体詞",
    "接続詞",
    "感動詞",
)


class UserFiles(NamedTuple):
    words: list[Entry]
    corrections: list[Correction]


def read(paths: Sequence[Path]) -> UserFiles:
    """Each file is told by its first rows."""
    found = UserFiles([], [])
    for path in paths:
        with path.open("rb") as file:
            source = open_source(file, str(path))
            lines = list(source.lines)
        source = source._replace(lines=lines, head=lines[:100])
        rows = [line for line in source.head if line.strip() and not line.startswith("#")][:5]
        if delimiter := next(filter(None, map(review.delimiter_of, rows)), ""):
            found.corrections.extend(review.read(source, delimiter))
        elif any(formats.format_of(row) in _ANALYSES or table.has_sentences(row) for row in rows):
            found.corrections.extend(map(pins.of_sentence, formats.parse(source)))
        else:
            found.words.extend(read_words(source))
    return found


class _Change(NamedTuple):
    pin: Pin
    word: Entry
    is_recut: bool
    is_new: bool


def _by_extent(words: Sequence[Token]) -> dict[tuple[int, int], Entry]:
    return dict(zip(extents(words), map(Entry.as_in_dictionary, words), strict=True))


def _changes(correction: Correction, taggers: Taggers) -> Iterator[_Change]:
    """The pinned words that the dictionary would not have given by itself."""
    in_hiragana = lookup.with_hiragana(correction.text)
    period = correction.period
    tagger = taggers.of(period if period in PERIODS else PeriodTracker().tell([correction.text])[0])
    text = in_hiragana if tagger.dictionary.is_ours else correction.text
    free = tagger.stretch(text, correction.text, lookup.lacks_voicing(in_hiragana))
    pinner = taggers.pinner(tagger)
    before = _by_extent(free.words)
    after = _by_extent(pinner.pinned(free, correction.text, correction.pins).words)
    for pin in correction.pins:
        word, old = after[pin.start, pin.end], before.get((pin.start, pin.end))
        if word != old:
            orth = tagger.spelling(text)[pin.start : pin.end]
            is_new = not pinner.matches(orth, word._replace(pos=word.pos[:2]), free.is_manuscript)
            yield _Change(pin, word._replace(orth=orth), old is None, is_new)


def _is_worth_knowing(change: _Change) -> bool:
    """Particles, short words in kana and homographs depend on their place."""
    word = change.word
    if not word.pos.startswith(_CONTENT) or (
        word.pos.startswith(("動", "形容")) and not word.cform
    ):
        return False
    size = len(word.orth) + len(HAS_KANJI.findall(word.orth))
    return size >= 2 if change.is_new else change.is_recut and size >= 3


def words_taught(corrections: Sequence[Correction], taggers: Taggers) -> list[Entry]:
    """The corrected words that should be known elsewhere too, in all their forms."""
    changes = (change for c in corrections if c.pins for change in _changes(c, taggers))
    words = (change.word for change in changes if _is_worth_knowing(change))
    named = (word._replace(lemma=word.lemma or word.orth) for word in words)
    return list(dict.fromkeys(form for word in named for form in all_forms(word)))


def misfits(unplaced: Sequence[Correction], taggers: Taggers) -> Iterator[DataError]:
    """Of a table, only the sentences that correct anything are missed."""
    for correction in unplaced:
        if correction.focus is not None or any(_changes(correction, taggers)):
            first = correction.pins[0].start
            shown = correction.text[max(first - 8, 0) :][:24]
            message = f"this correction does not fit the text, and was not applied: {shown}"
            yield DataError(message, correction.source, correction.line)
