"""Old text for a teacher to label, with the LUWs and bunsetsu that the rules are sure of."""

import random
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from itertools import chain, islice
from typing import TypeVar

from hjtools.analysers.suw.analyser import SuwAnalyser
from hjtools.core.labels import labels_of, with_labels
from hjtools.core.layers import ROOT, Labels, owners
from hjtools.core.sentence import Sentence
from hjtools.grammar.entry import Entry
from hjtools.grammar.kana import devoice
from hjtools.io import formats
from recipes import corpora
from recipes.chunk_rules import UNDECIDED, chunked, marks_by_rule, with_marks
from recipes.suw import labels, works
from recipes.trees import in_scheme

T = TypeVar("T")

# Shorter sentences hold few choices of head, and longer ones are mostly badly split.
_LENGTHS = range(5, 101)
_CONFORMITY_CHAPTERS = ("10", "50")  # of Genji, from which that sample is drawn, as from 01
_PARSED_SENTENCES = 8000  # about as many as the teacher gets of Genji
_OPENING = 10  # characters, by which a sentence is known
_PUNCTUATION = ("補助記号-句点", "補助記号-読点", "補助記号-括弧")


def _sure_chunks(sentence: Sentence) -> Sentence:
    """Outside OpenCHJ no comma need close a clause, and the rules do not cover every style."""
    words, period = list(map(Entry.of, sentence.tokens)), sentence.comment("period")
    is_spoken = any(word.ctype and not word.ctype.startswith("文語") for word in words)
    is_in_kanbun_order = any(word.orth in ("可", "被", "不") and word.ctype for word in words)
    if is_in_kanbun_order or (is_spoken and period in ("meiji", "prewar")):
        return sentence
    found = marks_by_rule(words, period)
    in_speech = marks_by_rule(words, "muromachi") if period == "edo" else found
    for i in range(1, len(words)):
        is_second_verb = words[i].pos == "動詞-一般" and words[i - 1].pos.startswith("動詞")
        if is_second_verb or found[i] != in_speech[i]:
            found[i] = UNDECIDED
    return with_marks(sentence, found)


@cache
def _unwanted_openings() -> set[str]:
    """Of the sentences that are held out, or have trees already."""
    names = ["dev", "own", *(f"test-{genre}" for genre in labels.GENRES)]
    parsed = formats.read(corpora.WORK / "old-trees-train.conllu")
    return {sentence.text[:_OPENING] for sentence in chain(parsed, *map(labels.read, names))}


def _first(sentences: Iterable[Sentence], words: int) -> Iterator[Sentence]:
    """Different sentences, of about this many words in all."""
    seen = set(_unwanted_openings())
    for sentence in sentences:
        opening = sentence.text[:_OPENING]
        is_old = sentence.comment("period") != "modern"
        is_whole = not sentence.text.endswith("、")  # some labelled words are clauses
        if is_old and is_whole and len(sentence.tokens) in _LENGTHS and opening not in seen:
            seen.add(opening)
            yield in_scheme(sentence)
            words -= len(sentence.tokens)
            if words <= 0:
                return


def _shuffled(items: Iterable[T]) -> list[T]:
    found = list(items)
    return random.Random(0).sample(found, len(found))


def _analysed(lines: Iterable[str], period: str) -> Iterator[Sentence]:
    return SuwAnalyser(period)(_shuffled(lines))


def _genji() -> Iterator[Sentence]:
    for sentence in _shuffled(corpora.genji("train")):
        if not sentence.comment("sent_id").startswith(_CONFORMITY_CHAPTERS):
            yield chunked(sentence)


def _kyogen() -> Iterator[Sentence]:
    return (chunked(sentence, "muromachi") for sentence in _shuffled(corpora.kyogen("train")))


def _labelled_words() -> list[Sentence]:
    """Without the Man'yōshū, which ONCOJ has with trees, and some of it as test text."""
    genres = [genre for genre in labels.GENRES if genre != "nara"]
    return _shuffled(sentence for genre in genres for sentence in labels.read(f"train-{genre}"))


