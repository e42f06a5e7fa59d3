"""The tables on hj-reorder."""

import random
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from bench import sets
from hjtools import Reorderer, Sentence, SuwAnalyser, evaluate
from hjtools.analysers.reorder import COMMAS, DECODERS
from hjtools.analysers.reorder.decode import has_cycle
from hjtools.analysers.reorder.rewrite import rewrite
from hjtools.analysers.reorder.tree import is_head_final_tree
from hjtools.core.comments import AMBIGUOUS, PERMUTATION
from hjtools.core.layers import ROOT
from hjtools.core.token import running_text
from hjtools.nn import checkpoint
from hjtools.nn.runtime import Model
from hjtools.scoring.order import spelling_order
from hjtools.train.nn.shuffles import shuffled_places, under_one_head
from recipes import corpora

Rows = Iterator[list[str]]

_DRAWS = 20  # of which the first that changes the order is taken


class Gold(NamedTuple):
    """A sentence in parts, and the head of each."""

    parts: list[str]
    heads: list[int]

    def order_in(self, text: str) -> list[int] | None:
        """The order in which `text` has the parts; None if that breaks a part or the tree."""
        order = spelling_order(_bare(text), [_bare(part) for part in self.parts])
        if not order:
            return None
        heads = [ROOT if self.heads[b] == ROOT else order.index(self.heads[b]) for b in order]
        return order if is_head_final_tree(heads) else None


def _bare(text: str) -> str:
    return "".join(c for c in text if c not in COMMAS and not c.isspace())


def _agreement(system: Iterable[Sentence], gold: Sequence[Sentence]) -> list[str]:
    marked = (s.replace(comments=[f"# {PERMUTATION} = 1"]) for s in system)
    metrics = evaluate(marked, gold).metrics
    return [f"{100 * metrics[f'{unit}_agreement'].f1:.2f}" for unit in ("pair", "sentence")]


def _is_cyclic(sentence: Sentence, model: Model) -> bool:
    _, before = next(model.run([model.encode_bunsetsu(sentence.tokens, sentence.phrasing.spans)]))
    return has_cycle(before)


def _systems(inputs: list[Sentence]) -> dict[str, list[Sentence]]:
    rng, counts = random.Random(0), [len(sentence.bunsetsu) - 1 for sentence in inputs]
    return {
        "random": [
            rewrite(s, [*rng.sample(range(n), n), n], [ROOT] * (n + 1))
            for s, n in zip(inputs, counts, strict=True)
        ],
        "no reordering": inputs,
        **{
            f"`{name}`, `--min-gain 0`": list(Reorderer(decoder=name, min_gain=0)(inputs))
            for name in DECODERS[::-1]
        },
        "default": list(Reorderer()(inputs)),
    }


def reorder(split: str) -> Rows:
    inputs, gold = map(list, zip(*sets.shuffled(split), strict=True))
    bundled = Model(checkpoint.find("modern", "reorder"), "cpu", 1)
    cyclic = [i for i, sentence in enumerate(inputs) if _is_cyclic(sentence, bundled)]
    everything = list(range(len(gold)))
    parts = {"All": everything, "Acyclic": sorted({*everything} - {*cyclic}), "Cyclic": cyclic}
    units = ("pair", "sentence")
    yield ["System", *(f"{name} ({len(part)}): {u}" for name, part in parts.items() for u in units)]
    for name, system in _systems(inputs).items():
        cells = (_agreement([system[i] for i in p], [gold[i] for i in p]) for p in parts.values())
        yield [name, *(cell for pair in cells for cell in pair)]


def wikipedia_trees(split: str) -> list[Gold]:
    trees = (Gold(*map(list, zip(*chunks, strict=True))) for chunks in corpora.wikipedia(split))
    return [tree for tree in trees if is_head_final_tree(tree.heads)]


def gsd_trees(split: str) -> list[Gold]:
    trees = (
        Gold([running_text(s.tokens[a:b]) for a, b in s.phrasing.spans], s.bunsetsu_heads)
        for s in sets.gsd_cabocha(split)
    )
    return [tree for tree in trees if is_head_final_tree(tree.heads)]


