"""`python -m bench.accuracy [dev] [SECTION...]` prints the tables of docs/accuracy.md."""

import sys
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate

from bench import corrections, genres, old_trees, reordering, sets
from bench.school import school
from bench.tables import if_present, print_table
from hjtools import LuwChunker, Parser, Sentence, SuwAnalyser, evaluate
from hjtools.analysers.parse import METHODS
from hjtools.analysers.parse.transitions import State, oracle
from hjtools.core.layers import Span
from hjtools.core.trees import hierarchical, is_projective_tree
from hjtools.grammar.kana import devoice
from hjtools.scoring.bootstrap import intervals
from hjtools.scoring.counts import Score
from recipes import corpora

Rows = Iterator[list[str]]


def _f1(system: Iterable[Sentence], gold: list[Sentence], *names: str) -> list[str]:
    metrics = evaluate(system, gold).metrics
    return [f"{100 * metrics[name].f1:.2f}" if name in metrics else "" for name in names]


def suw(split: str) -> Rows:
    yield ["Text", "SUW", "+ POS", "+ lemma", "SUW, period named", "SUW, unidic-lite"]
    texts: dict[str, tuple[str, Callable[[str], Iterable[Sentence]]]] = {
        "Genji": ("heian", corpora.genji),
        "Other Heian works": ("heian", sets.other_heian_works),
        "Kyōgen": ("muromachi", corpora.kyogen),
        "Meiji speeches": ("meiji", corpora.speeches),
        "GSD r2.18": ("modern", lambda split: corpora.gsd(split, "r2.18")),
    }
    if split == "test":
        texts["UD Japanese-Modern"] = ("meiji", lambda _: sets.meiroku())
    for name, (period, read) in texts.items():
        with if_present(name):
            gold = list(read(split))
            text = sets.raw_text(gold)
            told, named, lite = (SuwAnalyser(model)(text) for model in (None, period, "modern"))
            yield [
                name,
                # That treebank has no conjugation types, and lemmas of another kind.
                *_f1(told, gold, "suw", *["", ""] if "UD" in name else ["suw_pos", "suw_lemma"]),
                *_f1(named, gold, "suw"),
                *_f1(lite, gold, "suw"),
            ]


def _ends(sentences: Iterable[Sentence]) -> set[int]:
    return set(accumulate(sum(len(word.form) for word in s.tokens) for s in sentences))


def manuscript(split: str) -> Rows:
    yield ["Genji, as one line", "SUW", "+ POS", "+ lemma", "Sentence boundaries"]
    for name, spell in (("no punctuation", str), ("no punctuation or voicing", devoice)):
        bare = (
            [w.replace(form=spell(w.form)) for w in s.tokens if w.form.isalnum()]
            for s in corpora.genji(split)
        )
        gold = [Sentence(words) for words in bare if words]
        system = list(SuwAnalyser()("".join(word.form for s in gold for word in s.tokens)))
        found, wanted = _ends(system), _ends(gold)
        boundaries = Score(len(found & wanted) - 1, len(found) - 1, len(wanted) - 1)
        yield [
            name,
            *_f1(system, gold, "suw", "suw_pos", "suw_lemma"),
            f"{100 * boundaries.f1:.2f}",
        ]


def luw(split: str) -> Rows:
    layers = ("luw", "luw_pos", "luw_lemma", "bunsetsu")
    yield ["Text", "LUW", "+ POS", "+ lemma", "Bunsetsu"]
    chunk = LuwChunker()
    for release in ("r2.9", "r2.18"):
        gold = list(corpora.gsd(split, release))
        yield [f"GSD {release}, gold SUWs", *_f1(chunk(sets.words_only(gold)), gold, *layers)]
        yield [
            f"GSD {release}, raw text",
            *_f1(chunk(SuwAnalyser()(sets.raw_text(gold))), gold, *layers),
        ]
    for period in ("heian", "muromachi") if split == "test" else ():
        with if_present(f"{period} sample"):
            gold = sets.conformity_sample(period)
            yield [f"{period} sample, gold SUWs", *_f1(chunk(sets.words_only(gold)), gold, *layers)]
    if split == "test":
        gold = sets.meiroku()
        yield [
            "UD Japanese-Modern, gold SUWs",
            "",
            "",
            "",
            *_f1(chunk(sets.words_only(gold)), gold, "bunsetsu"),
        ]


