"""Two analyses of one text, cut into stretches that start and end together."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from hjtools.core.errors import DataError, position
from hjtools.core.sentence import Sentence
from hjtools.core.token import Token


def characters(words: Sequence[Token]) -> list[str]:
    """What is compared of each form: spacing and Unicode composition do not count."""
    forms = [word.form for word in words]
    text = "".join(forms)
    if text.isprintable() and " " not in text and unicodedata.is_normalized("NFC", text):
        return forms
    return [unicodedata.normalize("NFC", "".join(form.split())) for form in forms]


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
            self.text = self.ahead = "".join(characters(sentence.tokens))
        return sentence is not None

    def where(self) -> str:
        sentence, at = self.stretch[-1], len(self.text) - len(self.ahead)
        found = f"the {self.name} has {self.text[max(0, at - 8) : at]}→{self.ahead[:8]}"
        place = position(sentence.source, sentence.line)
        return f"{found} ({place})" if place else found


class Stretch(NamedTuple):
    system: list[Sentence]
    gold: list[Sentence]
    difference: str = ""
    """Where the texts differ, if they may and do."""


def stretches(
    system: Iterable[Sentence], gold: Iterable[Sentence], may_differ: bool = False
) -> Iterator[Stretch]:
    """With `may_differ`, one sentence may have another text than its fellow, as if reordered."""
    ours, theirs = _Side("system", system), _Side("gold", gold)
    while True:
        ended = [side for side in (ours, theirs) if not side.ahead and not side.advance()]
        if len(ended) == 2:
            return
        if ended:
            other = theirs if ended[0] is ours else ours
            raise DataError(f"the texts differ: the {ended[0].name} ends where {other.where()}")
        size = same = min(len(ours.ahead), len(theirs.ahead))
        if ours.ahead[:size] != theirs.ahead[:size]:
            same = next(i for i in range(size) if ours.ahead[i] != theirs.ahead[i])
        ours.ahead, theirs.ahead = ours.ahead[same:], theirs.ahead[same:]
        difference = ""
        if same < size:
            difference = f"the texts differ: {ours.where()}, but {theirs.where()}"
            is_one_to_one = len(ours.stretch) == len(theirs.stretch) == 1
            if not (may_differ and is_one_to_one):
                raise DataError(difference)
            ours.ahead = theirs.ahead = ""
        if not ours.ahead and not theirs.ahead:
            yield Stretch(ours.stretch, theirs.stretch, difference)
            ours.stretch, theirs.stretch = [], []
