"""Conjugation types that agree with the style of their sentence.

Since Edo, texts have both the literary and the spoken style, and し or 思ふ is spelled alike in the
two. Its neighbours, which are all that MeCab sees, seldom tell; the sentence's auxiliaries do.
"""

from collections.abc import Collection
from enum import IntEnum, auto
from functools import lru_cache

from hjtools.analysers.suw.pinning import Pinner
from hjtools.analysers.suw.tagger import Stretch, Tagger
from hjtools.core.token import CACHE_SIZE, Token
from hjtools.grammar.entry import Entry

_SPOKEN_AUXILIARIES = {f"助動詞-{name}" for name in ("ダ", "デス", "マス", "タ", "ナイ", "ジャ")}
_CONJUGATION_FIELDS = ("xpos", "cform", "orth_base", "form_base", "pron")


class _Style(IntEnum):
    NEITHER = auto()
    LITERARY = auto()
    SPOKEN = auto()


def _style_of(entry: Entry) -> _Style:
    if not entry.ctype:
        return _Style.NEITHER
    return _Style.LITERARY if entry.ctype.startswith("文語") else _Style.SPOKEN


def _is_telling(entry: Entry) -> bool:
    """Whether it is an auxiliary that only one style has. Speech has ず too."""
    is_literary = entry.ctype.startswith("文語助動詞") and entry.lemma != "ず"
    return is_literary or entry.ctype in _SPOKEN_AUXILIARIES


def _form(entry: Entry) -> str:
    return entry.cform.replace("仮定形", "已然形").partition("-")[0]


class Restyler:
    """Works with one tagger. The words whose lemmas are `kept` stay as they are."""

    def __init__(self, tagger: Tagger, pinner: Pinner, kept: Collection[str]) -> None:
        self._tagger, self._pinner, self._kept = tagger, pinner, kept
        self._sign = lru_cache(CACHE_SIZE)(self._style_told_by)
        self._restyled = lru_cache(CACHE_SIZE)(self._in_style)

    def _style_told_by(self, row: str) -> _Style:
        entry = self._tagger.entry(row)
        return _style_of(entry) if _is_telling(entry) else _Style.NEITHER

    def _in_style(self, row: str, style: _Style, is_manuscript: bool) -> str:
        """The row of the same word and form in this style, if the dictionary has one."""
        entry = self._tagger.entry(row)
        if _style_of(entry) is style or _is_telling(entry) or entry.lemma in self._kept:
            return row
        word = Entry("", entry.pos, reading=entry.reading, lemma=entry.lemma)
        for features in self._pinner.matches(entry.orth, word, is_manuscript):
            twin = self._tagger.layout.entry(entry.orth, features)
            if _style_of(twin) is style and _form(twin) == _form(entry) and not _is_telling(twin):
                return f"{entry.orth}\t{features}"
        return row

    def _as_in_row(self, word: Token, row: str) -> Token:
        twin = self._tagger.entry(row).token(word.form)
        return word.replace(**{name: getattr(twin, name) for name in _CONJUGATION_FIELDS})

    def __call__(self, stretch: Stretch) -> Stretch:
        """Words that a user has corrected stay as they are too."""
        rows, words = stretch.rows.copy(), stretch.words.copy()
        conjugated = [i for i, word in enumerate(words) if word.cform]
        signs = [self._sign(rows[i]) for i in conjugated]
        literary, spoken = signs.count(_Style.LITERARY), signs.count(_Style.SPOKEN)
        if literary == spoken:
            return stretch
        style = _Style.LITERARY if literary > spoken else _Style.SPOKEN
        for i in conjugated:
            row = self._restyled(rows[i], style, stretch.is_manuscript)
            if row != rows[i] and i not in stretch.pinned:
                rows[i], words[i] = row, self._as_in_row(words[i], row)
        return stretch._replace(rows=rows, words=words)
