"""Restoring the voicing marks that a corpus leaves out, so that は is no spelling of ば."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from hjtools.grammar.entry import Entry
from hjtools.grammar.kana import devoice, hiragana

_HABITUAL = 5  # a spelling seen this often, and more often than the voiced one, is its own


def _key(entry: Entry) -> tuple[str, ...]:
    return devoice(entry.orth), entry.lemma, entry.reading, entry.cform[:2]


def _adds_marks(plain: Entry, voiced: str) -> bool:
    if plain.orth[1:] == voiced[1:] and plain.orth[0] == hiragana(plain.reading[:1]):
        return False  # the voiced one is the variant: どころ for ところ
    return voiced != plain.orth and all(
        kana in (other, devoice(other)) for kana, other in zip(plain.orth, voiced, strict=True)
    )


def voiced_entries(corpus: Counter[Entry], known: Iterable[Entry]) -> dict[Entry, Entry]:
    """For each entry of the corpus that lacks marks, the one that has them."""
    counts: dict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
    for entry in known:
        counts[_key(entry)][entry.orth] += 0
    for entry, count in corpus.items():
        counts[_key(entry)][entry.orth] += count
    voiced = {}
    for entry in corpus:
        spellings = counts[_key(entry)]
        for orth, count in spellings.most_common():
            if _adds_marks(entry, orth) and spellings[entry.orth] < max(count, _HABITUAL):
                voiced[entry] = entry._replace(orth=orth)
                break
    return voiced
