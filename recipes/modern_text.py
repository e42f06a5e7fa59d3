"""Raw modern text for a teacher to label, as hj-suw cuts it."""

import random
from collections.abc import Callable, Iterator

from hjtools import SuwAnalyser
from hjtools.core.sentence import Sentence
from recipes.corpora import ROOT, files
from recipes.suw import works

WORDS = 3_000_000
TIMING_CHARACTERS = 400_000  # at the end of Wikinews, which no model may see
# Shorter sentences hold few choices of head, and longer ones are mostly lists.
_LENGTHS = range(10, 81)


def _news() -> list[str]:
    text = (ROOT / "Wikinews/articles.txt").read_text("utf-8")
    return text[:-TIMING_CHARACTERS].splitlines()[:-1]


def _wikipedia() -> list[str]:
    return (ROOT / "JaQuAD/contexts.txt").read_text("utf-8").splitlines()


def _kyoto() -> list[str]:
    paths = files("Kyoto-Wikipedia/*.txt")
    return [line for path in paths for line in path.read_text("utf-8").splitlines()]


def _aozora() -> list[str]:
    return [
        passage.strip()
        for work, row in works.aozora_index().items()
        if (row["kana"], row["kanji"], row["style"]) == ("new", "new", "colloquial")
        and not works.is_held_out(work)
        for passage in works.passages(work)
    ]


# Of the sentences.
_SHARES: dict[Callable[[], list[str]], float] = {
    _news: 0.3,
    _wikipedia: 0.35,
    _kyoto: 0.15,
    _aozora: 0.2,
}


def _sentences(lines: list[str]) -> Iterator[Sentence]:
    """Different sentences, from lines taken in a random order."""
    random.Random(0).shuffle(lines)
    seen = set()
    for sentence in SuwAnalyser("modern")(lines):
        text = sentence.text
        if len(sentence.tokens) in _LENGTHS and text.endswith("。") and text not in seen:
            seen.add(text)
            yield Sentence(sentence.tokens, [f"# text = {text}", "# period = modern"])


def sample(size: int = WORDS) -> Iterator[Sentence]:
    """About `size` words. When one corpus runs out, the others share its part."""
    rng, words = random.Random(0), 0
    shares = {_sentences(read()): share for read, share in _SHARES.items()}
    while shares and words < size:
        [source] = rng.choices(list(shares), list(shares.values()))
        if sentence := next(source, None):
            words += len(sentence.tokens)
            yield sentence
        else:
            del shares[source]
