"""Evaluation sets, and the inputs that are made from them."""

from collections.abc import Iterable, Iterator
from itertools import accumulate

from hjtools.analysers.suw.analyser import SuwAnalyser
from hjtools.core.labels import with_labels
from hjtools.core.layers import Labels, Phrasing
from hjtools.core.sentence import Sentence
from hjtools.io import formats
from hjtools.io.source import Source
from recipes import corpora


def raw_text(gold: Iterable[Sentence]) -> list[str]:
    """A sentence a line."""
    return [sentence.comment("text") or sentence.text for sentence in gold]


def words_only(gold: Iterable[Sentence], with_bunsetsu: bool = False) -> Iterator[Sentence]:
    """The gold SUWs, with no LUWs and no tree."""
    for sentence in gold:
        yield Sentence(
            sentence.tokens, phrasing=Phrasing(sentence.phrasing.spans if with_bunsetsu else ())
        )


def other_heian_works(split: str) -> list[Sentence]:
    return list(
        formats.parse(Source.of(corpora.annotation_lines(f"heian-suw-{split}.txt")), "spaced")
    )


def meiroku() -> list[Sentence]:
    return list(formats.read(corpora.ROOT / "UD_Japanese-Modern/ja_modern-ud-test.conllu"))


def gsd_cabocha(split: str) -> list[Sentence]:
    return list(formats.read(corpora.ROOT / f"UD_Japanese-GSD-CaboCha/ud_gsd_{split}.cabocha"))


def conformity_sample(period: str) -> list[Sentence]:
    """OpenCHJ sentences with the LUWs and bunsetsu of a model-labelled file: + joins, | cuts."""
    result = []
    for line in (corpora.ROOT / f"chunked/{period}.tsv").read_text("utf-8").splitlines():
        name, start, text = line.split("\t")
        path = corpora.files(f"OpenCHJ-*/**/{name}")[0]
        sentence = next(s for s in formats.read(path) if s.comment("start") == start)
        labels = [
            ("I" if i or j else "B", "I" if j else "B")
            for bunsetsu in text.split(" | ")
            for i, luw in enumerate(bunsetsu.split(" "))
            for j, _ in enumerate(luw.split("+"))
        ]
        phrases, luws = zip(*labels, strict=True)
        result.append(with_labels(Sentence(sentence.tokens), Labels(bunsetsu=phrases, luw=luws)))
    return result


def in_bunsetsu(texts: list[str], analyse: SuwAnalyser) -> Sentence:
    """hj-suw's words for a sentence whose bunsetsu are given."""
    [sentence] = analyse(" ".join(texts))
    starts = set(accumulate((len("".join(text.split())) for text in texts), initial=0))
    offsets = accumulate((len(word.form) for word in sentence.tokens), initial=0)
    marks = ["B" if at in starts else "I" for at in offsets][:-1]
    tokens = [token.replace(space_after="") for token in sentence.tokens]
    return with_labels(Sentence(tokens, ["# period = modern"]), Labels(bunsetsu=marks))


def shuffled(split: str) -> list[tuple[Sentence, Sentence]]:
    """Each shuffled GSD sentence with its original, both without commas."""
    analyse, pairs = SuwAnalyser("modern", split="lines"), []
    for line in (corpora.ROOT / f"reorder/{split}.tsv").read_text("utf-8").splitlines():
        _, text, places = line.split("\t")
        texts = text.split("|")
        original = [text for _, text in sorted(zip(map(int, places.split()), texts, strict=True))]
        pairs.append((in_bunsetsu(texts, analyse), in_bunsetsu(original, analyse)))
    return pairs
