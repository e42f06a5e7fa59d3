"""Train the classifier that tells the period: logistic regression over kana n-grams."""

import json
import random
import re
import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path

from sklearn.exceptions import ConvergenceWarning
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from hjtools.analysers.period import WEIGHTS, ngrams, pack
from hjtools.analysers.suw.analyser import SuwAnalyser
from hjtools.core.periods import MODERN, OLD_PERIODS, PERIODS
from hjtools.core.sentence import Sentence
from hjtools.core.token import Token
from hjtools.grammar.conjugation import lemma_ending, paradigm, stem_of
from hjtools.grammar.entry import Entry
from hjtools.grammar.kana import HAS_KANJI, devoice, hiragana, modernise
from hjtools.io import formats
from hjtools.nn import checkpoint
from recipes import corpora
from recipes.suw import labels, raw, works

Sources = list[tuple[float, list[str]]]
"""Each source's weight and sentences."""

_SAMPLES = dict.fromkeys(OLD_PERIODS, 36000) | {MODERN: 110_000}
_SLIGHT = 0.3  # nats; an n-gram that gives less is left out
_OLD_KANA = re.compile("[ゐゑ]|[あいな]つ[てた]|[かだ]つた|いふ|やう")
_EDITED = {
    "御[ざ座]": "ござ",
    "じや": "ぢや",
    "ふ(?=[てたで])": "う",
    "扠[々〳〵]+": "さてもさても",
    "扠": "さて",
    "是": "これ",
    "夫": "それ",
    "此": "この",
    "其": "その",
    "加様": "かやう",
    "成ら": "なら",
}


def _texts(sentences: Iterable[Sentence]) -> list[str]:
    return [sentence.text for sentence in sentences]


def _split(paragraphs: Iterable[str]) -> list[str]:
    pieces = (text for paragraph in paragraphs for text in re.findall("[^。]{4,80}。?", paragraph))
    return [text for text in pieces if re.search("[ぁ-ん].*[ぁ-ん]|候", text)]


def _respelled(word: Token, in_kana: bool) -> str:
    entry = Entry.of(word)
    ending = dict(paradigm(entry.ctype, entry.reading)).get(entry.cform)
    base = hiragana(entry.reading) if in_kana else entry.lemma
    stem = stem_of(base, "", lemma_ending(entry.ctype, entry.reading) if entry.ctype else "")
    if not stem or not stem.orth or entry.pos.startswith("助") or (entry.ctype and ending is None):
        return word.form
    if bool(HAS_KANJI.search(word.form)) == bool(HAS_KANJI.search(base)):
        return word.form
    if in_kana and entry.ctype.startswith("文語"):
        ending = ending and modernise(ending)
    return stem.spell(ending or "")


def _other_editions(sentences: Iterable[Sentence], in_kana: bool, rng: random.Random) -> list[str]:
    """With more kana or more kanji, so that neither is taken for a sign of the period."""
    editions = []
    for sentence in sentences:
        share, gap = rng.choice([0.6, 1.0]), rng.choice(["", "", " "]) if in_kana else ""
        forms = (
            _respelled(word, in_kana) if rng.random() < share else word.form
            for word in sentence.tokens
        )
        pairs = zip(forms, sentence.tokens, strict=True)
        editions.append("".join(f + gap if w.xpos.startswith("助詞") else f for f, w in pairs))
    return editions


def _as_edited(kyogen: str) -> str:
    """In the spelling of today's printed editions, and not the manuscript's."""
    for pattern, spelling in _EDITED.items():
        kyogen = re.sub(pattern, spelling, kyogen)
    return kyogen


def _aozora(style: str, kana: tuple[str, ...], rng: random.Random) -> Iterator[str]:
    """The start of each of 250 works, so that no long work sets the style."""
    names = [
        name
        for name, row in works.aozora_index().items()
        if row["style"] == style and row["kana"] in kana and not works.is_held_out(name)
    ]
    for name in rng.sample(names, 250):
        yield from _split(works.passages(name))[:250]


