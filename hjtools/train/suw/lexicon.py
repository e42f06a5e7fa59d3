"""The lexicon: every lexeme that we know of, in every form and likely spelling."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping

from hjtools.grammar.conjugation import TERMINAL, Stem, lemma_ending, stem_of
from hjtools.grammar.entry import Entry
from hjtools.grammar.kana import HAS_KANJI, katakana
from hjtools.train.suw.attestations import Attestations
from hjtools.train.suw.compounds import coined_verbs, compound_verbs, name
from hjtools.train.suw.endings import Ending, endings
from hjtools.train.suw.lexeme import Item, Lexeme, Spelling, items_of, regular_forms
from hjtools.train.suw.modern import ModernWord, classical_type
from hjtools.train.suw.speller import Speller
from hjtools.train.suw.spelling import historical_spellings


def _main_pos(pos: str) -> str:
    """The levels of a POS that tell lexemes apart. Sources disagree on the finer ones."""
    if pos.startswith(("助", "名詞-固有名詞", "名詞-数詞", "補助記号")) or "語幹" in pos:
        return pos
    return "-".join(pos.split("-")[:2]) if pos.startswith("接尾辞") else pos.partition("-")[0]


def _stem(entry: Entry) -> Stem | None:
    """The entry without its ending, if it has one of its type's."""
    if not entry.ctype:
        return Stem(entry.orth, entry.pron or entry.reading)
    if not regular_forms(entry) or "音便" in entry.cform:
        return None
    pron = entry.reading.removesuffix(katakana(lemma_ending(entry.ctype, entry.reading)))
    stems = [
        stem
        for ending in endings(entry.ctype, entry.reading)
        if ending.cform == (entry.cform or TERMINAL)
        and (stem := stem_of(entry.orth, entry.pron, ending.kana))
    ]
    stem = min(stems, key=lambda stem: stem.hides_kana, default=None)
    return stem._replace(pron=pron) if stem and not entry.pron else stem


def _with_pron(entry: Entry) -> Entry:
    """Where a source gives no pronunciation, the kana or the lemma's reading stands in."""
    if entry.pron or not entry.ctype or HAS_KANJI.search(entry.orth):
        return entry
    return entry._replace(pron=katakana(entry.orth))


