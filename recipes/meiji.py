"""Meiji literary sentences whose word boundaries are model-labelled."""

from collections.abc import Iterator

from hjtools.analysers.suw.dictionary import find_dictionary
from hjtools.analysers.suw.tagger import Tagger, open_mecab
from hjtools.analysers.suw.userdict import all_forms, compile_words
from hjtools.core.sentence import Sentence
from hjtools.core.token import Token
from hjtools.grammar.entry import Entry
from hjtools.grammar.kana import HAS_KANJI
from hjtools.io.formats import wordlist
from recipes import corpora


def _segmented(split: str) -> list[list[str]]:
    lines = corpora.annotation_lines("meiji-suw.txt")
    return [line.split() for i, line in enumerate(lines) if (i % 5 == 0) == (split == "dev")]


def literary_texts() -> list[str]:
    return ["".join(filter(str.isalnum, forms)) for forms in _segmented("train")]


def literary_dev() -> Iterator[Sentence]:
    return (Sentence([Token(form) for form in forms]) for forms in _segmented("dev"))


def literary(draft: str) -> Iterator[Sentence]:
    """Model-labelled word boundaries, with the tags that the dictionary `draft` puts in them."""
    tagger = Tagger(find_dictionary(draft))
    listed = wordlist.read(corpora.ANNOTATIONS / "meiji-words.csv")
    extra = compile_words([form for word, _ in listed for form in all_forms(word)], tagger)
    # Partial parsing: each line of the input is one word, whose tag MeCab chooses.
    mecab = open_mecab(tagger.dictionary, [extra], "--partial")
    for forms in _segmented("train"):
        rows = mecab.parse("".join(f"{tagger.spelling(form)}\t*\n" for form in forms) + "EOS\n")
        runs: list[list[Token]] = [[]]
        for form, row in zip(forms, rows.split("\n"), strict=True):
            entry = tagger.layout.entry(*row.split("\t"))
            if entry.lemma:
                runs[-1].append(entry.token(form))
            elif all(map(HAS_KANJI.match, form)):
                runs[-1].append(Entry(form, "名詞-普通名詞-一般", goshu="漢").token(form))
            else:
                runs.append([])  # a word that we cannot tag; what is around it is still good
        yield from map(Sentence, filter(None, runs))
