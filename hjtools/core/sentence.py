"""The sentence record: one flat list of short-unit words, with longer units as spans over it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from hjtools.core.errors import DataError
from hjtools.io import misc
from hjtools.io.misc import UnidicInfo

LUW_LABEL = "LUWBILabel"
LUW_POS = "LUWPOS"
BUNSETSU_LABEL = "BunsetuBILabel"  # sic: UD Japanese's spelling
BUNSETSU_ROLE = "BunsetuPositionType"
BUNSETSU_HEAD = "BunsetuHead"

_LABELS = {"luw": (LUW_LABEL, "long-unit words"), "bunsetsu": (BUNSETSU_LABEL, "bunsetsu")}


class Word(NamedTuple):
    """A CoNLL-U row without its ID. Immutable, so equal words are shared and work is cached."""

    form: str
    lemma: str = "_"
    upos: str = "_"
    xpos: str = "_"
    feats: str = "_"
    head: str = "_"
    deprel: str = "_"
    deps: str = "_"
    misc: str = "_"

    def get(self, key: str) -> str:
        """The value of a MISC item, or an empty string."""
        return misc.unescape(misc.get(self.misc, key))

    def with_misc(self, changes: Mapping[str, str]) -> "Word":
        """A copy with MISC items set (already escaped), or removed where the value is empty."""
        return tuple.__new__(Word, (*self[:8], misc.update(self.misc, changes)))

    def attached(self, head: int, deprel: str) -> "Word":
        form, lemma, upos, xpos, feats, _, _, deps, items = self
        return tuple.__new__(Word, (form, lemma, upos, xpos, feats, str(head), deprel, deps, items))

    @property
    def info(self) -> UnidicInfo:
        return misc.unidic_info(self.misc)

    @property
    def space_after(self) -> str:
        return "" if "SpaceAfter=No" in self.misc else self.get("SpacesAfter") or " "


class Span(NamedTuple):
    """Words `start` to `end - 1` of a sentence, counted from 0."""

    start: int
    end: int


class Luw(NamedTuple):
    start: int
    end: int
    form: str
    pos: str
    lemma: str
    reading: str


# A named tuple's own constructor is a Python function, and several times slower.
_span = partial(tuple.__new__, Span)


def spans(starts: Sequence[int], length: int) -> list[Span]:
    return list(map(_span, pairwise([*starts, length])))


def surface(words: Sequence[Word]) -> str:
    """The spelling of a unit. A space is kept only between Latin words, as in `CS 5`."""
    parts = [words[0].form]
    for before, word in pairwise(words):
        is_latin = before.form[-1].isascii() and word.form[0].isascii()
        parts.append(" " + word.form if is_latin and before.space_after else word.form)
    return "".join(parts)


@dataclass(slots=True)
class Sentence:
    words: list[Word]
    comments: list[str] = field(default_factory=list)
    """Whole comment lines, `#` included."""
    extra_rows: list[tuple[int, str]] = field(default_factory=list)
    """Range and empty-node rows, each with the number of words before it."""
    source: str = field(default="", compare=False)
    line: int = field(default=0, compare=False)

    def comment(self, key: str) -> str:
        """The value of the comment `# key = value`, or an empty string."""
        for comment in self.comments:
            if key in comment:
                name, _, value = comment[1:].partition("=")
                if name.strip() == key:
                    return value.strip()
        return ""

    def error(self, message: str) -> DataError:
        return DataError(message, self.source, self.line)

    def with_words(self, words: list[Word]) -> "Sentence":
        return Sentence(words, self.comments, self.extra_rows, self.source, self.line)

    @property
    def text(self) -> str:
        """The words as running text, with one space wherever the source had any."""
        spaced = [word.form + " " if word.space_after else word.form for word in self.words[:-1]]
        return "".join(spaced) + self.words[-1].form

    def starts(self, label: str) -> list[int]:
        """Where the units of a B/I layer begin; empty unless every word has the label."""
        key, begin = label + "=", label + "=B"
        if not all(key in word.misc for word in self.words):
            return []
        return [i for i, word in enumerate(self.words) if i == 0 or begin in word.misc]

    @property
    def bunsetsu(self) -> list[Span]:
        return spans(self.starts(BUNSETSU_LABEL), len(self.words))

    @property
    def luws(self) -> list[Luw]:
        luws = []
        for start, end in spans(self.starts(LUW_LABEL), len(self.words)):
            first = self.words[start]
            form, info = surface(self.words[start:end]), first.info
            luws.append(Luw(start, end, form, first.get(LUW_POS), info.luw_lemma, info.luw_reading))
        return luws

    @property
    def heads(self) -> list[int]:
        """HEAD of each word (from 1; 0 is the root); empty unless every word has one."""
        if any(word.head == "_" for word in self.words):
            return []
        return [int(word.head) for word in self.words]

    def require(self, layer: str) -> None:
        """Refuse a sentence that lacks `luw`, `bunsetsu` or `tree`."""
        if layer == "tree" and not self.heads:
            raise self.error("this sentence has no dependency tree: run hj-depparse first")
        if layer in _LABELS and not self.starts(_LABELS[layer][0]):
            raise self.error(f"this sentence has no {_LABELS[layer][1]}: run hj-{layer} first")
