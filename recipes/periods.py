"""Train the classifier that tells the period: logistic regression over kana n-grams."""

import json
import random
import re
from collections import Counter
from collections.abc import Iterable
from itertools import accumulate
from pathlib import Path

import torch
from torch.nn.functional import cross_entropy, embedding_bag

from hjtools.analysers.period import MODERN, WEIGHTS, ngrams, pack
from hjtools.core.sentence import Sentence
from hjtools.core.token import Token
from hjtools.grammar.conjugation import lemma_ending, paradigm, stem_of
from hjtools.grammar.entry import Entry
from hjtools.grammar.kana import HAS_KANJI, devoice, hiragana
from hjtools.nn import checkpoint
from recipes import corpora, meiji, modern

# Training samples of each period, modern first. Kamakura has few texts and shares Heian's models,
# so it is told only on clear evidence.
_SAMPLES = {
    MODERN: 110_000,
    "heian": 110_000,
    "kamakura": 8_000,
    "muromachi": 50_000,
    "meiji": 70_000,
}


def _texts(sentences: Iterable[Sentence]) -> list[str]:
    return [sentence.text for sentence in sentences]


def _split(paragraphs: Iterable[str]) -> list[str]:
    return [text for paragraph in paragraphs for text in re.findall("[^。]{4,}", paragraph)]


def _respelled(word: Token, in_kana: bool) -> str:
    entry = Entry.of(word)
    ending = dict(paradigm(entry.ctype, entry.reading)).get(entry.cform)
    base = hiragana(entry.reading) if in_kana else entry.lemma
    stem = stem_of(base, "", lemma_ending(entry.ctype, entry.reading) if entry.ctype else "")
    if not stem or not stem.orth or entry.pos.startswith("助") or (entry.ctype and ending is None):
        return word.form
    is_change = bool(HAS_KANJI.search(word.form)) == in_kana != bool(HAS_KANJI.search(base))
    return stem.spell(ending or "") if is_change else word.form


def _other_editions(sentences: Iterable[Sentence], in_kana: bool, rng: random.Random) -> list[str]:
    """With more kana or more kanji, so that neither is taken for a sign of the period."""
    return [
        "".join(_respelled(w, in_kana) if rng.random() < 0.6 else w.form for w in s.tokens)
        for s in sentences
    ]


def _sources(rng: random.Random) -> dict[str, list[tuple[float, list[str]]]]:
    """For each period, each source's weight and sentences."""
    genji = list(corpora.genji("train"))
    kyogen, wikipedia, stories = (
        list(corpora.kyogen("train")),
        list(modern.wikipedia()),
        list(corpora.stories()),
    )
    gsd = _texts(corpora.gsd("train"))
    prose = (
        _split(corpora.aozora("832"))
        + ["".join(line.split()) for line in corpora.annotation_lines("heian-suw-dev.txt")] * 2
    )
    literary = [
        "".join(re.sub(r"/\w+", "", line).split())
        for line in corpora.annotation_lines("literary-trees.txt")
    ]
    expository = meiji.literary_texts() + literary[: corpora.MEIJI_TREES]
    return {
        MODERN: [
            *((4, gsd), (2, _texts(wikipedia)), (2, _texts(stories))),
            *(
                (2, _other_editions(wikipedia + 4 * stories, True, rng)),
                (1, corpora.annotation_lines("modern-casual.txt")),
            ),
        ],
        "heian": [
            *((4, _texts(genji)), (2, _other_editions(genji, False, rng))),
            *(
                (1, list(map(devoice, _texts(genji)))),
                (3, list(corpora.waka("ＫＷＸ"))),
                (1, prose),
            ),
        ],
        "kamakura": [(2, corpora.soga()), (1, literary[corpora.MEIJI_TREES : -12])],
        "muromachi": [(3, _texts(kyogen)), (1, _other_editions(kyogen, True, rng))],
        "meiji": [
            (4, _texts(corpora.speeches("train"))),
            (2, _split(corpora.meiji_prose())),
            (3, expository),
            (0.5, list(map(devoice, expository))),
        ],
    }


def _sample(text: str, rng: random.Random) -> str:
    if rng.random() < 0.15:
        text = re.sub("[、，,。]", "", text)
    size = rng.randint(4, 30)
    start = rng.choice([0, max(0, len(text) - size), rng.randrange(max(1, len(text) - size))])
    return text[start : start + size]


def train(folder: Path) -> None:
    rng = random.Random(0)
    samples = [
        ngrams(_sample(rng.choice(texts), rng))
        for period, sources in _sources(rng).items()
        for _, texts in rng.choices(sources, [weight for weight, _ in sources], k=_SAMPLES[period])
    ]
    # Half the samples lose their single characters, so that grammar counts for more than topic.
    samples = [
        [g for g in sample if len(g) > 1] if i % 2 else sample for i, sample in enumerate(samples)
    ]
    counts = Counter(gram for sample in samples for gram in sample)
    number = {gram: i for i, gram in enumerate(gram for gram, count in counts.items() if count > 5)}
    rows = [[number[gram] for gram in sample if gram in number] for sample in samples]
    features = torch.tensor([i for row in rows for i in row])
    offsets = torch.tensor([0, *accumulate(map(len, rows[:-1]))])
    periods = torch.repeat_interleave(torch.tensor(list(_SAMPLES.values())))
    weights = torch.zeros(len(number), len(_SAMPLES), requires_grad=True)
    optimiser = torch.optim.Adagrad([weights], lr=0.3, weight_decay=2 / len(rows))
    ends, generator = (
        torch.cat([offsets[1:], torch.tensor([len(features)])]),
        torch.Generator().manual_seed(0),
    )
    order = torch.cat([torch.randperm(len(rows), generator=generator) for _ in range(5)])
    for batch in torch.split(order, 4000):
        sizes = ends[batch] - offsets[batch]
        starts = sizes.cumsum(0) - sizes
        chosen = features[
            torch.repeat_interleave(offsets[batch] - starts, sizes) + torch.arange(int(sizes.sum()))
        ]
        optimiser.zero_grad()
        torch.autograd.backward(
            cross_entropy(embedding_bag(chosen, weights, starts, mode="sum"), periods[batch])
        )
        optimiser.step()

    odds = (weights[:, 1:] - weights[:, :1]).tolist()
    kept = {
        gram: pack(row) for gram, row in zip(number, odds, strict=True) if max(map(abs, row)) > 0.4
    }
    with checkpoint.staged(folder) as new:
        (new / WEIGHTS).write_text(
            json.dumps(kept, ensure_ascii=False, separators=(",", ":")), encoding="utf-8"
        )
        checkpoint.write_manifest(
            new, "period", {"licence": "CC BY-SA 4.0", "periods": list(_SAMPLES)[1:]}
        )


if __name__ == "__main__":
    train(checkpoint.BUNDLED / "period")
