"""Two analyses of one text, cut into stretches that start and end together."""

import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from os.path import commonprefix

from hjtools.errors import DataError
from hjtools.misc import CACHE_SIZE
from hjtools.sentence import Sentence


@lru_cache(CACHE_SIZE)
def characters(form: str) -> str:
    """What is compared of a form: spacing and Unicode composition do not count."""
    return unicodedata.normalize("NFC", "".join(form.split()))


class _Side:
    def __init__(self, name: str, sentences: Iterable[Sentence]) -> None:
        self.name, self._sentences = name, iter(sentences)
        self.stretch: list[Sentence] = []
        self.text = ""  # of the last sentence
        self.ahead = ""  # the end of that text, which the other side has not yet matched

    def advance(self) -> bool:
        sentence = next(self._sentences, None)
        if sentence:
            self.stretch.append(sentence)
            self.text = self.ahead = "".join([characters(word.form) for word in sentence.words])
        return sentence is not None

    def where(self) -> str:
        sentence, at = self.stretch[-1], len(self.text) - len(self.ahead)
        place = ", ".join(
            filter(None, [sentence.source, sentence.line and f"line {sentence.line}"])
        )
        return f"the {self.name} has {self.text[max(0, at - 8) : at]}→{self.ahead[:8]}" + (
            place and f" ({place})"
        )


def stretches(
    system: Iterable[Sentence], gold: Iterable[Sentence]
) -> Iterator[tuple[list[Sentence], list[Sentence]]]:
    ours, theirs = _Side("system", system), _Side("gold", gold)
    while True:
        ended = [side for side in (ours, theirs) if not side.ahead and not side.advance()]
        if len(ended) == 2:
            return
        if ended:
            other = theirs if ended[0] is ours else ours
            raise DataError(f"the texts differ: the {ended[0].name} ends where {other.where()}")
        size = min(len(ours.ahead), len(theirs.ahead))
        same = (
            size
            if ours.ahead[:size] == theirs.ahead[:size]
            else len(commonprefix([ours.ahead, theirs.ahead]))
        )
        ours.ahead, theirs.ahead = ours.ahead[same:], theirs.ahead[same:]
        if same < size:
            raise DataError(f"the texts differ: {ours.where()}, but {theirs.where()}")
        if not ours.ahead and not theirs.ahead:
            yield ours.stretch, theirs.stretch
            ours.stretch, theirs.stretch = [], []
