"""Text without punctuation, in hj-suw's words, with each sentence labelled as a bunsetsu."""

import random
from collections.abc import Iterable, Iterator
from itertools import accumulate, islice

from hjtools.analysers.suw.dictionary import find_dictionary
from hjtools.analysers.suw.tagger import Tagger
from hjtools.core.labels import with_labels
from hjtools.core.layers import Labels
from hjtools.core.sentence import Sentence
from hjtools.grammar import lookup
from hjtools.grammar.kana import devoice
from recipes import corpora, meiji

_WORDS = (48, 64, 80)  # few lengths, so that batches of equal length are full


def stripped(sentences: Iterable[Sentence]) -> list[str]:
    texts = (
        "".join(w.form for w in s.tokens if w.form.isalnum() or "〳" in w.form) for s in sentences
    )
    return list(filter(None, texts))


def _labelled(texts: list[str], period: str, unvoiced: float) -> Iterator[Sentence]:
    tagger, rng = Tagger(find_dictionary(period)), random.Random(0)
    for at in range(0, len(texts), 50):
        is_manuscript = rng.random() < unvoiced
        text = "".join(texts[at : at + 50])
        starts = set(accumulate(map(len, texts[at : at + 50]), initial=0))
        words = tagger.words(
            *lookup.characters(devoice(text) if is_manuscript else text), is_manuscript
        )
        offsets = accumulate((len(word.form) for word in words), initial=0)
        labelled = zip(words, ("B" if at in starts else "I" for at in offsets), strict=False)
        while piece := list(islice(labelled, rng.choice(_WORDS))):
            tokens, marks = zip(*piece, strict=True)
            # A piece may start inside a sentence, which a first word's label cannot say.
            marks = (marks[0].replace("I", ""), *marks[1:])
            labels = Labels(bunsetsu=marks, luw=["B"] * len(piece), luw_pos=["word"] * len(piece))
            yield with_labels(Sentence(list(tokens)), labels)


def corpus(split: str) -> Iterator[Sentence]:
    yield from _labelled(stripped(corpora.genji(split)), "heian", unvoiced=0.6)
    if split == "train":
        yield from _labelled(stripped(corpora.kyogen(split))[:8000], "muromachi", unvoiced=0.3)
        yield from _labelled(stripped(corpora.speeches(split)), "meiji", unvoiced=0.0)
        yield from _labelled(meiji.literary_texts() * 2, "meiji", unvoiced=0.3)
        yield from _labelled(
            stripped([*corpora.stories(), *islice(corpora.gsd(split), 1500)]),
            "modern",
            unvoiced=0.0,
        )
