"""The context that each entry shows to its neighbours, and the features of each context."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from hjtools.analysers.suw.lattice import BOUNDARY, Floats, Ints
from hjtools.grammar.entry import Entry
from hjtools.grammar.kana import HAS_KANJI

# The share of the corpus at which a word gets a context of its own. Each costs a row of the matrix.
_FUNCTION_WORD, _CONTENT_WORD, _ONE_FORM = 1.2e-5, 9e-5, 6e-5
_FEWEST = 5


def number(keys: Iterable[Hashable]) -> Ints:
    """Give equal keys the same number, counting from 0."""
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys])


def side_by_side(columns: Sequence[Ints], sizes: Sequence[int]) -> Ints:
    """[rows, columns], with the values of each column in a range of its own."""
    stacked: Ints = np.stack(columns, axis=1) + np.cumsum([0, *sizes[:-1]])
    return stacked


class Side(NamedTuple):
    context: Ints  # [entries]
    features: Ints  # [contexts, 5]: the main POS and form, the finer POS, ..., the word, ...


def _shape(entry: Entry, character: str) -> Hashable:
    """Compounds and affixes depend on the script, origin and length of their neighbours."""
    if not HAS_KANJI.match(character):
        return "kana"
    is_noun = entry.pos.startswith(("名詞-普通名詞", "接尾辞-名詞的-一般", "接頭辞"))
    return (len(entry.orth) == 1, entry.goshu == "漢") if is_noun else "kanji"


def _right(entry: Entry, word: str, form: str) -> tuple[Hashable, ...]:
    top = entry.pos[:2]
    if entry.ctype:
        kind: Hashable = entry.ctype.partition("-")[0]
        is_bare = bool(HAS_KANJI.match(entry.orth[-1:]))
        pos: Hashable = (top, entry.cform, is_bare and top == "動詞")
    else:
        kind, pos = (top, _shape(entry, entry.orth[-1:])), entry.pos
    if entry.ctype and not form:
        word = word if entry.pos == "助動詞" else ""
    return (top, entry.cform[:2]), pos, (kind, entry.cform), word, form


def _left(entry: Entry, word: str, form: str) -> tuple[Hashable, ...]:
    top = entry.pos[:2]
    kind = (top, _shape(entry, entry.orth[:1]), entry.ctype.startswith("文語"))
    return top, entry.pos, kind, word, form if entry.pos == "助動詞" else ""


def _side(
    describe: Callable[[Entry, str, str], tuple[Hashable, ...]],
    entries: Sequence[Entry],
    words: Sequence[str],
    forms: Sequence[str],
) -> Side:
    described = list(map(describe, entries, words, forms))
    columns = [number(column) for column in zip(*dict.fromkeys(described), strict=True)]
    return Side(number(described), side_by_side(columns, [int(c.max()) + 1 for c in columns]))


def _frequent(keys: Sequence[str], counts: Ints, shares: Iterable[float]) -> list[str]:
    """Each key, or an empty string where the corpus has less than its share of it."""
    totals: Counter[str] = Counter()
    for i in np.flatnonzero(counts).tolist():
        totals[keys[i]] += int(counts[i])
    size = int(counts.sum())
    return [
        key if totals[key] >= max(share * size, _FEWEST) else ""
        for key, share in zip(keys, shares, strict=True)
    ]


def sides(entries: Sequence[Entry], counts: Ints) -> tuple[Side, Side]:
    """The left side and the right side."""
    is_function = [entry.pos.startswith(("助", "補助")) for entry in entries]
    names = [f"{entry.lemma},{entry.reading},{entry.pos}" for entry in entries]
    names = [
        name + entry.ctype if entry.pos == "助動詞" else name
        for name, entry in zip(names, entries, strict=True)
    ]
    shares = (_FUNCTION_WORD if function else _CONTENT_WORD for function in is_function)
    words = _frequent(names, counts, shares)
    names = [
        word and entry.cform and word + entry.cform
        for word, entry in zip(words, entries, strict=True)
    ]
    shares = (_FUNCTION_WORD if function else _ONE_FORM for function in is_function)
    forms = _frequent(names, counts, shares)
    return _side(_left, entries, words, forms), _side(_right, entries, words, forms)


def unattested_penalty(sentences: Sequence[Sequence[int]], left: Side, right: Side) -> Floats:
    """[right features, left features]: how much rarer than chance each sequence is, in nats.

    A CRF pushes down only the wrong paths that compete in its corpus, so a particle before めり
    looks harmless to it until another work has よめり. Counts know better.
    """
    before = right.context[np.concatenate([[0, *sentence] for sentence in sentences])]
    after = left.context[np.concatenate([[*sentence, 0] for sentence in sentences])]
    rows, finer_pos, word = right.features[:, 0], left.features[:, 1], left.features[:, 3]

    def rarity(columns: Ints) -> Floats:
        counts = np.zeros((rows.max() + 1, left.features.max() + 1), np.float32)
        np.add.at(counts, (rows[before], columns[after]), 1)
        expected = np.outer(counts.sum(axis=1), counts.sum(axis=0)) / len(before)
        nats: Floats = np.log((expected + 0.5) / (counts + 0.5)) * np.where(counts > 2, 0.4, 1.0)
        return nats.clip(min=0)

    penalty = np.zeros((right.features.max() + 1, left.features.max() + 1), np.float32)
    by_pos, by_word = rarity(finer_pos), rarity(word)
    penalty[: len(by_pos)] = by_pos
    # A word adds what its POS does not account for. The edge of a sentence shows which is no word.
    is_word = word != word[BOUNDARY]
    excess = by_word[:, word[is_word]] - by_pos[:, finer_pos[is_word]]
    penalty[: len(by_pos), word[is_word]] = excess.clip(min=0)
    return penalty
