"""The lexicon: every lexeme that we know of, in every form and likely spelling."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from hjtools.grammar.conjugation import (
    TERMINAL,
    Forms,
    Stem,
    conjugate,
    lemma_ending,
    paradigm,
    stem_of,
)
from hjtools.grammar.entry import Entry
from hjtools.grammar.kana import HAS_KANJI, KANJI, hiragana, katakana, modernise, voice
from hjtools.suw.lookup import standard_spelling
from hjtools.train.suw.spelling import Attestations, historical_spellings

_OKURIGANA = re.compile(f"(?<=[{KANJI}])[ぁ-ん]")


@dataclass
class Lexeme:
    entry: Entry
    stems: dict[Stem, str] = field(default_factory=dict)
    """Each spelling, with how we came by it."""
    attested: dict[tuple[str, str], Entry] = field(default_factory=dict)
    """Forms that a corpus or list gives, by spelling and conjugation form."""
    is_old: bool = False
    """Some old text or word list has it; otherwise only the modern dictionary does."""
    modern_cost: int | None = None
    other_count: int = 0
    """Occurrences in corpora that give vocabulary only."""

    @property
    def endings(self) -> dict[str, str]:
        is_auxiliary = self.entry.pos == "助動詞" and "助動詞" in self.entry.ctype
        return {} if is_auxiliary else dict(paradigm(self.entry.ctype, self.entry.reading))

    def add(self, stem: Stem, origin: str) -> None:
        stem = stem._replace(orth=standard_spelling(stem.orth))
        if not any((s.orth, s.hides_kana) == (stem.orth, stem.hides_kana) for s in self.stems):
            self.stems[stem] = origin


class Item(NamedTuple):
    """A dictionary entry, with what the CRF's features need to know of it."""

    entry: Entry
    lexeme: Lexeme
    stem: str
    origin: str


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
                        for orth in self._likely(historical_spellings(stem.orth)):
                            lexeme.add(stem._replace(orth=orth), "lemma" if is_lemma else "modern")

    def _likely(self, spellings: list[str], most: int = 2) -> list[str]:
        """The spellings that raw text has most often, or else the first."""
        found = sorted(filter(self._raw.__getitem__, spellings), key=lambda s: -self._raw[s])
        return found[:most] or spellings[:1]

    def _add_lemma_spelling(self, lexeme: Lexeme, ending: str) -> None:
        entry = lexeme.entry
        stem = stem_of(entry.lemma, entry.reading, ending)
        if stem and HAS_KANJI.search(stem.orth) and not entry.pos.startswith("助"):
            if not entry.ctype and lexeme.stems:
                stem = stem._replace(pron=next(iter(lexeme.stems)).pron)
            for orth in self._likely(historical_spellings(stem.orth)):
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
                s[: len(s) - len(tail)] for s in self._likely([s + tail for s in spellings], 3)
            ]
            for rank, orth in enumerate(dict.fromkeys([*found, spellings[0]])):
                lexeme.add(Stem(orth, pron), "kana variant" if rank else "kana")
        elif entry.goshu in ("和", "混") or ("地名" in entry.pos and len(reading) > 2):
            best = self._likely([s + tail for s in spellings], 1)[0]
            is_common = lexeme.other_count or (len(best) < 5 and entry.goshu == "和")
            if len(best) > 1 and (self._raw[best] or is_common):
                lexeme.add(Stem(best[: len(best) - len(tail)], pron), "kana")

    def _add_shortened_spellings(self, lexeme: Lexeme) -> None:
        """Manuscripts leave out okurigana (思 for 思ひ), and editions differ over ん and む."""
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

    def _add_mixed_spellings(self, lexeme: Lexeme, kana_of: dict[str, set[str]]) -> None:
        """Half of a compound in kana, where raw text has it so: 若な, み山, 山ざくら."""
        reading = hiragana(lexeme.entry.reading)
        for stem in [s for s in lexeme.stems if len(s.orth) == 2 and not lexeme.entry.ctype]:
            first, second = stem.orth[0], stem.orth[1]
            for cut in range(1, len(reading)):
                if reading[:cut] in kana_of[first] and reading[cut:] in kana_of[second]:
                    for mixed in (first + reading[cut:], reading[:cut] + second):
                        orth = self._likely(historical_spellings(mixed), 1)[0]
                        if self._raw[orth] > 1 or lexeme.is_old:
                            lexeme.add(stem._replace(orth=orth), "mixed")

    def items(self) -> Iterator[Item]:
        """Generate the spellings and forms of every lexeme."""
        lexemes = [x for homonyms in self._lexemes.values() for x in homonyms.values()]
        kana_of: dict[str, set[str]] = defaultdict(set)
        for lexeme in lexemes:
            if len(lexeme.entry.lemma) == 1 and lexeme.entry.goshu == "和":
                kana = hiragana(lexeme.entry.reading)
                kana_of[lexeme.entry.lemma] |= {kana, voice(kana[:1]) + kana[1:]}
                kana_of[lexeme.entry.lemma].add(modernise(kana[:1]) + kana[1:])
        for lexeme in lexemes:
            entry = lexeme.entry
            ending = lemma_ending(entry.ctype, entry.reading) if lexeme.endings else ""
            if entry.reading and (ending or not entry.ctype):
                if lexeme.is_old or lexeme.other_count:
                    self._add_lemma_spelling(lexeme, ending)
                reading = hiragana(entry.reading)
                self._add_kana_spellings(lexeme, reading[: len(reading) - len(ending)])
                self._add_mixed_spellings(lexeme, kana_of)
            self._add_shortened_spellings(lexeme)
            yield from _items(
                lexeme, tuple(form for form, n in self._endings[entry.ctype].items() if n > 2)
            )


def _items(lexeme: Lexeme, extra: Forms) -> Iterator[Item]:
    items: dict[tuple[str, str], Item] = {}
    for stem, origin in lexeme.stems.items():
        for entry in conjugate(lexeme.entry, stem, extra):
            is_rare = ("音便" in entry.cform or entry.cform == "命令形") and entry.pos.startswith(
                "動詞"
            )
            if lexeme.is_old or not is_rare or entry.ctype.startswith("五段"):
                item = Item(entry._replace(form_base=""), lexeme, stem.spell("-"), origin)
                items.setdefault((entry.orth, entry.cform), item)
    for key, entry in lexeme.attested.items():
        item = items.get(key) or Item(entry, lexeme, entry.orth, "given")
        items[key] = item._replace(entry=item.entry._replace(pron=entry.pron or item.entry.pron))
        if entry.pos == "助動詞" and "む" in entry.orth:
            orth = entry.orth.replace("む", "ん")
            items.setdefault(
                (orth, entry.cform), Item(entry._replace(orth=orth), lexeme, orth, "n")
            )
    yield from items.values()
