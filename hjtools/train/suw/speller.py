"""Giving a lexeme the spellings that no source lists."""

import re
from collections import defaultdict
from collections.abc import Iterable

from hjtools.grammar.conjugation import (
    Stem,
    lemma_ending,
    stem_of,
)
from hjtools.grammar.kana import HAS_KANJI, KANJI, hiragana, katakana, modernise, voice
from hjtools.train.suw.lexeme import Lexeme
from hjtools.train.suw.spelling import Attestations, historical_spellings

_OKURIGANA = re.compile(f"(?<=[{KANJI}])[ぁ-ん]")


class Speller:
    def __init__(self, lexemes: Iterable[Lexeme], raw: Attestations, is_late: bool) -> None:
        self._raw, self._is_late = raw, is_late
        self._kana_of: dict[str, set[str]] = defaultdict(set)
        for lexeme in lexemes:
            if len(lexeme.entry.lemma) == 1 and lexeme.entry.goshu == "和":
                kana = hiragana(lexeme.entry.reading)
                self._kana_of[lexeme.entry.lemma] |= {kana, voice(kana[:1]) + kana[1:]}
                self._kana_of[lexeme.entry.lemma].add(modernise(kana[:1]) + kana[1:])

    def _add_lemma_spelling(self, lexeme: Lexeme, ending: str) -> None:
        entry = lexeme.entry
        stem = stem_of(entry.lemma, entry.reading, ending)
        if stem and HAS_KANJI.search(stem.orth) and not entry.pos.startswith("助"):
            if not entry.ctype and lexeme.stems:
                stem = stem._replace(pron=next(iter(lexeme.stems)).pron)
            for orth in self._raw.likeliest(historical_spellings(stem.orth)):
                lexeme.add(stem._replace(orth=orth), "lemma")

    def _add_kana_spellings(self, lexeme: Lexeme, reading: str) -> None:
        entry = lexeme.entry
        pron = (
            katakana(reading) if entry.ctype or not lexeme.stems else next(iter(lexeme.stems)).pron
        )
        spellings = historical_spellings(reading)
        tail = lexeme.endings.get("連用形-一般", "")
        if entry.pos.startswith("助"):
            return
        if lexeme.is_old:
            found = [
                s[: len(s) - len(tail)]
                for s in self._raw.likeliest([s + tail for s in spellings], 3)
            ]
            for rank, orth in enumerate(dict.fromkeys([*found, spellings[0]])):
                lexeme.add(Stem(orth, pron), "kana variant" if rank else "kana")
        elif entry.goshu in ("和", "混") or ("地名" in entry.pos and len(reading) > 2):
            best = self._raw.likeliest([s + tail for s in spellings], 1)[0]
            is_common = lexeme.other_count or (len(best) < 5 and entry.goshu == "和")
            if len(best) > 1 and (self._raw[best] or is_common):
                lexeme.add(Stem(best[: len(best) - len(tail)], pron), "kana")

    def _add_shortened_spellings(self, lexeme: Lexeme) -> None:
        """Manuscripts drop okurigana (思 for 思ひ), and editions differ over ん and む."""
        for stem in list(lexeme.stems):
            short = _OKURIGANA.sub("", stem.orth, count=1)
            is_plausible = lexeme.is_old or self._raw[short] or self._is_late
            if (
                short != stem.orth
                and is_plausible
                and (HAS_KANJI.match(short[-1]) or lexeme.entry.ctype)
            ):
                lexeme.add(stem._replace(orth=short), "short")
            is_old_verb = lexeme.entry.pos.startswith("動詞") and lexeme.is_old
            if is_old_verb and HAS_KANJI.fullmatch(stem.orth) and self._raw[stem.orth] > 20:
                lexeme.add(stem._replace(hides_kana=True), "bare")
            if "む" in stem.orth[1:] and lexeme.is_old:
                lexeme.add(
                    stem._replace(orth=stem.orth[0] + stem.orth[1:].replace("む", "ん")), "n"
                )

    def _add_mixed_spellings(self, lexeme: Lexeme) -> None:
        """Half of a compound in kana, where raw text has it so: 若な, み山, 山ざくら."""
        reading = hiragana(lexeme.entry.reading)
        for stem in [s for s in lexeme.stems if len(s.orth) == 2 and not lexeme.entry.ctype]:
            first, second = stem.orth[0], stem.orth[1]
            for cut in range(1, len(reading)):
                if reading[:cut] in self._kana_of[first] and reading[cut:] in self._kana_of[second]:
                    for mixed in (first + reading[cut:], reading[:cut] + second):
                        orth = self._raw.likeliest(historical_spellings(mixed), 1)[0]
                        if self._raw[orth] > 1 or lexeme.is_old:
                            lexeme.add(stem._replace(orth=orth), "mixed")

    def add_spellings(self, lexeme: Lexeme) -> None:
        entry = lexeme.entry
        ending = lemma_ending(entry.ctype, entry.reading) if lexeme.endings else ""
        if entry.reading and (ending or not entry.ctype):
            if lexeme.is_old or lexeme.other_count:
                self._add_lemma_spelling(lexeme, ending)
            reading = hiragana(entry.reading)
            self._add_kana_spellings(lexeme, reading[: len(reading) - len(ending)])
            self._add_mixed_spellings(lexeme)
        self._add_shortened_spellings(lexeme)
