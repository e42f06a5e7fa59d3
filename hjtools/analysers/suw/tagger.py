"""One sentence to words, through MeCab."""

import os
import re
import shlex
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, compress, count
from operator import ne
from pathlib import Path
from typing import NamedTuple

import fugashi

from hjtools.analysers.suw import modern
from hjtools.analysers.suw.dictionary import UNVOICED, Dictionary, added_words
from hjtools.core.errors import UsageError
from hjtools.core.offsets import Extent
from hjtools.core.token import CACHE_SIZE, Token
from hjtools.grammar import lookup
from hjtools.grammar.entry import Entry
from hjtools.grammar.kana import HAS_KANJI
from hjtools.grammar.layout import UNIDIC_17, Layout, find_layout
from hjtools.grammar.upos import refine_upos

_PROBE = "花の山に雪と月"
# MeCab's lattice and its path costs grow with the text, so a long sentence goes in pieces. The
# last words of a piece lack their right context, and are analysed again with the next piece.
_PIECE = 2000
_OVERLAP = 10
_SPACES = re.compile(" +")


def open_mecab(
    dictionary: Dictionary, extras: Sequence[Path], *options: str
) -> fugashi.GenericTagger:
    # A dicrc may set any output format, so ours is given in full.
    arguments = ["-r", os.devnull, "-d", str(dictionary.folder), "--output-format-type="]
    arguments += [
        r"--node-format=%m\t%H\n",
        r"--unk-format=%m\t%H\n",
        "--eos-format=",
        "--bos-format=",
    ]
    if extras:
        arguments += ["-u", ",".join(f'"{path}"' for path in extras)]
    try:
        tagger = fugashi.GenericTagger(shlex.join([*arguments, *options]))
    except RuntimeError:
        raise UsageError(f"MeCab cannot open the dictionary in {dictionary.folder}") from None
    if tagger.dictionary_info[0]["charset"].lower().replace("-", "") != "utf8":
        raise UsageError(f"{dictionary.name} is not a UTF-8 dictionary")
    return tagger


@lru_cache(CACHE_SIZE)
def _with_spacing(word: Token, spacing: str) -> Token:
    return word.replace(space_after=" " if spacing == "\n" else spacing)


class Stretch(NamedTuple):
    """Words from one dictionary: a sentence, or a part of one that quotes an old text."""

    tagger: "Tagger"
    text: str
    is_manuscript: bool
    rows: list[str]
    """MeCab's, one for each word."""
    words: list[Token]
    pinned: frozenset[int] = frozenset()
    """The words that a user has corrected."""


def extents_in(text: str, rows: Sequence[str]) -> list[Extent]:
    extents, end = [], 0
    for row in rows:
        orth = row[: row.index("\t")]
        start = text.index(orth, end)
        end = start + len(orth)
        extents.append((start, end))
    return extents