def _labelled(period: str) -> list[Sentence]:
    sentences = (s for genre in labels.GENRES for s in labels.read(f"train-{genre}"))
    return [sentence for sentence in sentences if sentence.comment("period") == period]


def _modern(rng: random.Random) -> Sources:
    fiction = [text for text in _aozora("colloquial", ("new",), rng) if not _OLD_KANA.search(text)]
    analysed = list(SuwAnalyser(MODERN, split="lines")(rng.sample(fiction, 15_000)))
    gsd = list(corpora.gsd("train"))
    return [
        (3, _texts(gsd)),
        (2, ["".join(text for text, _ in chunks) for chunks in corpora.wikipedia()]),
        (4, fiction),
        (3, _other_editions(analysed, True, rng)),
        (0.5, corpora.annotation_lines("modern-casual.txt")),
    ]


def _sources(period: str, rng: random.Random) -> Sources:
    if period == MODERN:
        return _modern(rng)
    labelled = _labelled(period)
    own = _texts(labelled)
    if period == "nara":
        return [
            (1, _split(raw.manyo())),
            (1, _texts(formats.read(corpora.WORK / "oncoj-train.conllu"))),
        ]
    if period == "heian":
        genji = list(corpora.genji("train"))
        waka = _texts(formats.read(corpora.WORK / "hachidaishu.conllu"))
        return [
            *((2, _texts(genji)), (2, _other_editions(genji, False, rng)), (3, own), (2, waka)),
            (1.5, list(map(devoice, _texts(genji) + waka))),
        ]
    if period == "kamakura":
        return [(4, own), (1, _other_editions(labelled, False, rng))]
    if period == "muromachi":
        kyogen = list(corpora.kyogen("train"))
        respelled = _other_editions(kyogen, False, rng)
        return [(2, _texts(kyogen)), (1, respelled), (2, list(map(_as_edited, respelled)))]
    if period == "edo":
        return [(1, own)]
    if period == "meiji":
        literary = list(_aozora("literary", ("old", "new"), rng))
        speeches = _texts(corpora.speeches("train"))
        return [(5, literary), (2, own), (2, speeches), (0.5, list(map(devoice, own)))]
    return [(1, list(_aozora("colloquial", ("old",), rng)))]


def _sample(text: str, rng: random.Random) -> list[str]:
    if rng.random() < 0.15:
        text = re.sub("[、，,。]", "", text)
    size = rng.randint(6, 40)
    start = rng.choice([0, max(0, len(text) - size), rng.randrange(max(1, len(text) - size))])
    grams = ngrams(text[start : start + size])
    # Half the samples lose their single characters, so that grammar counts for more than topic.
    return grams if rng.random() < 0.5 else [gram for gram in grams if len(gram) > 1]


def train(folder: Path) -> None:
    rng = random.Random(0)
    samples, periods = [], []
    for period in PERIODS:
        sources = _sources(period, rng)
        for _, texts in rng.choices(sources, [weight for weight, _ in sources], k=_SAMPLES[period]):
            samples.append(_sample(rng.choice(texts), rng))
            periods.append(period)
    counter = CountVectorizer(analyzer=list, min_df=8, dtype="float32")
    model = LogisticRegression(
        C=0.4, solver="saga", max_iter=8, fit_intercept=False, random_state=0
    )
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # it is near enough
        model.fit(counter.fit_transform(samples), periods)

    weights = dict(zip(model.classes_, model.coef_, strict=True))
    odds = zip(
        *((weights[period] - weights[MODERN]).tolist() for period in OLD_PERIODS), strict=True
    )
    kept = {
        gram: pack(row)
        for gram, row in zip(counter.get_feature_names_out(), odds, strict=True)
        if max(map(abs, row)) > _SLIGHT
    }
    with checkpoint.staged(folder) as new:
        content = json.dumps(kept, ensure_ascii=False, separators=(",", ":"))
        (new / WEIGHTS).write_text(content, encoding="utf-8")
        checkpoint.write_manifest(
            new, "period", {"licence": "CC BY-SA 4.0", "periods": OLD_PERIODS}
        )


if __name__ == "__main__":
    train(checkpoint.BUNDLED / "period")
