"""Train the classifier that tells the period: logistic regression over kana n-grams."""

import json
import random
import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import torch

from hjtools import checkpoint
from hjtools.grammar.kana import HAS_KANJI, devoice, hiragana
from hjtools.period import WEIGHTS, ngrams
from hjtools.sentence import Sentence
from hjtools.suw import lookup
from hjtools.suw.dictionary import find_dictionary
from hjtools.suw.tagger import Tagger
from recipes import corpora, modern

_SAMPLES = 200_000  # for each class


def _texts(sentences: Iterable[Sentence]) -> list[str]:
    return [sentence.text for sentence in sentences]


def _split(paragraphs: Iterable[str]) -> list[str]:
    return [text for paragraph in paragraphs for text in re.findall("[^。]{4,}", paragraph)]


def _in_kana(texts: list[str], rng: random.Random) -> list[str]:
    """Modern text with fewer kanji, so that many kana are not taken for a sign of age."""
    tagger = Tagger(find_dictionary("modern"))
    return [
        "".join(
            hiragana(w.info.reading)
            if HAS_KANJI.search(w.form) and not w.get("CForm") and rng.random() < 0.7
            else w.form
            for w in tagger.words(*lookup.characters(text))
        )
        for text in texts
    ]


def _sources(rng: random.Random) -> list[list[tuple[int, list[str]]]]:
    """For the modern and then the old class: each source's weight and sentences."""
    genji, gsd, stories = (
        _texts(corpora.genji("train")),
        _texts(corpora.gsd("train")),
        _texts(corpora.stories()),
    )
    literary = _split(line for work in ("682", "43289", "389") for line in corpora.aozora(work))
    new = [
        (4, gsd),
        (2, _texts(modern.wikipedia())),
        (2, stories),
        (2, _in_kana(gsd + stories, rng)),
    ]
    new += [(1, _texts(corpora.speeches("train")))]
    new += [(1, corpora.annotation_lines("modern-casual.txt"))]
    old = [
        (5, genji),
        (1, list(map(devoice, genji))),
        (3, list(corpora.waka("ＫＷＸ"))),
        (3, literary),
    ]
    return [new, old]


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
        for sources in _sources(rng)
        for _, texts in rng.choices(sources, [weight for weight, _ in sources], k=_SAMPLES)
    ]
    counts = Counter(gram for sample in samples for gram in sample)
    number = {gram: i for i, gram in enumerate(gram for gram, count in counts.items() if count > 5)}
    rows = [[number[gram] for gram in sample if gram in number] for sample in samples]
    features = torch.tensor([i for row in rows for i in row])
    owner = torch.repeat_interleave(torch.tensor([len(row) for row in rows]))
    is_old = (torch.arange(len(rows)) >= _SAMPLES).float()
    weights = torch.zeros(len(number), requires_grad=True)
    optimiser = torch.optim.LBFGS([weights], max_iter=120, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimiser.zero_grad()
        logits = torch.zeros(len(rows)).index_add(0, owner, weights.index_select(0, features))
        total = torch.nn.functional.binary_cross_entropy_with_logits(
            logits, is_old, reduction="sum"
        )
        total = total + 3 * weights.square().sum()
        total.backward()
        return total

    optimiser.step(loss)
    kept = {
        gram: round(w, 2) for gram, w in zip(number, weights.tolist(), strict=True) if abs(w) > 0.1
    }
    with checkpoint.staged(folder) as new:
        text = json.dumps({"heian": kept}, ensure_ascii=False, separators=(",", ":"))
        (new / WEIGHTS).write_text(text, encoding="utf-8")
        checkpoint.write_manifest(new, "period", {"licence": "CC BY-SA 4.0", "ngrams": len(kept)})
