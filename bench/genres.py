"""Short-unit words by genre, with no flags; how sure hj-suw is of its errors; and its periods."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from difflib import SequenceMatcher
from itertools import groupby

from bench.tables import if_present
from hjtools import Sentence, SuwAnalyser, evaluate
from hjtools.core.token import SYMBOL_POS, Token
from recipes import corpora
from recipes.suw import labels, oncoj, twins, works
from recipes.suw.calibration import are_right
from recipes.suw.entries import entries_of

Rows = Iterator[list[str]]
_LONG_ENOUGH = 100  # sentences


def _bussokuseki() -> list[Sentence]:
    poems = (corpora.ROOT / "JodaiKayo/bussokusekika.txt").read_text("utf-8").splitlines()
    fields = ([word.split("/") for word in poem.split()] for poem in poems if "/" in poem)
    return [
        Sentence([Token(form, lemma, xpos=pos) for form, lemma, pos in poem]) for poem in fields
    ]


def _analysed(gold: list[Sentence]) -> list[Sentence]:
    """A sentence a line, and each work as a text of its own."""
    analyse = SuwAnalyser(confidence=True)
    found: list[Sentence] = []
    for _, sentences in groupby(gold, lambda sentence: sentence.comment("sample")):
        found += analyse("".join(word.form for word in s.tokens) for s in sentences)
    return found


def _row(name: str, system: list[Sentence], gold: list[Sentence]) -> list[str]:
    metrics = evaluate(system, gold, pos_depth=1).metrics
    words, wanted = ([word for s in sentences for word in s.tokens] for sentences in (system, gold))
    ranked = sorted(
        zip(words, are_right(words, wanted), strict=True), key=lambda pair: pair[0].confidence or 0
    )
    errors = [rank for rank, (_, is_right) in enumerate(ranked) if not is_right]
    caught = sum(1 for rank in errors if rank < len(words) / 10)
    scores = (metrics["suw"].f1, metrics["suw_lemma"].f1, caught / max(len(errors), 1))
    return [name, f"{len(wanted):,}", *(f"{100 * score:.1f}" for score in scores)]


def genres(split: str) -> Rows:
    yield ["Text", "Words", "SUW", "+ lemma and main POS", "Errors in the least-sure tenth"]
    names = [f"test-{genre}" for genre in labels.GENRES] if split == "test" else ["dev"]
    all_system = []
    for name in names:
        with if_present(name.removeprefix("test-")):
            gold = list(labels.read(name))
            system = _analysed(gold)
            yield _row(name.removeprefix("test-"), system, gold)
            all_system += system
    with if_present("all of these"):
        yield _row("all of these", all_system, [s for name in names for s in labels.read(name)])
    others: dict[str, Callable[[str], Iterable[Sentence]]] = {
        "Genji": corpora.genji,
        "Kyōgen": corpora.kyogen,
        "Meiji speeches": corpora.speeches,
        "ONCOJ, converted": oncoj.in_kana,
    }
    if split == "test":
        others["仏足石歌"] = lambda _: _bussokuseki()
    for name, read in others.items():
        with if_present(name):
            gold = list(read(split))
            yield _row(name, _analysed(gold), gold)


def periods(split: str) -> Rows:
    """On whole Aozora works of at least 100 sentences, none of which the classifier has seen."""
    yield ["Works", "Count", "Sentences in their work's main period", "In the worst work"]
    analyse = SuwAnalyser()
    kinds: dict[str, list[Counter[str]]] = {}
    for name, row in works.aozora_index().items():
        if works.is_held_out(name) and int(row["characters"]) < 12_000:
            found = Counter(s.comment("period") for s in analyse(works.passages(name)))
            if found.total() >= _LONG_ENOUGH:
                kinds.setdefault(f"{row['style']}, {row['kana']} kana", []).append(found)
    for kind, counts in sorted(kinds.items()):
        mean = sum(max(found.values()) for found in counts) / sum(map(Counter.total, counts))
        worst = min(max(found.values()) / found.total() for found in counts)
        yield [kind, str(len(counts)), f"{100 * mean:.1f}", f"{100 * worst:.1f}"]


def _lemmas(analyse: SuwAnalyser, work: str) -> list[str]:
    return [
        entry.lemma or entry.orth
        for sentence in analyse(works.passages(work))
        for entry in entries_of(sentence)
        if not entry.pos.startswith(SYMBOL_POS)
    ]


def editions(split: str) -> Rows:
    """Agreement, not accuracy: both analyses may be wrong. Lemmas are aligned in order."""
    analyse, shared, total = SuwAnalyser(), 0, 0
    pairs = list(twins.pairs(held_out=True))
    for old, new in pairs:
        modern = _lemmas(analyse, new)
        matcher = SequenceMatcher(None, _lemmas(analyse, old), modern, autojunk=False)
        shared += sum(block.size for block in matcher.get_matching_blocks())
        total += len(modern)
    yield ["Held-out works in both old and modern kana", "Words", "Lemmas that the two share"]
    yield [str(len(pairs)), f"{total:,}", f"{100 * shared / total:.1f}"]
