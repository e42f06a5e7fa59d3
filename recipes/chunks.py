"""Training data for the chunkers of old text: OpenCHJ's words, and hj-suw's for other works."""

import random
from collections.abc import Iterable, Iterator

from hjtools.analysers.chunk.chunker import LuwChunker
from hjtools.analysers.suw.analyser import SuwAnalyser
from hjtools.core.sentence import Sentence
from recipes import corpora, meiji
from recipes.chunk_rules import chunked

# The conformity sample comes from these chapters (and from 01, the test chapter).
_EVALUATED = ("10", "50")


def genji(split: str) -> Iterator[Sentence]:
    for sentence in corpora.genji(split):
        if not sentence.comment("sent_id").startswith(_EVALUATED):
            yield chunked(sentence)


def other_works() -> Iterator[Sentence]:
    """Text that the dictionary's costs were not trained on, so with hj-suw's real mistakes."""
    rng = random.Random(0)
    poems = [poem.replace(" ", "") for poem in rng.sample(list(corpora.waka("Ｗ")), 1500)]
    notes = rng.sample(sorted(set(corpora.waka("Ｋ"))), 1500)
    prose = [line for work in ("682", "43289") for line in corpora.aozora(work)]
    return map(chunked, SuwAnalyser("heian")([*poems, *notes, *prose]))


def kyogen(split: str) -> Iterator[Sentence]:
    return (chunked(sentence, "muromachi") for sentence in corpora.kyogen(split))


def meiji_literary() -> Iterator[Sentence]:
    """The literary style is chunked by the classical rules."""
    sentences = [*meiji.literary("meiji"), *SuwAnalyser("meiji")(corpora.aozora("682"))]
    return (chunked(sentence, "meiji") for sentence in sentences)


def speeches(split: str) -> Iterator[Sentence]:
    """The spoken style is chunked as today's is, by our modern model."""
    return LuwChunker("modern", "cpu")(corpora.speeches(split))


def decided(sentences: Iterable[Sentence]) -> Iterator[Sentence]:
    """Those that the rules label throughout, and that can so be scored."""
    return (sentence for sentence in sentences if sentence.bunsetsu)
