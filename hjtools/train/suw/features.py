"""What the CRF knows of each entry, and of the contexts that it gives its neighbours."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence

import numpy as np

from hjtools.grammar.entry import Entry
from hjtools.grammar.kana import KANJI
from hjtools.train.suw.lattice import Floats, Ints
from hjtools.train.suw.lexeme import Item
from hjtools.train.suw.spelling import Attestations

_COUNT_BINS = [1, 2, 3, 5, 9, 20, 50, 150, 500, 2000]
_BINS = len(_COUNT_BINS) + 1
_OWN_WEIGHT = 4  # a word seen this often gets a weight of its own
_OWN_CONTEXT = 120  # and one seen this often, a context of its own


def number(keys: Iterable[Hashable]) -> Ints:
    """Give equal keys the same number, counting from 0."""
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys])


def _stack(columns: Sequence[Ints], sizes: Sequence[int]) -> Ints:
    """Put feature columns side by side, each in a range of its own."""
    stacked: Ints = np.stack(columns, axis=1) + np.cumsum([0, *sizes[:-1]])
    return stacked


def _script(orth: str) -> str:
    return re.sub("[ぁ-ゖ]", "h", re.sub(f"[{KANJI}]", "K", orth))


class EntryFeatures:
    """Features of entries, with corpus counts taken from outside the fold being trained on.

    A word that only one fold has is thereby trained on as a word never seen, and the CRF learns
    how far to trust generated entries. That is what it meets in other works.
    """

    def __init__(self, items: Sequence[Item], raw: Attestations, counts: Ints) -> None:
        """`counts` is [folds, entries]."""
        entries = [item.entry for item in items]
        scripts = [_script(entry.orth) for entry in entries]
        kinds = [(s[:1], s[-1:], min(len(s), 5)) for s in scripts]
        tops = [entry.pos[:2] + ("固有" if "固有" in entry.pos else "") for entry in entries]
        lexeme = number(id(item.lexeme) for item in items)
        stem = number((id(item.lexeme), item.stem) for item in items)
        own = np.arange(len(items))
        total = counts.sum(axis=0)
        # [folds + 1, 3, entries]; the last has no fold left out.
        outside = [*(total - fold for fold in counts), total]
        self._bins = np.array(
            [
                [np.digitize(np.bincount(g, c)[g], _COUNT_BINS) for g in (lexeme, stem, own)]
                for c in outside
            ],
            dtype=np.int8,
        )
        frequent = [
            number(np.where(np.bincount(group, total)[group] >= _OWN_WEIGHT, group, -1))
            for group in (lexeme, stem, own)
        ]
        rows = list(zip(items, tops, kinds, scripts, strict=True))
        self._fixed = [
            *frequent,
            number((e.pos, e.ctype[:5], e.cform) for e in entries),
        ]
        # Crossed with whether the lexeme, and this spelling of it, were seen.
        self._by_seen = [
            number((item.entry.pos, script[:1]) for item, _, _, script in rows),
            number((top, kind) for _, top, kind, _ in rows),
            number((item.origin.replace("listed", "given"), top) for item, top, _, _ in rows),
            number((item.entry.goshu, script[:3]) for item, _, _, script in rows),
            number(((item.lexeme.modern_cost or -9999) // 1500, top) for item, top, _, _ in rows),
            number(
                (min(item.lexeme.other_count, 63).bit_length(), s[:1]) for item, _, _, s in rows
            ),
            number((raw[item.entry.orth].bit_length() // 2, kind) for item, _, kind, _ in rows),
            number((e.ctype[:5], e.cform) for e in entries),
        ]
        self._top, self._kind = number(tops), number(kinds)
        self._sizes = [
            *(int(column.max()) + 1 for column in self._fixed),
            *(3 * (int(column.max()) + 1) for column in self._by_seen),
            *(_BINS * (int(column.max()) + 1) for column in (self._top, self._kind)),
            *(_BINS**2, _BINS**2),
        ]
        self.size = sum(self._sizes)
        self.lexical = sum(self._sizes[: len(frequent)])
        """Features below this number belong to single words."""

    def __call__(self, entries: Ints, fold: int = -1) -> Ints:
        """[entries, features]"""
        lexeme, stem, own = self._bins[fold][:, entries].astype(np.int64)
        seen = np.sign(lexeme) + np.sign(stem)
        columns = [
            *(column[entries] for column in self._fixed),
            *(column[entries] * 3 + seen for column in self._by_seen),
            self._top[entries] * _BINS + lexeme,
            self._kind[entries] * _BINS + stem,
            lexeme * _BINS + stem,
            stem * _BINS + own,
        ]
        return _stack(columns, self._sizes)


def _right_context(entry: Entry, word: str) -> tuple[Hashable, ...]:
    kind = entry.ctype if "助動詞" in entry.ctype else entry.ctype[:5]
    top, form = entry.pos[:2], entry.cform.partition("-")[0]
    return (top, form), (entry.pos, entry.cform), (kind, entry.cform), word, (word, entry.cform)


def _left_context(entry: Entry, word: str) -> tuple[Hashable, ...]:
    cform = entry.cform if entry.pos == "助動詞" or (word and "助" not in entry.pos) else ""
    script = _script(entry.orth[:1]) == "K"
    return entry.pos[:2], entry.pos, (entry.pos, script and not word), word, (word, cform[:3])


def contexts(entries: Sequence[Entry], counts: Ints) -> list[tuple[Ints, Ints]]:
    """For the left and then the right side: each entry's context, and each context's features."""
    frequency: Counter[tuple[str, ...]] = Counter()
    for i in np.flatnonzero(counts).tolist():
        frequency[entries[i][1:3] + entries[i][4:6]] += int(counts[i])
    words = []
    for entry in entries:
        key = entry[1:3] + entry[4:6]
        enough = 10 if entry.pos.startswith(("助", "接")) else _OWN_CONTEXT
        words.append(",".join(key) if frequency[key] >= enough and entry.reading else "")
    sides = []
    for describe in (_left_context, _right_context):
        described = list(map(describe, entries, words))
        columns = [number(column) for column in zip(*dict.fromkeys(described), strict=True)]
        sides.append((number(described), _stack(columns, [int(c.max()) + 1 for c in columns])))
    return sides


def unattested_penalty(
    sentences: Sequence[Sequence[int]], left: tuple[Ints, Ints], right: tuple[Ints, Ints]
) -> Floats:
    """[right contexts, left contexts]: how much rarer than chance each sequence is, in nats.

    A CRF pushes down only the wrong paths that compete in its corpus, so a particle before めり
    looks harmless to it until another work has よめり. Counts know better.
    """
    before = right[0][np.concatenate([[0, *sentence] for sentence in sentences])]
    after = left[0][np.concatenate([[*sentence, 0] for sentence in sentences])]
    penalty = np.zeros((len(right[1]), len(left[1])), dtype=np.float32)
    # Column 0 of a right context is its POS and form; 1 and 3 of a left one, its POS and word.
    for column in (1, 3):
        rows, columns = right[1][:, 0], left[1][:, column]
        counts = np.zeros((rows.max() + 1, columns.max() + 1))
        np.add.at(counts, (rows[before], columns[after]), 1)
        expected = np.outer(counts.sum(axis=1), counts.sum(axis=0)) / len(before)
        rarity = np.log((expected + 0.5) / (counts + 0.5)) * np.where(counts > 2, 0.4, 1.0)
        penalty = np.maximum(penalty, rarity[np.ix_(rows, columns)])
    return penalty.astype(np.float32)