def ratios(split: str) -> Rows:
    yield ["Text, through hj-suw and hj-luw", "LUWs per SUW", "Bunsetsu per SUW"]
    for name, corpus in (("Genji", corpora.genji), ("Kyōgen", corpora.kyogen)):
        text = [line for part in ("train", "dev", "test") for line in sets.raw_text(corpus(part))]
        sizes = [
            (len(s.tokens), len(s.luws), len(s.bunsetsu)) for s in LuwChunker()(SuwAnalyser()(text))
        ]
        words, *units = map(sum, zip(*sizes, strict=True))
        yield [name, *(f"{count / words:.3f}" for count in units)]


def parse(split: str) -> Rows:
    layers = ("uas", "las", "bunsetsu_dep")
    yield ["Text", "UAS", "LAS", "Bunsetsu dependencies"]
    parser = Parser()
    texts = {f"GSD {release}": list(corpora.gsd(split, release)) for release in ("r2.9", "r2.18")}
    for name, gold in (
        texts | ({"UD Japanese-Modern": sets.meiroku()} if split == "test" else {})
    ).items():
        yield [f"{name}, gold SUWs", *_f1(parser(sets.words_only(gold)), gold, *layers)]
        yield [f"{name}, raw text", *_f1(parser(SuwAnalyser()(sets.raw_text(gold))), gold, *layers)]
    gold = sets.gsd_cabocha(split)
    yield [
        "GSD CaboCha, gold bunsetsu",
        *_f1(parser(sets.words_only(gold, with_bunsetsu=True)), gold, *layers),
    ]


def methods(split: str) -> Rows:
    yield ["Metric", "Gold count", *METHODS]
    gold = list(corpora.gsd(split))
    reports = [
        evaluate(
            Parser("modern", method=m)(sets.words_only(gold)), gold, detail=True, keep_rows=True
        )
        for m in METHODS
    ]
    ranges = [intervals(report, 1000) for report in reports]
    for name, score in reports[0].metrics.items():
        is_too_rare = ":" in name and score.gold < 12
        if (name.startswith(("uas", "las")) or name == "luw") and not is_too_rare:
            cells = (
                f"{100 * report.metrics[name].f1:.1f}"
                f" ({100 * found[name][0]:.1f}-{100 * found[name][1]:.1f})"
                for report, found in zip(reports, ranges, strict=True)
            )
            yield [name, str(score.gold), *cells]


def _is_rebuilt(heads: list[int], luws: list[Span]) -> bool:
    state, built = State(), list(range(len(heads)))
    for action in oracle(heads, luws):
        state, arc = state.after(action), state.arc(action)
        if arc:
            built[arc[0]] = arc[1]
    return built == heads


def transitions(split: str) -> Rows:
    yield [
        "GSD r2.9",
        "Trees",
        "Projective",
        "Rebuilt by the oracle",
        "Best UAS with one head an LUW",
    ]
    for part in ("train", split):
        gold = [
            (s.tree.heads, [Span(luw.start, luw.end) for luw in s.luws])
            for s in corpora.gsd(part)
            if s.tree
        ]
        fitted = [(hierarchical(heads, luws), luws) for heads, luws in gold]
        projective = [tree for tree in fitted if is_projective_tree(tree[0])]
        same = [
            a == b
            for (old, _), (new, _) in zip(gold, fitted, strict=True)
            for a, b in zip(old, new, strict=True)
        ]
        counts = len(gold), len(projective), sum(_is_rebuilt(*tree) for tree in projective)
        yield [part, *map(str, counts), f"{100 * sum(same) / len(same):.2f}"]


def teacher(split: str) -> Rows:
    """After `make teacher`."""
    layers = ("luw", "luw_pos", "bunsetsu", "uas", "las")
    yield ["GSD r2.9", "LUW", "+ POS", "Bunsetsu", "UAS", "LAS"]
    gold, parser = list(corpora.gsd(split)), Parser(corpora.WORK / "teacher")
    yield ["Teacher, gold SUWs", *_f1(parser(sets.words_only(gold)), gold, *layers)]
    yield ["Teacher, raw text", *_f1(parser(SuwAnalyser()(sets.raw_text(gold))), gold, *layers)]


SECTIONS: list[Callable[[str], Rows]] = [
    genres.genres,
    genres.periods,
    genres.editions,
    corrections.corrections,
    suw,
    manuscript,
    luw,
    ratios,
    parse,
    old_trees.old_trees,
    methods,
    transitions,
    reordering.reorder,
    reordering.reorder_wikipedia,
    reordering.published,
    reordering.hard,
    school,
]


if __name__ == "__main__":
    known = (*SECTIONS, teacher, reordering.pairs)
    for section in [s for s in known if s.__name__ in sys.argv] or SECTIONS:
        print_table(section("dev" if "dev" in sys.argv else "test"), f"`{section.__name__}`")
