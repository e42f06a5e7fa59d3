"""Compound verbs, like 思い出す: one short unit from Muromachi on, and two before it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np

from hjtools.grammar.conjugation import Stem
from hjtools.grammar.entry import Entry
from hjtools.grammar.kana import HAS_KANJI, ROWS, hiragana, katakana
from hjtools.train.suw.attestations import Attestations
from hjtools.train.suw.lexeme import Lexeme, regular_forms

Name = tuple[str, str]
_CONTINUATIVE = "連用形-一般"
# The known compounds that a verb must begin, or end, to be tried in new ones.
_AS_FIRST, _AS_SECOND = 2, 8
_SPELLINGS = 3  # of each part


def name(entry: Entry) -> Name:
    return entry.reading, entry.lemma


def _continuative(verb: Entry) -> Name:
    """The reading and the lemma, as they stand at the start of a compound's."""
    kana = ""
    if verb.ctype.startswith(("五段", "文語四段")):
        kana = next((row[1] for row in ROWS.values() if row[2] == hiragana(verb.reading[-1:])), "")
    return verb.reading[:-1] + katakana(kana), verb.lemma[:-1] + kana


def compound_verbs(verbs: Sequence[Entry]) -> dict[Name, tuple[Name, Name]]:
    """Those of the verbs that are two others, with these."""
    firsts = {(_continuative(verb)[0], verb.lemma[:1]): name(verb) for verb in reversed(verbs)}
    seconds = set(map(name, verbs))
    compounds = {}
    for reading, lemma in dict.fromkeys(map(name, verbs)):
        for i, j in product(range(1, len(reading) - 1), range(1, len(lemma))):
            first, second = firsts.get((reading[:i], lemma[0])), (reading[i:], lemma[j:])
            if first and second in seconds:
                compounds[reading, lemma] = first, second
    return compounds


def _kanji(lemma: str) -> str:
    return "".join(HAS_KANJI.findall(lemma))


def _commonest(verb: Lexeme, raw: Attestations) -> tuple[str, list[Stem]]:
    """The ending of the 連用形, and the stems that raw text has most often before it."""
    kinds = sorted(filter(regular_forms, verb.kinds.values()), key=lambda k: "文語" not in k.ctype)
    ending = regular_forms(kinds[0])[_CONTINUATIVE]
    stems = [
        spelling.stem
        for spelling in verb.spellings.values()
        if spelling.origin in ("lemma", "kana") or spelling.stem.orth == _kanji(verb.entry.lemma)
        if HAS_KANJI.search(spelling.stem.orth) or len(spelling.stem.spell(ending)) > 1
    ]
    return ending, sorted(stems, key=lambda stem: -raw[stem.spell(ending)])[:_SPELLINGS]


def coined_verbs(
    lexemes: Sequence[Lexeme], raw: Attestations
) -> Iterator[tuple[list[Entry], Stem]]:
    """The compounds of productive verbs that raw text has: the kinds of each, and a spelling."""
    verbs = {
        name(lexeme.entry): lexeme
        for lexeme in lexemes
        if lexeme.entry.pos.startswith("動詞") and any(map(regular_forms, lexeme.kinds.values()))
    }
    known = compound_verbs([verb.entry for verb in verbs.values()])
    by_parts = {parts: compound for compound, parts in known.items()}
    firsts, seconds = Counter(a for a, _ in by_parts), Counter(b for _, b in by_parts)
    others = {orth for x in lexemes if not x.entry.ctype for orth, _ in x.spellings}
    verb_of_head: dict[str, Lexeme] = {}
    tails = []
    for key, verb in sorted(verbs.items(), key=lambda pair: -firsts[pair[0]]):
        if firsts[key] >= _AS_FIRST:
            ending, stems = _commonest(verb, raw)
            spellings = [stem.spell(ending) for stem in stems]
            spellings += [stem.orth for stem in stems if HAS_KANJI.fullmatch(stem.orth)]
            for spelling in spellings:
                verb_of_head.setdefault(spelling, verb)
        if seconds[key] >= _AS_SECOND and HAS_KANJI.search(verb.entry.lemma):
            ending, stems = _commonest(verb, raw)
            tails += [(verb, stem, ending) for stem in stems]
    heads = [(verb, head) for head, verb in verb_of_head.items()]
    counts = raw.by_text([head + stem.spell(end) for _, head in heads for _, stem, end in tails])
    totals = np.sum(counts, axis=0)
    for at in np.flatnonzero(totals).tolist():
        (first, head), (second, stem, ending) = heads[at // len(tails)], tails[at % len(tails)]
        compound = by_parts.get((name(first.entry), name(second.entry)))
        if not compound:
            is_noun_like = head + stem.orth in others or head + stem.spell(ending) in others
            if totals[at] < 2 or is_noun_like or len(head + stem.spell(ending)) < 3:
                continue
            reading, lemma = _continuative(first.entry)
            compound = reading + second.entry.reading, lemma + second.entry.lemma
        kinds = [
            kind._replace(pos="動詞-一般", reading=compound[0], lemma=compound[1])
            for kind in filter(regular_forms, second.kinds.values())
        ]
        pron = _continuative(first.entry)[0] + stem.pron
        yield kinds, Stem(head + stem.orth, pron, stem.hides_kana)
