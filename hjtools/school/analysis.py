"""品詞分解 of sentences."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from hjtools.core.arguments import as_sentences
from hjtools.core.errors import OnError, stop
from hjtools.core.sentence import Sentence
from hjtools.grammar.pos import with_suws
from hjtools.school import auxiliaries, forms, honorifics, musubi, particles
from hjtools.school.sizes import school_words
from hjtools.school.verse import may_be_verse
from hjtools.school.word import SchoolWord, quotation_step


class SchoolSentence(NamedTuple):
    sentence: Sentence
    words: list[SchoolWord]


def _is_classical(sentence: Sentence) -> bool:
    """By its conjugations, since a modern text may quote an old one."""
    inflected = [token for token in sentence.tokens if token.cform or "助動詞-" in token.xpos]
    if not inflected:
        return sentence.comment("period") not in ("modern", "prewar")
    return 2 * sum(1 for token in inflected if "文語" in token.xpos) >= len(inflected)


def _words(sentence: Sentence, open_quotations: int) -> list[SchoolWord]:
    is_classical, is_verse = _is_classical(sentence), may_be_verse(sentence)
    period = sentence.comment("period") if is_classical else "modern"
    words = school_words(sentence, is_classical)
    for i, word in enumerate(words):
        forms.settle(words, i)
        if word.is_particle and is_classical:
            word.meanings = particles.meanings(words, i)
        honorifics.mark(words, i, sentence.tokens[word.start : word.end], period)
    if is_classical:
        musubi.mark(words, sentence.tree, is_verse)
    for i, word in enumerate(words):
        open_quotations += quotation_step(word)
        if word.pos == "助動詞":
            auxiliaries.narrow(words, i, is_verse, is_quoted=open_quotations > 0)
            if word.meanings == (honorifics.RESPECTFUL,):
                word.honorifics = word.meanings
    return words


def _analysed(sentences: Iterable[Sentence]) -> Iterator[SchoolSentence]:
    open_quotations = 0  # a speech may run over several sentences
    for sentence in sentences:
        words = _words(sentence, open_quotations)
        open_quotations = max(0, open_quotations + sum(map(quotation_step, words)))
        yield SchoolSentence(sentence, words)


def school_grammar(
    sentences: Iterable[Sentence], on_error: OnError = stop
) -> Iterator[SchoolSentence]:
    """Each sentence with its words in school grammar. Long units and a tree are used if present."""
    return _analysed(with_suws(as_sentences(sentences, "school_grammar"), on_error))
