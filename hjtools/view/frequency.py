"""A frequency list that compares works."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import copysign, log
from typing import NamedTuple

from hjtools.core.sentence import Sentence
from hjtools.core.token import CACHE_SIZE
from hjtools.io.formats.cells import write_row
from hjtools.search.units import Row, Unit
from hjtools.search.works import in_works

PER = 10_000


class Item(NamedTuple):
    """Homonyms differ in one of these: the two なり and the two 頼む in their `ctype`."""

    lemma: str
    reading: str
    pos: str
    ctype: str


def rate(count: int, words: int) -> float:
    return PER * count / words if words else 0.0


def keyness(count: int, words: int, other_count: int, other_words: int) -> float:
    """Log-likelihood (Rayson and Garside's G²), negative where the word is the rarer here."""
    share = (count + other_count) / (words + other_words)
    observed = ((count, words), (other_count, other_words))
    score = 2 * sum(n * log(n / (share * size)) for n, size in observed if n)
    return copysign(score, count * other_words - other_count * words)


def frequencies(sentences: Iterable[Sentence], unit: str, by: str = "work") -> Iterator[str]:
    """Commonest first. Punctuation is not counted."""
    examples: dict[Item, Unit] = {}

    @lru_cache(CACHE_SIZE)
    def item_of(word: Unit) -> Item | None:
        if word.is_symbol:
            return None
        item = Item(word.lemma, word.reading, word.pos, word.ctype)
        examples.setdefault(item, word)
        return item

    works: dict[str, Counter[Item]] = defaultdict(Counter)
    for work, sentence in in_works(sentences, by):
        works[work].update(filter(None, map(item_of, Row(sentence, unit).units)))
    pooled: Counter[Item] = Counter()
    for counts in works.values():
        pooled.update(counts)
    words = pooled.total()
    sizes = {work: counts.total() for work, counts in works.items()} if len(works) > 1 else {}

    compared = (f"{work}{kind}" for work in sizes for kind in ("", f" per_{PER}", " keyness"))
    yield write_row(("count", *Item._fields, "headword", "kana", f"per_{PER}", *compared))
    for item, count in sorted(pooled.items(), key=lambda pair: (-pair[1], pair[0])):
        figures = [f"{rate(count, words):.2f}"]
        for work, size in sizes.items():
            own = works[work][item]
            score = keyness(own, size, count - own, words - size)
            figures += [str(own), f"{rate(own, size):.2f}", f"{score:z.2f}"]
        # The figures are numbers to a spreadsheet, and only the words need guarding as text.
        text = write_row((str(count), *item, *examples[item].headword)).removesuffix("\n")
        yield "\t".join([text, *figures]) + "\n"