def _hachidaishu() -> list[Sentence]:
    return _shuffled(formats.read(corpora.WORK / "hachidaishu.conllu"))


def _anthologies(fields: str) -> Iterator[Sentence]:
    numbers = [f"{n:02}" for n in range(1, 22) if not works.is_held_out(f"waka/{n:02}")]
    return _analysed((line for n in numbers for line in works.anthology(n, fields)), "heian")


def _aozora(style: str, characters: int) -> Iterator[Sentence]:
    """The start of each work, so that no long work sets the style."""
    analyse = SuwAnalyser()
    for name, row in _shuffled(works.aozora_index().items()):
        is_old = style == "literary" or row["kana"] == "old"
        if row["style"] == style and is_old and not works.is_held_out(name):
            text = "\n".join(works.passages(name))[:characters]
            yield from analyse(text.rpartition("。")[0].splitlines())


# With the number of words to take. OpenCHJ's classical corpora come chunked.
_CHUNKED: dict[Callable[[], Iterable[Sentence]], int] = {_genji: 200_000, _kyogen: 40_000}
_TO_CHUNK: dict[Callable[[], Iterable[Sentence]], int] = {
    _labelled_words: 200_000,
    _hachidaishu: 60_000,
    partial(_anthologies, "ＫＷ"): 40_000,
    partial(_anthologies, "ＬＸ"): 40_000,
    partial(_aozora, "literary", 1200): 200_000,
    partial(_aozora, "colloquial", 300): 10_000,
    lambda: _shuffled([*corpora.speeches("train"), *corpora.stories()]): 30_000,
}


def sample() -> Iterator[Sentence]:
    for source, words in _CHUNKED.items():
        yield from _first(source(), words)
    for source, words in _TO_CHUNK.items():
        yield from map(_sure_chunks, _first(source(), words))


def rule_chunks() -> Iterator[Sentence]:
    """More of Genji and kyōgen, for the chunker: these labels need no teacher."""
    for source in _CHUNKED:
        yield from _first(islice(source(), _PARSED_SENTENCES, None), 100_000)


def gsd_as_meiji() -> Iterator[Sentence]:
    """The spoken style since Meiji follows GSD, and so a teacher must not forget GSD."""
    for sentence in islice(formats.read(corpora.WORK / "gsd-train.conllu"), 0, None, 8):
        yield in_scheme(sentence.replace(comments=["# period = meiji"]))


def without_punctuation(sentence: Sentence, is_voiced: bool) -> Sentence | None:
    """A parsed sentence as a manuscript has it. None if it has no marks, or one is a head."""
    old = labels_of(sentence)
    kept = [i for i, word in enumerate(sentence.tokens) if not word.xpos.startswith(_PUNCTUATION)]
    number: dict[int | None, int] = {i: at for at, i in enumerate(kept)}
    number[ROOT] = ROOT
    if len(kept) in (0, len(sentence.tokens)) or any(old.heads[i] not in number for i in kept):
        return None

    def starts(owner: list[int]) -> list[str]:
        return [
            "B" if not at or owner[i] != owner[kept[at - 1]] else "I" for at, i in enumerate(kept)
        ]

    words = [sentence.tokens[i].replace(notes=()) for i in kept]
    if not is_voiced:
        words = [word.replace(form=devoice(word.form)) for word in words]
    new = Labels(
        bunsetsu=starts(owners(sentence.phrasing.spans)),
        luw=starts(owners(sentence.luws)),
        luw_pos=[old.luw_pos[i] for i in kept],
        heads=[number[old.heads[i]] for i in kept],
        relations=[old.relations[i] for i in kept],
    )
    return with_labels(Sentence(words, sentence.comments), new)


def as_manuscripts() -> Iterator[Sentence]:
    """A fifth of the teacher's trees, of which half lose their voicing too."""
    rng = random.Random(0)
    for sentence in formats.read(corpora.WORK / "old-labelled.conllu"):
        if rng.random() < 0.2 and (bare := without_punctuation(sentence, rng.random() < 0.5)):
            yield bare
