"""The lexicon: every lexeme that we know of, in every form and likely spelling."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from hjtools.grammar.conjugation import (
    TERMINAL,
    Stem,
    lemma_ending,
    paradigm,
    stem_of,
)
from hjtools.grammar.entry import Entry
from hjtools.grammar.kana import HAS_KANJI, KANJI, katakana
from hjtools.grammar.lookup import standard_spelling
from hjtools.train.suw.lexeme import Item, Lexeme, items_of
from hjtools.train.suw.speller import Speller
from hjtools.train.suw.spelling import Attestations, historical_spellings


def normalised(entry: Entry) -> Entry:
    return entry._replace(orth=standard_spelling(entry.orth))


class Lexicon:
    def __init__(self, raw: Attestations, is_late: bool) -> None:
        """Later texts (`is_late`) choose kanji and drop okurigana too freely to need attesting."""
        self._raw, self._is_late = raw, is_late
        self._endings: dict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
        self._lexemes: dict[tuple[str, str, str], dict[tuple[str, str], Lexeme]] = defaultdict(dict)

    def _homonyms(self, entry: Entry) -> dict[tuple[str, str], Lexeme]:
        """Lexemes that differ from the entry's only in the finer POS levels or conjugation."""
        top = entry.pos if entry.pos.startswith("助") else entry.pos.partition("-")[0]
        return self._lexemes[entry.reading, entry.lemma, top]

    def _lexeme(self, entry: Entry) -> Lexeme:
        return self._homonyms(entry).setdefault((entry.pos, entry.ctype), Lexeme(entry))

    def _matching(self, entry: Entry) -> list[Lexeme]:
        """Sources disagree on the finer POS levels; the one that came first decides."""
        known = [x for x in self._homonyms(entry).values() if x.entry.ctype == entry.ctype]
        return known or [self._lexeme(entry)]

    def _attest(self, lexeme: Lexeme, entry: Entry, origin: str) -> None:
        lexeme.is_old = True
        if not entry.pron:  # the corpus has none, so the lemma's reading stands in
            size = len(entry.reading) - len(
                lemma_ending(entry.ctype, entry.reading) if lexeme.endings else ""
            )
            entry = entry._replace(
                pron=entry.reading[:size] + katakana(lexeme.endings.get(entry.cform, ""))
            )
        if not entry.ctype:
            lexeme.add(Stem(entry.orth, entry.pron), origin)
        elif entry.cform in lexeme.endings and "音便" not in entry.cform:
            stem = stem_of(entry.orth, entry.pron, lexeme.endings[entry.cform])
            if stem:
                lexeme.add(stem, "bare" if stem.hides_kana and "四段" in entry.ctype else origin)

    def _note_ending(self, entry: Entry) -> None:
        """Count the endings that the corpus has and our tables lack, such as 下され+い."""
        forms = paradigm(entry.ctype, entry.reading)
        stem = stem_of(entry.lemma, "", lemma_ending(entry.ctype, entry.reading)) if forms else None
        if (
            stem
            and not stem.hides_kana
            and (match := re.fullmatch(f"{re.escape(stem.orth)}([ぁ-ん]+)", entry.orth))
        ):
            self._endings[entry.ctype][entry.cform, match[1]] += (
                entry.cform,
                match[1],
            ) not in forms

    def add_corpus(self, entries: Counter[Entry]) -> None:
        for entry, _ in entries.most_common():
            lexeme = self._lexeme(entry)
            lexeme.attested.setdefault((entry.orth, entry.cform), entry)
            self._attest(lexeme, entry, "given")
            self._note_ending(entry)

    def add_list(self, entries: Iterable[Entry]) -> None:
        for entry in map(normalised, entries):
            for lexeme in self._matching(entry):
                lexeme.other_count += 3
                listed = entry._replace(pos=lexeme.entry.pos)
                if entry.cform:
                    lexeme.attested.setdefault((entry.orth, entry.cform), listed)
                elif entry.ctype:
                    old = lemma_ending(entry.ctype, entry.reading)
                    stem = entry.reading[: len(entry.reading) - len(old)]
                    pron = stem + katakana(lexeme.endings.get(TERMINAL, ""))
                    listed = listed._replace(cform=TERMINAL, pron=pron)
                self._attest(lexeme, listed, "listed")

    def add_vocabulary(self, entries: Counter[Entry]) -> None:
        """Content words from a corpus of another period, in spellings that need no guessing."""
        for entry, count in entries.most_common():
            is_content = entry.pos.startswith(("名詞", "副詞", "形状詞-一般", "動詞", "形容詞"))
            if (
                not is_content
                or entry.goshu == "外"
                or not re.fullmatch(f"[{KANJI}ぁ-ん]+", entry.orth)
            ):
                continue
            if not entry.ctype or (
                entry.ctype.startswith("文語") and paradigm(entry.ctype, entry.reading)
            ):
                for lexeme in self._matching(entry):
                    lexeme.other_count += count
                    if not entry.ctype and HAS_KANJI.search(entry.orth):
                        lexeme.add(Stem(entry.orth, entry.pron or entry.reading), "other")

    def add_modern(self, words: Iterable[tuple[Entry, Stem, int]]) -> None:
        for entry, stem, cost in words:
            # The corpus knows a word's classical type better than our guess from the modern one.
            known = [
                x
                for x in self._homonyms(entry).values()
                if x.is_old and x.entry.ctype.startswith("文語")
            ]
            for lexeme in (
                known if known and entry.ctype.startswith("文語") else self._matching(entry)
            ):
                if lexeme.entry.ctype[:4] != entry.ctype[:4]:
                    continue
                lexeme.modern_cost = min(cost, lexeme.modern_cost or cost)
                if HAS_KANJI.search(stem.orth) or entry.pos.startswith("補助記号"):
                    is_lemma = entry.lemma.startswith(stem.orth)
                    is_free = (
                        self._is_late and entry.ctype.startswith("文語") and len(stem.orth) == 1
                    )
                    if (
                        is_lemma
                        or is_free
                        or lexeme.is_old
                        or self._raw[stem.orth]
                        or "固有" in entry.pos
                    ):
                        for orth in self._raw.likeliest(historical_spellings(stem.orth)):
                            lexeme.add(stem._replace(orth=orth), "lemma" if is_lemma else "modern")

    def items(self) -> Iterator[Item]:
        """Generate the spellings and forms of every lexeme."""
        lexemes = [x for homonyms in self._lexemes.values() for x in homonyms.values()]
        speller = Speller(lexemes, self._raw, self._is_late)
        for lexeme in lexemes:
            speller.add_spellings(lexeme)
            endings = self._endings[lexeme.entry.ctype]
            yield from items_of(lexeme, tuple(form for form, n in endings.items() if n > 2))
