"""Bunsetsu trees for hj-reorder to shuffle."""

import lzma
from collections.abc import Iterable, Iterator
from itertools import islice

from hjtools import SuwAnalyser
from hjtools.analysers.parse.parser import Parser
from hjtools.core.layers import Phrasing
from hjtools.core.sentence import Sentence
from hjtools.core.token import Token
from hjtools.io import formats
from recipes import corpora, modern_text

_WORDS = 16_000_000
_DEV_SENTENCES = 10_000  # on the 500 of GSD dev, chance chooses the epoch
_SHORT_SENTENCES = 3_500


def _bunsetsu_trees(sentences: Iterable[Sentence]) -> Iterator[Sentence]:
    """Only what the network learns from, which is a fraction of the file to write and to read."""
    for sentence in sentences:
        tokens = [Token(w.form, w.lemma, xpos=w.xpos, cform=w.cform) for w in sentence.tokens]
        phrasing = Phrasing(sentence.phrasing.spans, heads=sentence.bunsetsu_heads)
        yield Sentence(tokens, phrasing=phrasing)


def _parsed(sentences: Iterable[Sentence]) -> Iterator[Sentence]:
    return _bunsetsu_trees(Parser("modern", "cpu")(sentences))


def parsed_text() -> Iterator[Sentence]:
    return _parsed(islice(modern_text.sample(_WORDS), _DEV_SENTENCES, None))


def parsed_dev() -> Iterator[Sentence]:
    return _parsed(islice(modern_text.sample(_WORDS), _DEV_SENTENCES))


def everyday_trees() -> Iterator[Sentence]:
    """Present-day prose, which the corpora lack. A language model wrote it."""
    with lzma.open(corpora.ANNOTATIONS / "modern-everyday.txt.xz", "rt", encoding="utf-8") as lines:
        return _parsed(SuwAnalyser("modern", split="lines")(lines.read()))


def short_trees() -> Iterator[Sentence]:
    """For the pair classifier, which reads a sentence once for each pair of its bunsetsu."""
    sentences = formats.read(corpora.WORK / "modern-parsed.conllu")
    short = (s for s in sentences if 4 <= len(s.phrasing.spans) <= 6 and len(s.tokens) <= 16)
    return islice(short, _SHORT_SENTENCES)
