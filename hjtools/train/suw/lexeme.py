"""A word of the lexicon, and the dictionary entries that it gives."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from hjtools.grammar.conjugation import (
    Forms,
    Stem,
    conjugate,
    paradigm,
)
from hjtools.grammar.entry import Entry
from hjtools.grammar.lookup import standard_spelling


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


def items_of(lexeme: Lexeme, extra: Forms) -> Iterator[Item]:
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
