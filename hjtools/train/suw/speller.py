"""Giving a lexeme the spellings that no source lists."""

import re
from collections import defaultdict
from collections.abc import Iterable

from hjtools.grammar.conjugation import Stem, lemma_ending, stem_of
from hjtools.grammar.kana import HAS_KANJI, KANJI, hiragana, katakana, modernise, voice
from hjtools.train.suw.attestations import Attestations
from hjtools.train.suw.lexeme import Lexeme, regular_forms
from hjtools.train.suw.spelling import historical_spellings

_OKURIGANA = re.compile(f"(?<=[{KANJI}])[ぁ-ん]")
_TWO_KANJI = re.compile(f"[{KANJI}]{{2}}")
_TWO_SOUNDS = re.compile("(.[ゃゅょ]?[いうきくちつん]?)(.[ゃゅょ]?[いうきくちつん]?)")


def _tails(lexeme: Lexeme) -> list[str]:
    """What often follows the stem, for looking a spelling up in raw text."""
    forms = [regular_forms(kind) for kind in lexeme.kinds.values()]
    names = ("連用形-一般", "連体形-一般")
    return list(dict.fromkeys(form[name] for form in forms if form for name in names)) or [""]


def _lemma_ending(lexeme: Lexeme) -> str | None:
    """None for a word that conjugates in a way that we cannot generate."""
    if not lexeme.entry.ctype:
        return ""
    kinds = filter(regular_forms, lexeme.kinds.values())
    return next(filter(None, (lemma_ending(kind.ctype, kind.reading) for kind in kinds)), None)


