"""A word of the lexicon, and the dictionary entries that it gives."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from hjtools.grammar.conjugation import TERMINAL, Stem, paradigm
from hjtools.grammar.entry import Entry
from hjtools.grammar.lookup import standard_spelling
from hjtools.train.suw.attestations import Attestations
from hjtools.train.suw.endings import Ending, endings


@dataclass(eq=False)
class Spelling:
    stem: Stem
    origin: str
    """How we came by it."""
    needs_corpus: bool
    """Without the corpus, the lexicon would lack it."""
    modern_cost: int | None = None
    listed: int = 0
    """Its count in word lists, and in corpora that give vocabulary only."""


@dataclass(eq=False)
class Lexeme:
    """A lemma with its reading and main POS. Its classical and modern types share spellings."""

    entry: Entry
    kinds: dict[tuple[str, str], Entry] = field(default_factory=dict)
    """By POS and conjugation type."""
    spellings: dict[tuple[str, bool], Spelling] = field(default_factory=dict)
    forms: dict[Entry, str] = field(default_factory=dict)
    """Whole forms that a source gives, with their origin."""
    count: int = 0
    """In the corpus. It is 0 until the other sources have given what they can."""
    listed: int = 0
    modern_cost: int | None = None
    is_compound_verb: bool = False

    def add(self, stem: Stem, origin: str) -> Spelling:
        stem = stem._replace(orth=standard_spelling(stem.orth))
        new = Spelling(stem, origin, needs_corpus=self.count > 0)
        return self.spellings.setdefault((stem.orth, stem.hides_kana), new)

    @property
    def is_common(self) -> bool:
        return self.count > 0 or self.listed >= 3


class Item(NamedTuple):
    """A dictionary entry, with what the CRF's features need to know of it."""

    entry: Entry
    lexeme: Lexeme
    spelling: Spelling
    ending: str = ""
    """The origin of its ending."""


def regular_forms(entry: Entry) -> dict[str, str]:
    """Each form's ending; empty for a word whose forms must be listed."""
    is_auxiliary = entry.pos == "助動詞" and "助動詞" in entry.ctype
    return {} if is_auxiliary else dict(paradigm(entry.ctype, entry.reading))


def _is_likely(item: Item, raw: Attestations) -> bool:
    """Whether a generated form is worth its space. Most that no text has are never met."""
    spelling, lexeme = item.spelling, item.lexeme
    if spelling.stem.hides_kana and item.ending == "confused":
        return False
    if item.ending in ("regular", "other kana"):
        is_usual = spelling.origin in ("given", "listed", "lemma") or lexeme.count > 9
        if is_usual and lexeme.is_common:
            return True
        if spelling.origin == "lemma" and item.entry.cform == "連用形-一般":
            return True
    return raw[item.entry.orth] > 0


def _conjugated(lexeme: Lexeme, kind: Entry, seen: Sequence[Ending]) -> Iterator[Item]:
    terminal = regular_forms(kind)[TERMINAL]
    for spelling in lexeme.spellings.values():
        stem = spelling.stem
        pos, ctype, _, reading, lemma, _, goshu = kind[1:8]
        base = stem.spell(terminal)
        for ending in (*endings(ctype, reading), *seen):
            if orth := stem.spell(ending.kana):
                pron = stem.pronounce(ending.spoken)
                entry = Entry(orth, pos, ctype, ending.cform, reading, lemma, pron, goshu, base)
                yield Item(entry, lexeme, spelling, ending.origin)


def identity(entry: Entry) -> tuple[str, ...]:
    """What tells two entries apart. Sources disagree on the rest."""
    return entry.orth, entry.pos, entry.ctype, entry.cform, entry.reading, entry.lemma


def items_of(
    lexeme: Lexeme, seen_endings: Mapping[str, Sequence[Ending]], raw: Attestations
) -> list[Item]:
    """`seen_endings` are those that the corpus has for each type, and our tables lack."""
    generated: dict[tuple[str, ...], Item] = {}
    for kind in lexeme.kinds.values():
        if regular_forms(kind):
            for item in _conjugated(lexeme, kind, seen_endings.get(kind.ctype, ())):
                generated.setdefault(identity(item.entry), item)
        elif not kind.ctype:
            for spelling in lexeme.spellings.values():
                entry = kind._replace(orth=spelling.stem.orth, pron=spelling.stem.pron, cform="")
                generated.setdefault(identity(entry), Item(entry, lexeme, spelling))
    items = {
        key: item for key, item in generated.items() if not item.ending or _is_likely(item, raw)
    }
    for entry, origin in lexeme.forms.items():
        key = identity(entry)
        if key in generated or key in items:
            item = generated.get(key) or items[key]
        else:
            spelling = Spelling(Stem(entry.orth, entry.pron), origin, origin == "given")
            item = Item(entry, lexeme, spelling, "whole")
        if origin == "given" and entry.pron:
            item = item._replace(entry=item.entry._replace(pron=entry.pron))
        items[key] = item
    return list(items.values())
