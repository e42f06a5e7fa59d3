"""From a corpus to a dictionary checkpoint."""

from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path

from hjtools.grammar.entry import Entry
from hjtools.sentence import Sentence
from hjtools.train.suw.crf import train_crf
from hjtools.train.suw.export import export
from hjtools.train.suw.lexicon import Lexicon, normalised
from hjtools.train.suw.modern import classical_words
from hjtools.train.suw.spelling import Attestations


def _entries(sentence: Sentence) -> list[Entry]:
    return [normalised(Entry.of(word)) for word in sentence.words]


def train_dictionary(
    corpus: Iterable[Sentence],
    folder: Path,
    *,
    vocabulary: Iterable[Sentence] = (),
    words: Iterable[Entry] = (),
    raw_text: Iterable[str] = (),
    from_unidic: bool = True,
    epochs: int = 8,
    seed: int = 0,
    log: Callable[[str], None] = lambda message: None,
) -> int:
    """Write a dictionary into `folder`, and return the number of its entries."""
    sentences = list(map(_entries, corpus))
    raw = Attestations(raw_text)
    lexicon = Lexicon(raw)
    lexicon.add_corpus(Counter(entry for sentence in sentences for entry in sentence))
    lexicon.add_list(words)
    lexicon.add_vocabulary(Counter(entry for s in vocabulary for entry in _entries(s)))
    if from_unidic:
        lexicon.add_modern(classical_words())
    items = list(lexicon.items())
    log(f"{len(items):,} entries, {len(sentences):,} sentences")
    return export(train_crf(items, sentences, raw, epochs, seed, log), raw, folder)