def shuffles_of(
    trees: Iterable[Gold], is_full: bool, seed: int = 0
) -> list[tuple[Sentence, Sentence]]:
    """Sentences without commas, shuffled under every head or under one, with their originals."""
    rng, analyse, result = np.random.default_rng(seed), SuwAnalyser("modern", split="lines"), []
    for parts, heads in trees:
        texts, copies = [_bare(part) for part in parts], np.array([heads] * _DRAWS)
        ranks = rng.random(copies.shape) if is_full else under_one_head(copies, rng)
        orders = shuffled_places(copies, ranks).argsort().tolist()
        order = next((order for order in orders if order != sorted(order)), None)
        if order and all(texts):
            mixed = [texts[b] for b in order]
            result.append((sets.in_bunsetsu(mixed, analyse), sets.in_bunsetsu(texts, analyse)))
    return result


def reorder_wikipedia(split: str) -> Rows:
    yield ["Wikipedia, shuffled", "Count", "System", "Pair", "Sentence"]
    for name, is_full in (("under one head", False), ("under every head", True)):
        shuffles = shuffles_of(wikipedia_trees(split), is_full)
        inputs, gold = map(list, zip(*shuffles, strict=True))
        yield [name, str(len(gold)), "no reordering", *_agreement(inputs, gold)]
        for system, reorderer in (
            ("`--min-gain 0`", Reorderer(min_gain=0)),
            ("default", Reorderer()),
        ):
            yield ["", "", system, *_agreement(reorderer(inputs), gold)]


def pairs(split: str) -> Rows:
    """The paper's classifier, after `make pair-classifier`. It is slow, so on short sentences."""
    short = [pair for pair in sets.shuffled(split) if len(pair[0].bunsetsu) <= 6]
    inputs, gold = map(list, zip(*short, strict=True))
    yield [f"{len(short)} sentences of up to 6 bunsetsu", "Decoder", "Pair", "Sentence"]
    yield ["No reordering", "", *_agreement(inputs, gold)]
    for name, model in (("Pair classifier", corpora.WORK / "pair-classifier"), ("Bundled", None)):
        for decoder in DECODERS[::-1]:
            system = Reorderer(model, decoder=decoder, min_gain=0)(inputs)
            yield [name, f"`{decoder}`", *_agreement(system, gold)]


def _by_default(gold: Sequence[Gold]) -> Iterator[Sentence]:
    """From raw text, as a user's would be."""
    return Reorderer()(SuwAnalyser("modern", split="lines")(["".join(g.parts) for g in gold]))


def published(split: str) -> Rows:
    yield ["Published sentences", "Count", "Changed", "Broken", "Called ambiguous"]
    for name, gold in (("GSD", gsd_trees(split)), ("Wikipedia", wikipedia_trees(split))):
        results = list(zip(_by_default(gold), gold, strict=True))
        changed = [(ours, tree) for ours, tree in results if ours.comment(PERMUTATION)]
        broken = [ours for ours, tree in changed if not tree.order_in(ours.text)]
        doubted = [ours for ours, _ in results if ours.comment(AMBIGUOUS)]
        shares = (
            f"{len(some)} ({len(some) / len(gold):.1%})" for some in (changed, broken, doubted)
        )
        yield [name, str(len(gold)), *shares]


class Hard(NamedTuple):
    kind: str
    gold: Gold
    fix: list[str]

    def _swaps_from_fix(self, order: Iterable[int]) -> int:
        places = [self.fix.index(self.gold.parts[b]) for b in order]
        return sum(1 for first, second in combinations(places, 2) if first > second)

    def verdict(self, text: str) -> str:
        """Any change is harm, unless it keeps the tree and comes nearer to the fix."""
        order, original = self.gold.order_in(text), list(range(len(self.fix)))
        if order == original:
            return "unchanged"
        is_nearer = order and self._swaps_from_fix(order) < self._swaps_from_fix(original)
        return "improved" if is_nearer else "harmed"


def hard_sentences(split: str) -> list[Hard]:
    rows = (line.split("\t") for line in corpora.annotation_lines(f"hard-sentences-{split}.tsv"))
    return [
        Hard(
            kind,
            Gold(text.split("|"), [*(int(h) - 1 for h in heads.split()), ROOT]),
            fix.split("|"),
        )
        for kind, text, heads, fix in rows
    ]


def hard(split: str) -> Rows:
    cases, outcomes = hard_sentences(split), ("improved", "unchanged", "harmed")
    results = _by_default([case.gold for case in cases])
    verdicts = [(c.kind, c.verdict(ours.text)) for c, ours in zip(cases, results, strict=True)]
    yield ["Hard sentences", "Count", *map(str.capitalize, outcomes)]
    for kind in ("subject", "nested", "modifier", "all"):
        own = [verdict for own_kind, verdict in verdicts if kind in (own_kind, "all")]
        yield [kind, str(len(own)), *(str(own.count(outcome)) for outcome in outcomes)]