class Speller:
    def __init__(self, lexemes: Iterable[Lexeme], raw: Attestations) -> None:
        self._raw = raw
        self._kana_of: dict[str, set[str]] = defaultdict(set)
        """The native readings of each kanji, as they sound in a compound."""
        for lexeme in lexemes:
            if len(lexeme.entry.lemma) == 1 and lexeme.entry.goshu == "和":
                kana = hiragana(lexeme.entry.reading)
                starts = (kana[:1], voice(kana[:1]), modernise(kana[:1]))
                self._kana_of[lexeme.entry.lemma] |= {start + kana[1:] for start in starts}

    def attested(self, lexeme: Lexeme, stems: Iterable[str], most: int) -> list[str]:
        """The stems that raw text has most often, with the lexeme's endings."""
        tails = _tails(lexeme)
        counts = {stem: sum(self._raw[stem + tail] for tail in tails) for stem in stems}
        return sorted(filter(counts.__getitem__, counts), key=lambda stem: -counts[stem])[:most]

    def in_either_kana(self, lexeme: Lexeme, stem: str, is_sure: bool) -> list[str]:
        """A stem in modern kana, as old texts have it. If `is_sure`, there is at least one."""
        old = historical_spellings(stem)
        found = self.attested(lexeme, [*old, stem], 3)
        return list(dict.fromkeys([*found, old[0]])) if is_sure else found

    def _add_lemma_spelling(self, lexeme: Lexeme, ending: str, pron: str) -> None:
        stem = stem_of(lexeme.entry.lemma, "", ending)
        if stem and HAS_KANJI.search(stem.orth) and not lexeme.entry.pos.startswith("助"):
            for orth in self.in_either_kana(lexeme, stem.orth, is_sure=True):
                lexeme.add(Stem(orth, pron, stem.hides_kana), "lemma")

    def _add_kana_spellings(self, lexeme: Lexeme, reading: str, pron: str) -> None:
        entry = lexeme.entry
        if entry.pos.startswith("助") or entry.goshu == "外":
            return
        # Short strings of kana occur by chance, and would fill every lattice.
        length = len(reading + _tails(lexeme)[0])
        is_native = entry.goshu in ("和", "混")
        if lexeme.is_common and "固有" not in entry.pos:
            is_wanted = is_native or length > 1 or lexeme.count > 20
        else:
            is_place = "地名" in entry.pos and lexeme.is_common
            is_wanted = length > (1 if is_native or is_place else 3) and "人名" not in entry.pos
        if not is_wanted:
            return
        spellings = self.in_either_kana(lexeme, reading, lexeme.is_common and is_native)
        for rank, orth in enumerate(spellings if lexeme.is_common else spellings[:1]):
            lexeme.add(Stem(orth, pron), "kana variant" if rank else "kana")

    def _add_shortened_spellings(self, lexeme: Lexeme) -> None:
        """Manuscripts drop okurigana (思 for 思ひ), and editions differ over ん and む."""
        for spelling in list(lexeme.spellings.values()):
            stem = spelling.stem
            shorter = {_OKURIGANA.sub("", stem.orth, count=count) for count in (1, 2)} - {stem.orth}
            for short in sorted(shorter):
                is_plausible = lexeme.is_common or self.attested(lexeme, [short], 1)
                if is_plausible and (HAS_KANJI.match(short[-1]) or lexeme.entry.ctype):
                    lexeme.add(stem._replace(orth=short), "short")
            if "む" in stem.orth[1:] and lexeme.is_common:
                orth = stem.orth[0] + stem.orth[1:].replace("む", "ん")
                lexeme.add(stem._replace(orth=orth), "n")

    def add_bare_spellings(self, lexeme: Lexeme) -> None:
        """The kanji of a verb may stand for the first kana of its ending too: 申 for 申し."""
        for spelling in list(lexeme.spellings.values()):
            stem = spelling.stem
            if not HAS_KANJI.match(stem.orth[-1:]) or spelling.origin == "modern":
                continue
            is_likely = lexeme.count > 2 if len(stem.orth) == 1 else lexeme.is_common
            if is_likely or (len(stem.orth) > 1 and self._raw[stem.orth + "て"]):
                lexeme.add(stem._replace(hides_kana=True), "bare")

    def _cuts(self, lexeme: Lexeme, first: str, second: str) -> list[int]:
        """Where the reading of one kanji may end, and that of the other begin."""
        reading = hiragana(lexeme.entry.reading)
        if "固有" in lexeme.entry.pos and not lexeme.is_common:
            return []
        if lexeme.entry.goshu == "漢":
            match = _TWO_SOUNDS.fullmatch(reading)
            return [match.end(1)] if match and lexeme.is_common else []
        return [
            cut
            for cut in range(1, len(reading))
            if reading[:cut] in self._kana_of[first] and reading[cut:] in self._kana_of[second]
        ]

    def _add_mixed_spellings(self, lexeme: Lexeme) -> None:
        """Half of a compound in kana, where raw text has it so: 若な, み山, 女ばう."""
        reading = hiragana(lexeme.entry.reading)
        for stem in [
            s.stem for s in lexeme.spellings.values() if _TWO_KANJI.fullmatch(s.stem.orth)
        ]:
            first, second = stem.orth[0], stem.orth[1]
            for cut in self._cuts(lexeme, first, second):
                for mixed in (first + reading[cut:], reading[:cut] + second):
                    if len(mixed) < 3 and lexeme.entry.goshu != "和":
                        continue  # such a pair occurs by chance
                    is_sure = lexeme.count > 0 and lexeme.entry.goshu == "和"
                    for orth in self.in_either_kana(lexeme, mixed, is_sure)[:1]:
                        lexeme.add(stem._replace(orth=orth), "mixed")

    def add_spellings(self, lexeme: Lexeme) -> None:
        entry, ending = lexeme.entry, _lemma_ending(lexeme)
        if entry.reading and ending is not None:
            reading = hiragana(entry.reading).removesuffix(ending)
            prons = (s.stem.pron for s in lexeme.spellings.values() if s.origin == "lemma")
            pron = next(prons, katakana(reading))
            if lexeme.is_common:
                self._add_lemma_spelling(lexeme, ending, pron)
            self._add_kana_spellings(lexeme, reading, pron)
            if not ending:
                self._add_mixed_spellings(lexeme)
        self._add_shortened_spellings(lexeme)
        if entry.pos.startswith("動詞"):
            self.add_bare_spellings(lexeme)
