"""Adapting a trained dictionary to a few corrected pages.

The same CRF goes on from the dictionary's costs. Its weights are changes to them, so its penalty
keeps what the pages say nothing of.
"""

import random
import shutil
import tempfile
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np

from hjtools.analysers.suw import costs, mecab
from hjtools.analysers.suw.candidates import CandidateLister
from hjtools.analysers.suw.dictionary import Dictionary, added_words, find_dictionary
from hjtools.analysers.suw.lattice import Floats, Ints
from hjtools.analysers.suw.pinning import Pinner, agrees
from hjtools.analysers.suw.tagger import Tagger
from hjtools.analysers.suw.userdict import all_forms, compile_words
from hjtools.core.buffering import always_ready, buffered
from hjtools.core.errors import DataError, UsageError
from hjtools.core.periods import PERIODS
from hjtools.core.sentence import Sentence
from hjtools.grammar.entry import Entry
from hjtools.grammar.layout import UNIDIC_17
from hjtools.grammar.lookup import lacks_voicing
from hjtools.grammar.pos import UNIDIC_POS
from hjtools.io.formats import pins
from hjtools.train.suw.contexts import Side, number, side_by_side
from hjtools.train.suw.crf import Batch, Costs, Crf, Rates
from hjtools.train.suw.dictionary import looked_up
from hjtools.train.suw.export import COST_OF_NAT, write_archive
from hjtools.train.suw.trie import Matches

_BATCH_WORDS = 100
_LONGEST = 200  # words; a longer sentence is learned in parts
_RATES = Rates(word=0.6, word_decay=0.15, connection=0.03, connection_decay=2.0)
_DOMAINS = [0]


class _Page(NamedTuple):
    """A sentence as it is looked up."""

    words: list[Entry]
    is_manuscript: bool

    @property
    def text(self) -> str:
        return "".join(word.orth for word in self.words)


class _Candidate(NamedTuple):
    orth: str
    features: str
    left: int
    right: int
    cost: int


def _pages(corpus: Iterable[Sentence]) -> list[_Page]:
    pages = []
    for sentence in corpus:
        words = [
            pin.fallback._replace(orth=pin.given.orth) for pin in pins.of_sentence(sentence).pins
        ]
        words = looked_up([word._replace(lemma=word.lemma or word.orth) for word in words])
        is_manuscript = lacks_voicing("".join(word.orth for word in words))
        # Nothing is learned from a word with no POS, or with a corpus's own, such as 解釈不明.
        runs = groupby(words, lambda word: word.pos in UNIDIC_POS)
        for run in [list(run) for is_tagged, run in runs if is_tagged]:
            for at in range(0, len(run), _LONGEST):
                pages.append(_Page(run[at : at + _LONGEST], is_manuscript))
    return pages


def _missing(pages: Sequence[_Page], tagger: Tagger) -> list[Entry]:
    matches = Pinner(tagger).matches
    words = dict.fromkeys((word, page.is_manuscript) for page in pages for word in page.words)
    return [word for word, unvoiced in words if not matches(word.orth, word, unvoiced)]


def _shared_features(entry: Entry) -> list[Hashable]:
    """What carries over to a word's other forms and spellings, and to its like."""
    return [(entry.lemma, entry.reading, entry.pos), (entry.pos, entry.ctype, entry.cform)]


class _Features:
    """Of the candidates of the pages. The first candidate is the edge of a sentence."""

    lexical_columns = 0

    def __init__(self, candidates: Sequence[_Candidate]) -> None:
        self.numbers: dict[Hashable, int] = {}
        self._table = np.array(
            [
                [self.numbers.setdefault(key, len(self.numbers)) for key in self._keys(candidate)]
                for candidate in candidates
            ]
        )
        self.size = len(self.numbers)

    @staticmethod
    def _keys(candidate: _Candidate) -> list[Hashable]:
        return [candidate, *_shared_features(UNIDIC_17.entry("", candidate.features))]

    def __call__(self, entries: Ints, domains: Sequence[int], fold: int = -1) -> Ints:
        features: Ints = self._table[entries]
        return features


def _batch(
    pages: Sequence[_Page], lister: CandidateLister, numbers: dict[_Candidate, int]
) -> Batch:
    """`numbers` grows by the candidates that are new to it."""
    lattice, begin, end, features = lister((page.text, page.is_manuscript) for page in pages)
    texts = [page.text.encode() for page in pages]
    items = []
    by_extent: dict[tuple[int, int, int], list[_Candidate]] = {}
    columns = (lattice.sentence, begin, end, lattice.left, lattice.right, lattice.score)
    for fields, at, a, b, left, right, cost in zip(
        features, *(c.tolist() for c in columns), strict=True
    ):
        candidate = _Candidate(texts[at][a:b].decode(), fields, left, right, int(cost))
        items.append(numbers.setdefault(candidate, len(numbers)))
        by_extent.setdefault((at, a, b), []).append(candidate)
    gold = [0]
    for at, page in enumerate(pages):
        start = 0
        for word in page.words:
            extent = at, start, start + len(word.orth.encode())
            right_ones = (
                c for c in by_extent[extent] if agrees(UNIDIC_17.entry("", c.features), word)
            )
            gold.append(numbers[min(right_ones, key=lambda candidate: candidate.cost)])
            start = extent[2]
        gold.append(0)
    matches = Matches(lattice.sentence, lattice.begin, lattice.end, np.array(items))
    return Batch(matches, np.array(gold), _DOMAINS, 0)


