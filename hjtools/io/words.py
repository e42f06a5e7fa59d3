"""What users' programs see as `sentence.words`: a CoNLL-U row for each word."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from hjtools.core import offsets
from hjtools.core.errors import DataError
from hjtools.core.labels import with_labels
from hjtools.core.layers import Labels, Phrasing
from hjtools.core.sentence import Sentence
from hjtools.core.token import Token
from hjtools.grammar.pos import split_xpos
from hjtools.io import misc, rows
from hjtools.io.misc import UnidicInfo


class _Columns(NamedTuple):
    form: str
    lemma: str = "_"
    upos: str = "_"
    xpos: str = "_"
    feats: str = "_"
    head: str = "_"
    deprel: str = "_"
    deps: str = "_"
    misc: str = "_"


class Word(_Columns):
    """An immutable CoNLL-U row without its ID."""

    start: int | None = None
    end: int | None = None
    """With `start`, the word's characters in its line; None for a word of no sentence."""

    def get(self, key: str) -> str:
        """The value of a MISC item, or an empty string."""
        return misc.unescape(misc.split(self.misc).get(key) or "")

    def with_misc(self, changes: Mapping[str, str]) -> "Word":
        """A copy with MISC items set (already escaped), or removed where the value is empty."""
        return self._replace(misc=misc.update(self.misc, changes))

    @property
    def info(self) -> UnidicInfo:
        return UnidicInfo(*misc.split_slots(misc.split(self.misc).get(misc.INFO) or ""))

    @property
    def token(self) -> Token:
        return rows.read_row(self).token

    @property
    def pos(self) -> str:
        return split_xpos(self.xpos)[0]

    @property
    def ctype(self) -> str:
        return split_xpos(self.xpos)[1]

    @property
    def cform(self) -> str:
        return self.token.cform

    @property
    def reading(self) -> str:
        return self.token.reading

    @property
    def pron(self) -> str:
        return self.token.pron

    @property
    def goshu(self) -> str:
        return self.token.goshu

    @property
    def ruby(self) -> str:
        return self.token.ruby

    @property
    def confidence(self) -> float | None:
        return self.token.confidence

    @property
    def alternatives(self) -> str:
        return self.token.alternatives

    @property
    def space_after(self) -> str:
        return self.token.space_after


def _layers(sentence: Sentence) -> tuple[object, ...]:
    return sentence.tokens, sentence.luws, sentence.phrasing, sentence.tree, sentence.partial


def assign(sentence: Sentence, words: Sequence[Word]) -> None:
    """Give a sentence these words, and the layers that they carry."""
    try:
        read = list(map(rows.read_row, words))
    except ValueError as error:
        raise sentence.error(str(error)) from None
    bare = sentence.replace(tokens=[row.token for row in read])
    try:
        new = rows.with_rows(bare, read) if read else with_labels(bare, Labels())
    except DataError:
        # The words are changed one at a time, so their heads may be wrong for a while.
        labels = Labels._make(list(zip(*read, strict=True))[1:])
        new = bare.replace(luws=[], phrasing=Phrasing(), tree=None, partial=labels)
    sentence.tokens, sentence.luws, sentence.phrasing = new.tokens, new.luws, new.phrasing
    sentence.tree, sentence.partial = new.tree, new.partial


def _writing_back(method: Callable[..., Any]) -> Any:
    def change(words: "WordList", *arguments: Any, **options: Any) -> Any:
        result = method(words, *arguments, **options)
        words.write_back()
        return result

    return change


class WordList(list[Word]):
    """The words of a sentence, which follows every change to them."""

    def __init__(self, sentence: Sentence) -> None:
        super().__init__(Word(*rows.columns_of(row)) for row in rows.rows_of(sentence))
        for word, (start, end) in zip(self, offsets.in_line(sentence), strict=True):
            word.start, word.end = start, end
        self._sentence, self._shown = sentence, _layers(sentence)

    def is_current(self) -> bool:
        return self._shown == _layers(self._sentence)

    def write_back(self) -> None:
        assign(self._sentence, self)
        self._shown = _layers(self._sentence)

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)  # a copy belongs to no sentence

    __setitem__ = _writing_back(list.__setitem__)
    __delitem__ = _writing_back(list.__delitem__)
    __iadd__ = _writing_back(list.__iadd__)
    append = _writing_back(list.append)
    clear = _writing_back(list.clear)
    extend = _writing_back(list.extend)
    insert = _writing_back(list.insert)
    pop = _writing_back(list.pop)
    remove = _writing_back(list.remove)
    reverse = _writing_back(list.reverse)
    sort = _writing_back(list.sort)