class Tagger:
    def __init__(self, dictionary: Dictionary, user_dictionaries: Sequence[Path] = ()) -> None:
        self.dictionary, self._user_dictionaries = dictionary, user_dictionaries
        self._mecab = {is_manuscript: self.open(is_manuscript) for is_manuscript in (False, True)}
        self.layout = UNIDIC_17 if dictionary.is_ours else self._probed_layout()
        self._is_modern = dictionary.name in ("unidic-lite", "unidic")
        self._word = lru_cache(CACHE_SIZE)(self._new_word)

    def open(self, is_manuscript: bool, *options: str) -> fugashi.GenericTagger:
        """MeCab on this dictionary. For a manuscript it has the spellings that lack voicing."""
        folder, extras = self.dictionary.folder, []
        if self.dictionary.is_ours:
            extras = added_words(folder)
            if (is_manuscript or self.dictionary.is_partly_voiced) and (
                folder / UNVOICED
            ).is_file():
                extras.insert(0, folder / UNVOICED)
        return open_mecab(self.dictionary, [*extras, *self._user_dictionaries], *options)

    def _probed_layout(self) -> Layout:
        layout = find_layout([row.partition("\t")[2] for row in self.rows(_PROBE, False)])
        if layout is None:
            raise UsageError(f"{self.dictionary.name} does not have UniDic's fields: name a UniDic")
        return layout

    def entry(self, row: str) -> Entry:
        orth, _, features = row.partition("\t")
        return self.layout.entry(orth, features)

    def _new_word(self, row: str, source: str = "") -> Token:
        """A word from a row of MeCab's output, and its source spelling if that differs."""
        entry = self.entry(row)
        source = source or entry.orth
        form = unicodedata.normalize("NFC", source)
        word = modern.token_of(entry, form) if self._is_modern else entry.token(form)
        if word.is_unknown and self.dictionary.is_ours and HAS_KANJI.match(entry.orth):
            word = word.replace(lemma=entry.orth)  # in the new character forms, as all lemmas are
        return word if form == source else word.replace(source=source)

    def spelling(self, text: str) -> str:
        """The text as this dictionary spells it, character for character."""
        return (
            lookup.standard_spelling(text) if self.dictionary.is_ours else lookup.full_width(text)
        )

    def rows(self, text: str, is_manuscript: bool) -> list[str]:
        """MeCab's rows for a result of `spelling`."""
        parse = self._mecab[is_manuscript].parse
        rows: list[str] = []
        start = 0
        while len(text) - start > _PIECE:
            piece = parse(text[start : start + _PIECE]).split("\n")
            if piece == [""]:
                start += _PIECE
                continue
            for row in piece[: max(len(piece) - _OVERLAP, 1)]:
                orth = row.partition("\t")[0]
                start = text.index(orth, start) + len(orth)
                rows.append(row)
        last = parse(text[start:])
        return rows + last.split("\n") if last else rows

    def stretch(self, text: str, source: Sequence[str], is_manuscript: bool = False) -> Stretch:
        """Analyse a result of `lookup.characters`. Spacing is noted on the words."""
        spelled = self.spelling(text)
        rows = self.rows(spelled, is_manuscript)
        return Stretch(self, text, is_manuscript, rows, self.tokens(rows, spelled, source))

    def words(self, text: str, source: Sequence[str], is_manuscript: bool = False) -> list[Token]:
        return self.stretch(text, source, is_manuscript).words

    def tokens(self, rows: Sequence[str], text: str, source: Sequence[str]) -> list[Token]:
        """The words of MeCab's rows for a result of `spelling`."""
        words = list(map(self._word, rows))
        if text != source or " " in text:
            self._as_typed(words, rows, text, source)
        return refine_upos(modern.with_demonstratives(text, words) if self._is_modern else words)

    def _as_typed(
        self, words: list[Token], rows: Sequence[str], text: str, source: Sequence[str]
    ) -> None:
        """Give the words their source's spelling and spacing, where those are not as looked up."""
        ends = list(accumulate(len(word.form) for word in words))  # not counting spaces
        bare = text.replace(" ", "")
        typed = source if bare == text else list(compress(source, map(" ".__ne__, text)))
        differing = compress(count(), map(ne, bare, typed))
        for i in {bisect_right(ends, at) for at in differing}:
            words[i] = self._word(rows[i], "".join(typed[ends[i] - len(words[i].form) : ends[i]]))
        spaces = 0
        for run in _SPACES.finditer(text) if words else ():
            spacing, before = "".join(source[run.start() : run.end()]), run.start() - spaces
            if before:
                i = bisect_left(ends, before)
                words[i] = _with_spacing(words[i], spacing)
            else:
                words[0] = words[0].replace(space_before=spacing)
            spaces += len(run[0])


def end_line(word: Token) -> Token:
    """Mark the last word of a line, which the line break follows."""
    return _with_spacing(word, word.space_after + "\n")
