"""A user's word list as a MeCab user dictionary for one system dictionary."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from hjtools.analysers.suw import mecab
from hjtools.analysers.suw.cache import scratch_folder
from hjtools.analysers.suw.tagger import Tagger
from hjtools.core.errors import DataError
from hjtools.grammar import lookup
from hjtools.grammar.conjugation import TERMINAL, conjugate, paradigm, stem_of
from hjtools.grammar.entry import Entry
from hjtools.grammar.kana import HAS_KANJI
from hjtools.io.formats import wordlist
from hjtools.io.source import Source


class _Standing(NamedTuple):
    """A word must beat its own analysis as several words, but a short one must not cut others."""

    rank: float
    """Among the costs of words of its kind, from 0 for the cheapest."""
    bonus_per_character: int


_LISTED, _TAUGHT = _Standing(0.05, 3000), _Standing(0.5, 1000)


def all_forms(entry: Entry) -> list[Entry]:
    """The word, and its other forms in the same spelling if it conjugates regularly."""
    ending = dict(paradigm(entry.ctype, entry.reading)).get(entry.cform or TERMINAL)
    if ending is None or not (stem := stem_of(entry.orth, entry.pron, ending)):
        return [entry]
    forms = conjugate(entry, stem)
    return [entry, *(f for f in forms if f.cform != entry.cform)] if entry.cform else forms


def read_words(source: Source) -> list[Entry]:
    """A row that names a conjugation form stands for that form alone."""
    entries = (entry for entry, _ in wordlist.parse(source))
    return [form for entry in entries for form in ([entry] if entry.cform else all_forms(entry))]


def _kinds(entry: Entry) -> list[tuple[str, ...]]:
    """Classes of words that behave like the entry, from the narrowest to the widest."""
    return [
        (entry.pos, entry.ctype, entry.cform),
        (entry.pos, entry.cform),
        (entry.pos,),
        (entry.pos[:2],),
    ]


def _rows(standings: dict[Entry, _Standing], tagger: Tagger) -> Iterator[list[object]]:
    """Each word takes the context ids and the cost of an ordinary word of its kind."""
    like: dict[tuple[str, ...], list[mecab.Token]] = defaultdict(list)
    tops = tuple({word.pos.partition("-")[0] + "," for word in standings})
    by_class: dict[str, list[mecab.Token]] = defaultdict(list)
    for token in mecab.tokens(tagger.dictionary.folder / "sys.dic", tops):
        by_class[",".join(token.features.split(",", 6)[:6])].append(token)
    for features, found in by_class.items():
        for kind in _kinds(tagger.layout.entry("", features)):
            like[kind] += found
    typical = {}
    for word, (rank, bonus) in standings.items():
        kind = next((kind for kind in _kinds(word) if kind in like), ())
        if not kind:
            raise DataError(f"{tagger.dictionary.name} has no {word.pos} to model {word.orth} on")
        if kind not in typical:
            ids = Counter(token[:2] for token in like[kind]).most_common(1)[0][0]
            typical[kind] = ids, sorted(token.cost for token in like[kind])
        ids, costs = typical[kind]
        orth = tagger.spelling(lookup.characters(word.orth)[0])
        weight = len(orth) + len(HAS_KANJI.findall(orth)) - 1
        yield [
            orth,
            *ids,
            max(costs[int(rank * len(costs))] - bonus * weight, -20000),
            *tagger.layout.fields(word),
        ]


def compile_words(words: Sequence[Entry], tagger: Tagger, taught: Sequence[Entry] = ()) -> Path:
    """`words` win wherever they can. Those `taught` by corrections compete like any others."""
    work = scratch_folder()
    standings = dict.fromkeys(taught, _TAUGHT) | dict.fromkeys(words, _LISTED)
    mecab.write_csv(work / "words.csv", _rows(standings, tagger))
    mecab.compile_dictionary(
        "-d", tagger.dictionary.folder, "-u", work / "user.dic", work / "words.csv"
    )
    return work / "user.dic"
