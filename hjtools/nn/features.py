"""A word as a row of embedding numbers."""

import re
import struct
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import repeat
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from hjtools.core.token import CACHE_SIZE, Token
from hjtools.grammar.entry import without_gloss
from hjtools.grammar.kana import KANJI
from hjtools.grammar.lookup import standard_spelling
from hjtools.grammar.okurigana import usual_spelling
from hjtools.grammar.pos import split_xpos

Features = NDArray[np.int32]  # [words, columns]

FORM, LEMMA, FIRST, LAST, POS, CTYPE, CFORM, SHAPE, SCHEME = range(9)
TABLES = ("words", "words", "characters", "characters", "tags", "tags", "tags", "tags", "tags")
"""The embedding table of each column. Row 0 of every table stands for anything unknown."""

BUNSETSU_END = "bunsetsu end"
"""The tag that shows a reordering network of 0.1.0 where bunsetsu end, in the SCHEME column."""

_SCRIPTS = re.compile(f"([{KANJI}]+)|([ぁ-ゖ]+)|([ァ-ヺー]+)|([a-z]+)|(0+)|(.)")
_ALL_KATAKANA = re.compile("[ァ-ヺー]+")
_DIGITS = re.compile(r"\d+")
_ROW = struct.Struct(f"={len(TABLES)}i")


def _zeros(digits: re.Match[str]) -> str:
    return "0" * min(len(digits[0]), 5)


def _fold(text: str) -> str:
    text = unicodedata.normalize("NFKC", text).lower()
    if not _ALL_KATAKANA.fullmatch(text):  # whether that stands for hiragana, only its POS tells
        text = standard_spelling(text)
    return _DIGITS.sub(_zeros, text)


def keys(word: Token) -> tuple[str, ...]:
    """What each column stands for. Only FORM and XPOS are needed; UPOS is never read."""
    form = _fold(word.form)
    lemma = without_gloss(word.lemma)
    lemma = form if lemma == word.form else _fold(lemma)
    pos, ctype = split_xpos(word.xpos)
    shape = "".join([str(match.lastindex) for match in _SCRIPTS.finditer(form)][:3])
    cform = word.cform.partition("-")[0]
    tags = (pos, ctype and f"type {ctype}", cform, f"shape {shape} {min(len(form), 5)}", "")
    return (form, "" if lemma == "_" else lemma, form[:1], form[-1:], *tags)


class Featuriser(Protocol):
    def __call__(self, words: Sequence[Token], scheme: str = "") -> Features: ...


class Vocabulary:
    def __init__(self, tables: dict[str, list[str]]) -> None:
        self.tables = tables
        numbers = {name: dict(zip(t, range(len(t)), strict=True)) for name, t in tables.items()}
        self._columns = [numbers[name] for name in TABLES]
        self._row = lru_cache(CACHE_SIZE)(self._encode)

    def _encode(self, word: Token) -> bytes:
        return _ROW.pack(*map(dict.get, self._columns, keys(word), repeat(0)))

    def encode(self, words: Sequence[Token], scheme: str = "") -> Features:
        """`scheme` names the rules to analyse by, for a model that was trained on several."""
        rows = bytearray().join(map(self._row, usual_spelling(words)))
        features = np.frombuffer(rows, dtype=np.int32).reshape(len(words), len(TABLES))
        if number := self._columns[SCHEME].get(scheme):
            features[:, SCHEME] = number
        return features

    def encode_bunsetsu(self, words: Sequence[Token], ends: Sequence[int]) -> Features:
        """`ends` has the last word of each bunsetsu."""
        features = self.encode(words)
        features[ends, SCHEME] = self._columns[SCHEME][BUNSETSU_END]
        return features
