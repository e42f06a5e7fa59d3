"""A worse modern chunker or parser must fail."""

import re
from typing import NamedTuple

import pytest
from helpers import ROOT

from hjtools import LuwChunker, Parser, SuwAnalyser
from hjtools.core.trees import head_words


class Layers(NamedTuple):
    """Each item names its sentence and its characters."""

    luws: set
    bunsetsu: set
    heads: set
    relations: set


def ends(forms):
    return [len("".join(forms[: i + 1])) for i in range(len(forms))]


def add(layers, number, luws, bunsetsu, arcs):
    for layer, units in ((layers.luws, ends(luws)), (layers.bunsetsu, ends(bunsetsu))):
        layer.update((number, *span) for span in zip([0, *units], units, strict=False))
    at = ends(bunsetsu)
    for b, (head, relation) in enumerate(arcs):
        layers.heads.add((number, at[b], at[head]))
        layers.relations.add((number, at[b], at[head], relation))


def gold():
    lines = (ROOT / "tests/modern-trees.txt").read_text("utf-8").splitlines()[2:]
    layers, texts = Layers(set(), set(), set(), set()), []
    for number, line in enumerate(lines):
        arcs = [(int(head) - 1, name) for head, name in re.findall(r">(\d+)(\w+)", line)]
        phrases = re.sub(r">\w+", "", line).split("|")
        bunsetsu = [phrase.replace(" ", "") for phrase in phrases]
        add(layers, number, " ".join(phrases).split(), bunsetsu, arcs)
        texts.append("".join(bunsetsu))
    return layers, texts


def found(sentences):
    layers = Layers(set(), set(), set(), set())
    for number, s in enumerate(sentences):
        arcs = []
        if s.tree:
            tops = head_words(s.tree.heads, s.phrasing.spans)
            names = [s.tree.relations[top].partition(":")[0] for top in tops]
            arcs = list(zip(s.bunsetsu_heads, names, strict=True))[:-1]
        add(layers, number, [w.form for w in s.luws], [b.form for b in s.bunsetsu], arcs)
    return layers


@pytest.mark.parametrize(
    ("analyser", "floors"),
    [
        (LuwChunker, {"luws": 0.985, "bunsetsu": 0.975}),
        (Parser, {"luws": 0.985, "bunsetsu": 0.98, "heads": 0.96, "relations": 0.935}),
    ],
)
def test_the_modern_models_keep_their_scores(analyser, floors):
    wanted, texts = gold()
    layers = found(analyser()(SuwAnalyser("modern")(texts)))
    for name, floor in floors.items():
        ours, theirs = getattr(layers, name), getattr(wanted, name)
        assert 2 * len(ours & theirs) / (len(ours) + len(theirs)) >= floor, name
