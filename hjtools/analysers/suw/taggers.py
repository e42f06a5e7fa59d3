"""The tagger of each period, opened when it is first needed."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from hjtools.analysers.suw.dictionary import Dictionary, find_dictionary
from hjtools.analysers.suw.pinning import Pinner
from hjtools.analysers.suw.style import Restyler
from hjtools.analysers.suw.tagger import Stretch, Tagger
from hjtools.analysers.suw.userdict import compile_words
from hjtools.grammar.entry import Entry

if TYPE_CHECKING:
    from hjtools.analysers.suw.confidence import Rater


class Taggers:
    def __init__(
        self,
        dictionary: str | Path | None,
        user_words: Sequence[Entry],
        taught: Sequence[Entry] = (),
    ) -> None:
        """With no `dictionary`, each period has its bundled one."""
        self._dictionary, self._user_words, self._taught = dictionary, user_words, taught
        self._by_period: dict[str, Tagger] = {}
        self._by_dictionary: dict[Dictionary, Tagger] = {}
        self._raters: dict[Tagger, Rater] = {}
        self.pinner = cache(Pinner)
        self.restyler = cache(self._restyler)

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        """MeCab does not pickle, so a copy opens its own."""
        return Taggers, (self._dictionary, self._user_words, self._taught)

    def _open(self, dictionary: Dictionary) -> Tagger:
        tagger = Tagger(dictionary)
        if self._user_words or self._taught:
            return Tagger(dictionary, [compile_words(self._user_words, tagger, self._taught)])
        return tagger

    def _restyler(self, tagger: Tagger) -> Restyler:
        users = {word.lemma for word in (*self._user_words, *self._taught)}
        return Restyler(tagger, self.pinner(tagger), kept=users)

    def of(self, period: str) -> Tagger:
        if period not in self._by_period:
            dictionary = find_dictionary(self._dictionary or period, period)
            if dictionary not in self._by_dictionary:
                self._by_dictionary[dictionary] = self._open(dictionary)
            self._by_period[period] = self._by_dictionary[dictionary]
        return self._by_period[period]

    def rate(self, stretches: Sequence[Stretch]) -> None:
        """Give the words of the stretches their confidence and alternatives."""
        from hjtools.analysers.suw.confidence import Rater  # it needs numpy

        by_tagger = defaultdict(list)
        for stretch in stretches:
            by_tagger[stretch.tagger].append(stretch)
        for tagger, its_stretches in by_tagger.items():
            if tagger not in self._raters:
                self._raters[tagger] = Rater(tagger)
            self._raters[tagger].rate(its_stretches)
