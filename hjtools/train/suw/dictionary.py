"""From a corpus to a dictionary checkpoint."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from hjtools.core.periods import NARA
from hjtools.core.sentence import Sentence
from hjtools.grammar.conjugation import Stem
from hjtools.grammar.entry import Entry
from hjtools.grammar.lookup import standard_spelling, with_hiragana
from hjtools.io.formats import wordlist
from hjtools.train.suw import unknown
from hjtools.train.suw.attestations import Attestations
from hjtools.train.suw.export import export
from hjtools.train.suw.lexeme import Item, Lexeme, Spelling, identity
from hjtools.train.suw.lexicon import Lexicon
from hjtools.train.suw.modern import modern_words
from hjtools.train.suw.trainer import Corpus, Trainer
from hjtools.train.suw.voicing import voiced_entries

_CONTENT = ("名詞", "副詞", "形状詞-一般", "動詞", "形容詞")
_UNCOUNTED = 3  # a word that someone has listed counts as one seen a few times
_PRODUCTIVE = 20  # words of a kind of conjugation, for the corpus to count as having that kind


class Text(NamedTuple):
    """The sentences of one period in one corpus, spelled as they are looked up."""

    period: str
    sentences: list[list[Entry]]


@cache
def _spelled(entry: Entry, orth: str) -> Entry:
    return entry._replace(orth=orth)


def looked_up(entries: Sequence[Entry]) -> list[Entry]:
    text = "".join(entry.orth for entry in entries)
    text = standard_spelling(with_hiragana(text))
    spelled, start = [], 0
    for entry in entries:
        spelled.append(_spelled(entry, text[start : start + len(entry.orth)]))
        start += len(entry.orth)
    return spelled


def texts_of(corpus: Iterable[Sentence]) -> list[Text]:
    by_period = defaultdict(list)
    entry_of = cache(Entry.of)
    for sentence in corpus:
        by_period[sentence.comment("period")].append(
            looked_up(list(map(entry_of, sentence.tokens)))
        )
    return [Text(period, sentences) for period, sentences in by_period.items()]


def word_counts(lists: Iterable[Path], vocabulary: Iterable[Sentence]) -> Counter[Entry]:
    """The words of the lists, and the content words of corpora that give vocabulary only."""
    counts: Counter[Entry] = Counter()
    for path in lists:
        for entry, count in wordlist.read(path):
            counts[entry] += count or _UNCOUNTED
    for text in texts_of(vocabulary):
        counts.update(e for words in text.sentences for e in words if e.pos.startswith(_CONTENT))
    return counts


def _has_modern_types(entries: Iterable[Entry]) -> bool:
    return len({entry.lemma for entry in entries if entry.ctype.startswith("五段")}) >= _PRODUCTIVE


def _counts(texts: Sequence[Text]) -> Counter[Entry]:
    return Counter(entry for text in texts for sentence in text.sentences for entry in sentence)


def _with_voicing(text: Text, voiced: Mapping[Entry, Entry]) -> Text:
    if text.period == NARA:  # そ for ぞ, and もみち, are its sounds and not its spelling
        return text
    return Text(text.period, [[voiced.get(entry, entry) for entry in s] for s in text.sentences])


def prepare(
    texts: Sequence[Text],
    words: Mapping[Entry, int],
    raw: Attestations,
    from_unidic: bool,
    is_late: bool,
) -> tuple[list[Item], list[Corpus]]:
    """The lexicon, and the texts as numbers of its items."""
    counts = _counts(texts)
    lexicon = Lexicon(counts, raw)
    if from_unidic:
        lexicon.add_modern(modern_words(raw, is_late), _has_modern_types(counts))
    listed: Counter[Entry] = Counter()
    for entry, count in words.items():
        pron = "" if entry.ctype else entry.pron  # a list gives the lemma's, not the form's
        listed[entry._replace(orth=standard_spelling(entry.orth), pron=pron)] += count
    lexicon.add_list(listed)
    lexicon.add_generated(with_compound_verbs=is_late)
    voiced = voiced_entries(counts, lexicon.forms_of(counts))
    texts = [_with_voicing(text, voiced) for text in texts]
    counts = _counts(texts)
    lexicon.add_corpus(counts)

    items = [
        Item(e, Lexeme(e), Spelling(Stem("", ""), e.orth + e.pos, False)) for e in unknown.SPECIAL
    ]
    items += lexicon.items()
    index = {identity(item.entry): i for i, item in enumerate(items)}
    number = {entry: index[identity(entry)] for entry in counts}
    return items, [
        Corpus(text.period, [[number[entry] for entry in s] for s in text.sentences])
        for text in texts
    ]


def train_dictionary(
    corpora: Iterable[Iterable[Sentence]],
    folder: Path,
    *,
    words: Mapping[Entry, int],
    raw_texts: Sequence[Iterable[str]] = (),
    from_unidic: bool = True,
    is_late: bool = False,
    epochs: int = 6,
    seed: int = 0,
    log: Callable[[str], None] = lambda message: None,
) -> dict[str, object]:
    """Write a dictionary into `folder`, and return what its manifest should say of it."""
    raw = Attestations(raw_texts)
    texts = [text for corpus in corpora for text in texts_of(corpus)]
    items, numbered = prepare(texts, words, raw, from_unidic, is_late)
    log(f"{len(items):,} entries, {sum(len(text.sentences) for text in texts):,} sentences")
    trainer = Trainer(items, numbered, raw, seed)
    costs = trainer.train(epochs, log)
    entries = export(
        items, trainer.left.context, trainer.right.context, costs, trainer.seen, raw, folder
    )
    return {"entries": entries, "periods": list(costs)}
