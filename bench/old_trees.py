"""The old chunker and parser: on ONCOJ's human-labelled verse, and on our model-labelled trees."""

from collections.abc import Iterator

from bench import sets
from bench.tables import if_present
from hjtools import LuwChunker, Parser, Sentence, SuwAnalyser, evaluate
from hjtools.core.layers import ROOT, owners
from hjtools.core.trees import head_words
from recipes import old_text, oncoj_arcs, tree_labels

_TANKA = range(29, 35)  # kana


def _by_character(sentences: list[Sentence]) -> tuple[list[int], list[int]]:
    """For each character, the first character of its bunsetsu, and of that one's head word."""
    own: list[int] = []
    heads: list[int] = []
    for sentence in sentences:
        assert sentence.tree
        starts = [len(own)]
        for word in sentence.tokens:
            starts.append(starts[-1] + len(word.form))
        units = sentence.phrasing.spans
        tops = head_words(sentence.tree.heads, units)
        for word, b in zip(sentence.tokens, owners(units), strict=True):
            head = sentence.tree.heads[tops[b]]
            own += [starts[units[b].start]] * len(word.form)
            heads += [ROOT if head == ROOT else starts[head]] * len(word.form)
    return own, heads


def phrases_attached(system: list[Sentence], gold: list[Sentence]) -> float:
    """The share of gold bunsetsu whose end the system hangs on the bunsetsu of their head word."""
    (own, heads), (gold_own, gold_heads) = _by_character(system), _by_character(gold)
    ends = {start: at for at, start in enumerate(gold_own) if gold_heads[at] != ROOT}.values()
    right = [at for at in ends if heads[at] != ROOT and own[heads[at]] == own[gold_heads[at]]]
    return len(right) / len(ends)


def _row(name: str, gold: list[Sentence]) -> list[str]:
    words = list(sets.words_only(gold))
    chunks = evaluate(LuwChunker()(words), gold).metrics
    trees = evaluate(Parser()(words), gold).metrics
    from_text = list(Parser()(SuwAnalyser()(sentence.text for sentence in gold)))
    scores = (
        *(chunks[layer].f1 for layer in ("luw", "bunsetsu")),
        *(trees[layer].f1 for layer in ("uas", "las")),
        evaluate(from_text, gold).metrics["uas"].f1,
        phrases_attached(from_text, gold),
    )
    return [name, str(len(gold)), *(f"{100 * score:.1f}" for score in scores)]


def old_trees(split: str) -> Iterator[list[str]]:
    yield ["Text", "Sentences", "LUW", "Bunsetsu", "UAS", "LAS", "Raw: UAS", "Raw: phrases"]
    with if_present("ONCOJ"):
        poems = list(oncoj_arcs.converted(split))
        yield _row("ONCOJ in kana", poems)
        yield _row("its tanka", [poem for poem in poems if len(poem.text) in _TANKA])
    with if_present("Model-labelled trees"):
        for genre in ("heian", "waka", "kamakura", "meiji") if split == "test" else ():
            yield _row(f"model-labelled: {genre}", list(tree_labels.read(f"test-{genre}")))
        gold = list(tree_labels.corpus(split))
        yield _row("model-labelled: ten genres", gold)
        bare = (old_text.without_punctuation(sentence, is_voiced=True) for sentence in gold)
        yield _row("those that have punctuation, without it", list(filter(None, bare)))
