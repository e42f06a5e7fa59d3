"""What correcting some pages does for the rest of a similar text."""

import tempfile
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path

from bench import sets
from hjtools import Sentence, SuwAnalyser
from hjtools.io.formats import conllu
from hjtools.nn import checkpoint
from hjtools.train.suw.adaptation import adapt_dictionary
from recipes import corpora
from recipes.suw.calibration import are_right


def _errors(analyse: SuwAnalyser, gold: list[Sentence]) -> int:
    """Gold words whose boundaries, lemma or main POS were missed."""
    found = [word for sentence in analyse(sets.raw_text(gold)) for word in sentence.tokens]
    return are_right([word for sentence in gold for word in sentence.tokens], found).count(False)


def _cut(sentences: list[Sentence], words: int) -> tuple[list[Sentence], list[Sentence]]:
    totals = accumulate(len(sentence.tokens) for sentence in sentences)
    count = sum(1 for total in totals if total <= words)
    return sentences[:count], sentences[count:]


def _row(name: str, period: str, pages: list[Sentence], rest: list[Sentence]) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        table, model = Path(folder, "pages.conllu"), Path(folder, "model")
        table.write_text("".join(conllu.write(pages)), "utf-8")
        with checkpoint.staged(model) as new:
            checkpoint.write_manifest(new, "suw", adapt_dictionary(period, pages, new))
        analysers = SuwAnalyser(period), SuwAnalyser(period, user_dicts=table), SuwAnalyser(model)
        errors = [_errors(analyse, rest) for analyse in analysers]
    sizes = (sum(len(sentence.tokens) for sentence in part) for part in (pages, rest))
    return [name, *(f"{number:,}" for number in (*sizes, *errors))]


def corrections(split: str) -> Iterator[list[str]]:
    """The dictionaries were trained on none of these texts."""
    yield ["Text", "Words corrected", "Other words", "Errors", "`--corrections`", "`--init`"]
    play = list(corpora.kyogen(split))
    yield _row("Half of a kyōgen play; its other half", "muromachi", *_cut(play, 1500))
    if split == "test":
        pages, _ = _cut(list(corpora.kyogen("dev")), 3000)
        yield _row("One play; another", "muromachi", pages, play)
        yield _row("The plays, as `heian`", "heian", pages, play)
    yield _row("Meiji speeches; their rest", "meiji", *_cut(list(corpora.speeches(split)), 3000))