class Lexicon:
    """Sources are added in the order of these methods, the corpus's words last.

    The CRF can then tell which spellings it would have had without the corpus, and learn how far
    to trust their like in other works.
    """

    def __init__(self, corpus: Counter[Entry], raw: Attestations) -> None:
        self._raw = raw
        self._lexemes: dict[tuple[str, str, str], Lexeme] = {}
        self._speller = Speller([], raw)
        for entry, _ in corpus.most_common():
            self._lexeme(entry).kinds.setdefault((entry.pos, entry.ctype), entry)

    def _lexeme(self, entry: Entry) -> Lexeme:
        key = (entry.reading, entry.lemma, _main_pos(entry.pos))
        if key not in self._lexemes:
            self._lexemes[key] = Lexeme(entry)
        return self._lexemes[key]

    def _add_kind(self, entry: Entry) -> Entry:
        """The entry, with the finer POS of the source that gave its type first."""
        kinds = self._lexeme(entry).kinds
        pos = next((pos for pos, ctype in kinds if ctype == entry.ctype), entry.pos)
        kinds.setdefault((pos, entry.ctype), entry)
        return entry._replace(pos=pos)

    def _add_modern_stem(self, lexeme: Lexeme, word: ModernWord, stem: Stem) -> None:
        is_lemma = word.entry.lemma.startswith(stem.orth)
        is_sure = is_lemma or "固有名詞" in word.entry.pos or not word.entry.reading
        for orth in self._speller.in_either_kana(lexeme, stem.orth, is_sure):
            spelling = lexeme.add(stem._replace(orth=orth), "lemma" if is_lemma else "modern")
            spelling.modern_cost = spelling.modern_cost or word.cost

    def add_modern(self, words: Iterable[ModernWord], has_modern_types: bool) -> None:
        """`words` come cheapest first. Those that conjugate get a classical type too."""
        regular = []
        for word in words:
            entry, lexeme = word.entry, self._lexeme(word.entry)
            lexeme.modern_cost = lexeme.modern_cost or word.cost
            if entry.ctype and (not regular_forms(entry) or entry.cform != TERMINAL):
                for orth in self._raw.likeliest([*historical_spellings(entry.orth), entry.orth]):
                    lexeme.forms.setdefault(entry._replace(orth=orth), "modern")
            elif stem := _stem(entry):
                if has_modern_types or not entry.ctype or entry.ctype.startswith("文語"):
                    self._add_kind(entry)
                regular.append((lexeme, word, stem))
        for lexeme, word, stem in regular:
            entry = word.entry
            is_derived = entry.form_base != entry.reading  # potential or colloquial
            has_classical = any(ctype.startswith("文語") for _, ctype in lexeme.kinds)
            if not (is_derived or has_classical) and (ctype := classical_type(entry)):
                self._add_kind(entry._replace(ctype=ctype))
            self._add_modern_stem(lexeme, word, stem)

    def _attest(self, entry: Entry, origin: str) -> Spelling | None:
        lexeme, stem = self._lexeme(entry), _stem(entry)
        if entry.cform or not entry.ctype:
            lexeme.forms.setdefault(_with_pron(entry), origin)
        if entry.pos == "助動詞" and "む" in entry.orth:
            lexeme.forms.setdefault(entry._replace(orth=entry.orth.replace("む", "ん")), "n")
        if stem is None:
            return None
        is_bare = stem.hides_kana and not entry.lemma.endswith(stem.orth + "る")
        return lexeme.add(stem, "bare" if is_bare else origin)

    def add_list(self, entries: Mapping[Entry, int]) -> None:
        for entry, count in entries.items():
            self._lexeme(entry).listed += count
            if spelling := self._attest(self._add_kind(entry), "listed"):
                spelling.listed += count

    def _add_compound_verbs(self) -> None:
        changed = []
        for kinds, stem in coined_verbs(list(self._lexemes.values()), self._raw):
            lexeme = self._lexeme(kinds[0])
            changed.append(lexeme)
            is_new = lexeme.modern_cost is None and not lexeme.listed
            for kind in kinds:
                self._add_kind(kind)
            lexeme.add(stem, "coined" if is_new else "mixed")
        for lexeme in dict.fromkeys(changed):
            self._speller.add_bare_spellings(lexeme)

    def add_generated(self, with_compound_verbs: bool) -> None:
        self._speller = Speller(self._lexemes.values(), self._raw)
        for lexeme in self._lexemes.values():
            if lexeme.spellings:
                self._speller.add_spellings(lexeme)
        if with_compound_verbs:
            self._add_compound_verbs()

    def forms_of(self, entries: Iterable[Entry]) -> Iterator[Entry]:
        """All forms so far of the lexemes that these entries belong to."""
        for lexeme in dict.fromkeys(map(self._lexeme, entries)):
            yield from (item.entry for item in items_of(lexeme, {}, self._raw))

    def add_corpus(self, entries: Counter[Entry]) -> None:
        for entry, count in entries.most_common():
            self._lexeme(entry).count += count
            self._attest(entry, "given")
        for lexeme in dict.fromkeys(map(self._lexeme, entries)):
            self._speller.add_spellings(lexeme)

    def _seen_endings(self) -> dict[str, list[Ending]]:
        """The endings that several words of the corpus have and our tables lack: 下され+い."""
        words: dict[tuple[str, str, str], set[str]] = defaultdict(set)
        for lexeme in self._lexemes.values():
            for entry in filter(regular_forms, lexeme.forms):
                stem = stem_of(entry.lemma, "", lemma_ending(entry.ctype, entry.reading))
                if stem and not stem.hides_kana:
                    match = re.fullmatch(f"{re.escape(stem.orth)}([ぁ-ん]+)", entry.orth)
                    if match and not _stem(entry):
                        words[entry.ctype, entry.cform, match[1]].add(entry.lemma)
        seen = defaultdict(list)
        for (ctype, cform, kana), lemmas in words.items():
            if len(lemmas) > 2:
                seen[ctype].append(Ending(cform, kana, kana, "seen"))
        return seen

    def items(self) -> list[Item]:
        lexemes, seen_endings = self._lexemes.values(), self._seen_endings()
        compounds = compound_verbs([x.entry for x in lexemes if x.entry.pos.startswith("動詞")])
        for lexeme in lexemes:
            lexeme.is_compound_verb = name(lexeme.entry) in compounds
        return [item for lexeme in lexemes for item in items_of(lexeme, seen_endings, self._raw)]
