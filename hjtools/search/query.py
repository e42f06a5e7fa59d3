"""A query, its hits, and what it has to say about what it did not find."""

from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import NamedTuple, Self
from unicodedata import normalize

from hjtools.core.arguments import as_sentences
from hjtools.core.errors import UsageError
from hjtools.core.sentence import Sentence
from hjtools.core.token import running_text
from hjtools.search.compounds import bare_word
from hjtools.search.conditions import Having, Named, Valued
from hjtools.search.patterns import Either, One, matches
from hjtools.search.units import UNITS, Row, Unit

_MOST_LISTED = 8


class Hit(NamedTuple):
    """Units `first` to `last` of a row. `start` and `end` are its span of the sentence's words."""

    row: Row
    first: int
    last: int

    @property
    def sentence(self) -> Sentence:
        return self.row.sentence

    @property
    def start(self) -> int:
        return self.row.starts[self.first]

    @property
    def end(self) -> int:
        return self.row.starts[self.last + 1]

    @property
    def units(self) -> list[Unit]:
        return self.row.units[self.first : self.last + 1]

    @property
    def text(self) -> str:
        return running_text(self.sentence.tokens[self.start : self.end])


def _listed(names: Iterable[str]) -> str:
    names = list(dict.fromkeys(names))
    return ", ".join(names[:_MOST_LISTED]) + (" and more" if names[_MOST_LISTED:] else "")


class Query:
    """Finds a word, or a pattern in CQL, among SUWs or LUWs."""

    def __init__(self, query: str, unit: str = "suw") -> None:
        if not isinstance(query, str):
            raise UsageError(f"a query is a string, not {type(query).__name__}")
        if unit not in UNITS:
            raise UsageError(f"unit is suw or luw, not {unit!r}")
        from hjtools.search.cql import Reader  # so that other views do not load the parser

        reader = Reader(query)
        self.text, self.unit, self._pattern = query, unit, reader.pattern()
        self._links = reader.layers
        self._names = [test for test in reader.tests if isinstance(test, Named)]
        self._tags = [
            test
            for test in reader.tests
            if isinstance(test, Valued) and test.attribute not in ("form", "lemma")
        ]
        self._forms: set[str] = set()  # that are hits whatever their names
        self._cuts: dict[Named, str] = {}
        self.count = 0
        """Of the hits so far."""

    @classmethod
    def of_word(cls, word: str, unit: str) -> Self:
        """A bare word, which is also found as a form. None of its characters is CQL's."""
        if not word.strip():
            raise UsageError("the word to find is empty")
        query, named = cls("[]", unit), Named(normalize("NFC", word).strip())
        as_form = One(Having(lambda unit: unit.form in named.name.spellings))
        query.text, query._names, query._forms = word, [named], named.name.spellings
        query._pattern = Either([bare_word(named), as_form])
        return query

    @property
    def needs_layers(self) -> bool:
        return self.unit == "luw" or bool(self._links)

    def _require_layers(self, sentence: Sentence) -> None:
        """Up front, since a condition is not tried where others have failed."""
        if self._links - {"bunsetsu", "bunsetsu_head"} or (
            "bunsetsu_head" in self._links and not sentence.phrasing.heads
        ):
            sentence.require("tree")
        if self._links & {"bunsetsu", "bunsetsu_head"}:
            sentence.require("bunsetsu")

    def _look_for_misses(self, row: Row) -> None:
        for tag in self._tags:
            if not tag.has_held:
                tag.mask(row)
        for named in self._names:
            if not named.found and named not in self._cuts and not named.mask(row):
                forms = [unit.form for unit in row.units]
                if (at := "".join(forms).find(named.name.text)) >= 0:
                    edges, end = [0, *accumulate(map(len, forms))], at + len(named.name.text)
                    if at in edges and end in edges[edges.index(at) + 2 :]:
                        units = row.units[edges.index(at) : edges.index(end)]
                        self._cuts[named] = " ".join(unit.lemma for unit in units)

    def hits(self, row: Row) -> list[Hit]:
        if self._links:
            self._require_layers(row.sentence)
        found = [Hit(row, start, end - 1) for start, end in matches(self._pattern, row)]
        self.count += len(found)
        if not self.count:
            self._look_for_misses(row)
        return found

    def __call__(self, sentences: Sentence | Iterable[Sentence]) -> Iterator[Hit]:
        checked = as_sentences(sentences, "Query")
        return (hit for sentence in checked for hit in self.hits(Row(sentence, self.unit)))

    def warnings(self) -> Iterator[str]:
        """Why the hits so far may be fewer than was meant."""
        for named in self._names:
            word = named.name.text
            if left := [key[0] for key in named.found if key[:2] in named.modern]:
                lemmas = _listed(left)
                yield f"{word} leaves out the modern forms of {lemmas}: that lemma finds both"
            if others := _listed(
                lemma for form, lemma in named.written_alike if form not in self._forms
            ):
                yield f"{word} is also how the text writes {others}: that lemma finds those"
            if not self.count and not named.found:
                if named in self._cuts:
                    yield f"{word} is several words here: search for '{self._cuts[named]}'"
                if named.similar:
                    yield f"no word is named {word}: the nearest are {_listed(named.similar)}"
        if not self.count:
            yield from (f"no word has {tag.text}" for tag in self._tags if not tag.has_held)

    def homonyms(self) -> Iterator[str]:
        """The names that turned out to belong to several words."""
        for named in self._names:
            units = named.found.values()
            if len(words := {f"{u.lemma} ({u.ctype or u.pos})": None for u in units}) > 1:
                yield f"{named.name.text} names {_listed(words)}"