def _side(name: str, candidates: Sequence[_Candidate], folder: Path, size: int) -> Side:
    """A context is itself, and also the main POS and form of its words."""
    tokens = costs.tokens(folder / "sys.dic")
    contexts, first = np.unique(tokens[name], return_index=True)
    found = mecab.features_at(folder / "sys.dic", tokens["features"][first].tolist())
    entries = dict(zip(contexts.tolist(), (UNIDIC_17.entry("", f) for f in found), strict=True))
    kinds = number(
        (entries[c].pos[:2], entries[c].cform[:2] if name == "right" else "") if c in entries else c
        for c in range(size)
    )
    features = side_by_side([np.arange(size), kinds], [size, int(kinds.max()) + 1])
    return Side(np.array([getattr(candidate, name) for candidate in candidates]), features)


def _lowered(table: np.ndarray, nats: Floats) -> Ints:
    lowered: Ints = np.round(table - nats * COST_OF_NAT).clip(-32000, 32000).astype(np.int64)
    return lowered


def _change_words(path: Path, weights: dict[Hashable, float]) -> None:
    tokens = costs.tokens(path, "r+")
    offsets, of_token = np.unique(tokens["features"], return_inverse=True)
    features = list(mecab.features_at(path, offsets.tolist()))
    shared = [
        sum(weights.get(key, 0.0) for key in _shared_features(UNIDIC_17.entry("", fields)))
        for fields in features
    ]
    nats = np.array(shared, np.float32)[of_token]
    spellings = {key.orth for key in weights if isinstance(key, _Candidate)}
    for orth, found in mecab.look_up(path, spellings):
        for i in found:
            left, right, _, cost, *_ = tokens[i].tolist()
            nats[i] += weights.get(_Candidate(orth, features[of_token[i]], left, right, cost), 0.0)
    tokens["cost"] = _lowered(tokens["cost"], nats)
    tokens.flush()


def _train(
    dictionary: Dictionary, pages: list[_Page], epochs: int, seed: int, log: Callable[[str], None]
) -> None:
    """Change the costs in the dictionary's folder."""
    work, lister = dictionary.folder, CandidateLister(Tagger(dictionary))
    numbers = {_Candidate("", "", 0, 0, 0): 0}
    rng = random.Random(seed)
    rng.shuffle(pages)
    groups = buffered(pages, lambda page: len(page.words), _BATCH_WORDS, always_ready)
    batches = [_batch(group, lister, numbers) for group in groups if group]

    candidates, matrix = list(numbers), costs.matrix(work, "r+")
    features = _Features(candidates)
    right = _side("right", candidates, work, matrix.shape[0])
    left = _side("left", candidates, work, matrix.shape[1])
    word_costs = np.array([candidate.cost for candidate in candidates])
    start = Costs(*((table / -COST_OF_NAT).astype(np.float32) for table in (word_costs, matrix)))
    crf = Crf(features, left, right, len(_DOMAINS), seed, _RATES, start)
    for epoch in range(epochs):
        rng.shuffle(batches)
        loss = sum(map(crf.train, batches))
        for weights in crf.weights:
            weights.shrink(1)
        log(f"epoch {epoch + 1}: loss {loss / sum(len(page.words) for page in pages):.4f} a word")

    values = crf.weights[0].values[0].tolist()
    changes = {key: value for key, value in zip(features.numbers, values, strict=True) if value}
    for path in work.glob("*.dic"):
        _change_words(path, changes)
    rights, lefts = map(np.arange, matrix.shape)
    matrix[:] = _lowered(matrix, crf.matrix(rights, lefts, _DOMAINS))


def adapt_dictionary(
    init: str,
    corpus: Iterable[Sentence],
    folder: Path,
    *,
    words: Iterable[Entry] = (),
    epochs: int = 6,
    seed: int = 0,
    log: Callable[[str], None] = lambda message: None,
) -> dict[str, object]:
    """Write the dictionary `init`, adapted, into `folder`. Return what its manifest should say."""
    dictionary = find_dictionary(init)
    if not dictionary.is_ours:
        raise UsageError(
            f"--init adapts an old period's dictionary or one from hj-train, not {init}:"
            " give the corrected text to hj-suw --corrections"
        )
    pages, tagger = _pages(corpus), Tagger(dictionary)
    if not pages:
        raise DataError("there are no words with UniDic's parts of speech to learn from")
    missing = _missing(pages, tagger)
    new = list(dict.fromkeys(form for word in [*missing, *words] for form in all_forms(word)))
    log(f"{len(missing):,} new words, {len(pages):,} sentences")
    with tempfile.TemporaryDirectory() as name:
        work = Path(shutil.copytree(dictionary.folder, Path(name, "dictionary")))
        if new:
            compiled = compile_words([], tagger, new)
            shutil.copy(compiled, work / f"added-{len(added_words(work)) + 1}.dic")
        _train(dictionary._replace(folder=work), pages, epochs, seed, log)
        write_archive(work, folder, is_hurried=True)
    periods = [dictionary.name] if dictionary.name in PERIODS else []
    return {"init": Path(init).name, "new_words": len(missing), "periods": periods}
