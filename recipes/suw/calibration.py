"""Fit `hj-suw --confidence` to how often the bundled dictionaries are right on the dev sets."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from pathlib import Path

from sklearn.linear_model import LogisticRegression

from hjtools.analysers.suw.confidence import Rater, Signs, signs
from hjtools.analysers.suw.taggers import Taggers
from hjtools.core.sentence import Sentence
from hjtools.core.token import Token
from hjtools.grammar import lookup
from hjtools.nn import checkpoint
from recipes import corpora
from recipes.suw import labels


def _keys(words: Sequence[Token]) -> list[tuple[int, int, str, str]]:
    ends = accumulate(len(word.form) for word in words)
    return [
        (end - len(word.form), end, word.lemma, word.xpos.partition("-")[0])
        for word, end in zip(words, ends, strict=True)
    ]


def are_right(words: Sequence[Token], gold: Sequence[Token]) -> list[bool]:
    """Whether each word has the gold's boundaries, lemma and main POS."""
    wanted = set(_keys(gold))
    return [key in wanted for key in _keys(words)]


def _examples(gold: Sequence[Sentence]) -> Iterator[tuple[Signs, bool]]:
    taggers = Taggers(None, ())
    for period in sorted({sentence.comment("period") for sentence in gold}):
        tagger, stretches = taggers.of(period), []
        sentences = [sentence for sentence in gold if sentence.comment("period") == period]
        for sentence in sentences:
            plain, source = lookup.characters("".join(word.form for word in sentence.tokens))
            text = lookup.with_hiragana(plain)
            is_manuscript = lookup.lacks_voicing(text)
            stretches.append(tagger.stretch(text, source, is_manuscript))
        weighed = Rater(tagger).weigh(stretches)
        for stretch, found, sentence in zip(stretches, weighed, sentences, strict=True):
            all_signs = signs(stretch.words, [word.probability for word in found])
            yield from zip(all_signs, are_right(stretch.words, sentence.tokens), strict=True)


def train(folder: Path) -> None:
    gold = [*labels.read("dev"), *corpora.kyogen("dev"), *corpora.speeches("dev")]
    all_signs, rights = zip(*_examples(gold), strict=True)
    model = LogisticRegression(max_iter=500).fit(all_signs, rights)
    weights = dict(zip(Signs._fields, model.coef_[0].round(3).tolist(), strict=True))
    details = {"licence": "CC BY-SA 4.0", "bias": round(model.intercept_[0], 3), "weights": weights}
    with checkpoint.staged(folder) as new:
        checkpoint.write_manifest(new, "confidence", details)


if __name__ == "__main__":
    train(checkpoint.BUNDLED / "confidence")
