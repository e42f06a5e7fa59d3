"""Evaluation sets, and the inputs that are made from them."""

from collections.abc import Iterable, Iterator
from itertools import accumulate

from hjtools.analysers.suw.analyser import SuwAnalyser
from hjtools.core.sentence import BUNSETSU_LABEL, LUW_LABEL, Sentence, Word
from hjtools.io import formats
from hjtools.io.source import Source
from recipes import corpora

_LAYER_KEYS = ("LUW", "Bunsetu")


def raw_text(gold: Iterable[Sentence]) -> list[str]:
    """A sentence a line."""
    return [sentence.comment("text") or sentence.text for sentence in gold]


def words_only(gold: Iterable[Sentence], keep: str = "") -> Iterator[Sentence]:
    """The gold SUWs, with no tree, and no other layer than the MISC item `keep`."""

    def bare(word: Word) -> Word:
        keys = (item.partition("=")[0] for item in word.misc.split("|"))
        hidden = {key: "" for key in keys if key.startswith(_LAYER_KEYS) and key != keep}
        return word.with_misc(hidden)._replace(head="_", deprel="_")

    return (Sentence(list(map(bare, sentence.words))) for sentence in gold)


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
        path = next(corpora.ROOT.glob(f"OpenCHJ-*/**/{name}"))
        sentence = next(s for s in formats.read(path) if s.comment("start") == start)
        labels = [
            {BUNSETSU_LABEL: "I" if i or j else "B", LUW_LABEL: "I" if j else "B"}
            for bunsetsu in text.split(" | ")
            for i, luw in enumerate(bunsetsu.split(" "))
            for j, _ in enumerate(luw.split("+"))
        ]
        result.append(
            Sentence([w.with_misc(x) for w, x in zip(sentence.words, labels, strict=True)])
        )
    return result


def in_bunsetsu(texts: list[str], analyse: SuwAnalyser) -> Sentence:
    """hj-suw's words for a sentence whose bunsetsu are given."""
    [sentence] = analyse(" ".join(texts))
    starts = set(accumulate((len("".join(text.split())) for text in texts), initial=0))
    offsets = accumulate((len(word.form) for word in sentence.words), initial=0)
    labels = ({BUNSETSU_LABEL: "B" if at in starts else "I", "SpaceAfter": "No"} for at in offsets)
    return Sentence(list(map(Word.with_misc, sentence.words, labels)), ["# period = modern"])


def shuffled(split: str) -> list[tuple[Sentence, Sentence]]:
    """Each shuffled GSD sentence with its original, both without commas."""
    analyse, pairs = SuwAnalyser("modern", split="lines"), []
    for line in (corpora.ROOT / f"reorder/{split}.tsv").read_text("utf-8").splitlines():
        _, text, places = line.split("\t")
        texts = text.split("|")
        original = [text for _, text in sorted(zip(map(int, places.split()), texts, strict=True))]
        pairs.append((in_bunsetsu(texts, analyse), in_bunsetsu(original, analyse)))
    return pairs
