"""A user's word list as a MeCab user dictionary for one system dictionary."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from hjtools.analysers.suw import mecab
from hjtools.analysers.suw.cache import scratch_folder
from hjtools.analysers.suw.tagger import Tagger
from hjtools.core.errors import DataError
from hjtools.grammar import lookup
from hjtools.grammar.conjugation import TERMINAL, conjugate, paradigm, stem_of
from hjtools.grammar.entry import Entry
from hjtools.grammar.kana import HAS_KANJI
from hjtools.io.formats import wordlist

# A user's word must beat its own analysis as several words, but a short one must not cut others.
_BONUS_PER_CHARACTER = 3000


def _forms(entry: Entry) -> list[Entry]:
    ending = dict(paradigm(entry.ctype, entry.reading)).get(TERMINAL)
    if entry.cform or ending is None or not (stem := stem_of(entry.orth, entry.pron, ending)):
        return [entry]
    return conjugate(entry, stem)


def read_words(paths: Sequence[Path]) -> list[Entry]:
    return [form for path in paths for entry, _ in wordlist.read(path) for form in _forms(entry)]


def _kinds(entry: Entry) -> list[tuple[str, ...]]:
    """Classes of words that behave like the entry, from the narrowest to the widest."""
    return [
        (entry.pos, entry.ctype, entry.cform),
        (entry.pos, entry.cform),
        (entry.pos,),
        (entry.pos[:2],),
    ]


def _rows(words: Sequence[Entry], tagger: Tagger) -> Iterator[list[object]]:
    """Each word takes the context ids and the cost of an ordinary word of its kind."""
    like: dict[tuple[str, ...], list[mecab.Token]] = defaultdict(list)
    tops = tuple({word.pos.partition("-")[0] + "," for word in words})
    by_class: dict[str, list[mecab.Token]] = defaultdict(list)
    for token in mecab.tokens(tagger.dictionary.folder / "sys.dic", tops):
        by_class[",".join(token.features.split(",", 6)[:6])].append(token)
    for features, found in by_class.items():
        for kind in _kinds(tagger.layout.entry("", features)):
            like[kind] += found
    typical = {}
    for word in words:
        kind = next((kind for kind in _kinds(word) if kind in like), ())
        if not kind:
            raise DataError(f"{tagger.dictionary.name} has no {word.pos} to model {word.orth} on")
        if kind not in typical:
            ids = Counter(token[:2] for token in like[kind]).most_common(1)[0][0]
            typical[kind] = ids, sorted(token.cost for token in like[kind])[len(like[kind]) // 20]
        ids, cost = typical[kind]
        orth = tagger.spelling(lookup.characters(word.orth)[0])
        weight = len(orth) + len(HAS_KANJI.findall(orth)) - 1
        yield [
            orth,
            *ids,
            max(cost - _BONUS_PER_CHARACTER * weight, -20000),
            *tagger.layout.fields(word),
        ]


def compile_words(words: Sequence[Entry], tagger: Tagger) -> Path:
    work = scratch_folder()
    mecab.write_csv(work / "words.csv", _rows(words, tagger))
    mecab.compile_dictionary(
        "-d", tagger.dictionary.folder, "-u", work / "user.dic", work / "words.csv"
    )
    return work / "user.dic"
