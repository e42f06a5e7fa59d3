"""From a corpus to a dictionary checkpoint."""

from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path

from hjtools.core.sentence import Sentence
from hjtools.grammar.entry import Entry
from hjtools.train.suw.crf import train_crf
from hjtools.train.suw.export import export
from hjtools.train.suw.lexicon import Lexicon, normalised
from hjtools.train.suw.modern import old_words
from hjtools.train.suw.spelling import Attestations


def _entries(sentence: Sentence) -> list[Entry]:
    return [normalised(Entry.of(word)) for word in sentence.tokens]


def _productive_types(entries: Counter[Entry]) -> set[str]:
    """Conjugation types of a kind, such as 五段, that many different words of the corpus have."""
    words = {(entry.lemma, entry.ctype) for entry in entries if entry.cform.startswith("連体")}
    kinds = Counter(ctype.partition("-")[0] for _, ctype in words)
    return {entry.ctype for entry in entries if kinds[entry.ctype.partition("-")[0]] >= 20}


def train_dictionary(
    corpus: Iterable[Sentence],
    folder: Path,
    *,
    vocabulary: Iterable[Sentence] = (),
    words: Iterable[Entry] = (),
    raw_text: Iterable[str] = (),
    from_unidic: bool = True,
    is_late: bool = False,
    epochs: int = 6,
    seed: int = 0,
    log: Callable[[str], None] = lambda message: None,
) -> int:
    """Write a dictionary into `folder`, and return the number of its entries."""
    sentences = list(map(_entries, corpus))
    raw = Attestations(raw_text)
    lexicon = Lexicon(raw, is_late)
    entries = Counter(entry for sentence in sentences for entry in sentence)
    lexicon.add_corpus(entries)
    lexicon.add_list(words)
    lexicon.add_vocabulary(Counter(entry for s in vocabulary for entry in _entries(s)))
    if from_unidic:
        lexicon.add_modern(old_words(_productive_types(entries), is_late))
    items = list(lexicon.items())
    log(f"{len(items):,} entries, {len(sentences):,} sentences")
    return export(train_crf(items, sentences, raw, epochs, seed, log), raw, folder)
