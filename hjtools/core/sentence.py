"""The sentence: its short-unit words, and the layers that it has over them."""

from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass, field
from typing import TYPE_CHECKING, TypedDict, Unpack, cast

from hjtools.core import trees
from hjtools.core.errors import DataError
from hjtools.core.layers import Bunsetsu, Labels, Luw, Phrasing, Tree
from hjtools.core.token import Token, running_text, surface

if TYPE_CHECKING:
    from hjtools.io.words import Word, WordList

NO_PHRASING, NO_LABELS = Phrasing(), Labels()


class _Changes(TypedDict, total=False):
    tokens: list[Token]
    comments: list[str]
    extra_rows: list[tuple[int, str]]
    luws: list[Luw]
    phrasing: Phrasing
    tree: Tree | None
    partial: Labels


@dataclass
class Sentence:
    """Filters share these lists between sentences, so make a changed one with `replace`."""

    tokens: list[Token]
    comments: list[str] = field(default_factory=list)
    """Whole comment lines, `#` included."""
    extra_rows: list[tuple[int, str]] = field(default_factory=list)
    """CoNLL-U's range and empty-node rows, each with the number of words before it."""
    source: str = field(default="", compare=False)
    line: int = field(default=0, compare=False)
    _: KW_ONLY
    luws: list[Luw] = field(default_factory=list)
    phrasing: Phrasing = NO_PHRASING
    tree: Tree | None = None
    partial: Labels = NO_LABELS
    """Labels that only some words have. They count only while their layer is missing."""
    _words: "WordList | None" = field(default=None, compare=False, repr=False)

    def __post_init__(self) -> None:
        if self.tokens and not isinstance(self.tokens[0], Token):
            self.words = cast("list[Word]", self.tokens)

    def replace(self, **changes: Unpack[_Changes]) -> "Sentence":
        copy = object.__new__(Sentence)
        copy.__dict__.update(self.__dict__, _words=None, **changes)
        return copy

    def __getstate__(self) -> dict[str, object]:
        return {**self.__dict__, "_words": None}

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

    def require(self, layer: str) -> None:
        """Refuse a sentence that lacks `luw`, `bunsetsu` or `tree`."""
        if layer == "luw" and not self.luws:
            raise self.error("this sentence has no long-unit words: run hj-luw first")
        if layer == "bunsetsu" and not self.phrasing.spans:
            raise self.error("this sentence has no bunsetsu: run hj-bunsetsu first")
        if layer == "tree" and not self.tree:
            raise self.error("this sentence has no dependency tree: run hj-depparse first")

    @property
    def has_layers(self) -> bool:
        return bool(self.luws or self.phrasing.spans or self.tree or any(self.partial))

    @property
    def text(self) -> str:
        return running_text(self.tokens)

    @property
    def bunsetsu_heads(self) -> list[int]:
        """Derived from the word tree, or else as given; empty if there is neither."""
        if self.tree and self.phrasing.spans:
            return trees.bunsetsu_heads(self.tree.heads, self.phrasing.spans)
        return list(self.phrasing.heads)

    # The rest are views for users' programs, which see a sentence as CoNLL-U shows it.

    @property
    def bunsetsu(self) -> list[Bunsetsu]:
        result = [Bunsetsu(*span) for span in self.phrasing.spans]
        for bunsetsu in result:
            bunsetsu.form = surface(self.tokens[bunsetsu.start : bunsetsu.end])
        for bunsetsu, head in zip(result, self.bunsetsu_heads, strict=False):
            bunsetsu.head = head
        return result

    @property
    def heads(self) -> list[int]:
        """HEAD of each word: from 1, and 0 for the root."""
        return [head + 1 for head in self.tree.heads] if self.tree else []

    @property
    def words(self) -> "list[Word]":
        """A row for each word. A change to the list changes the sentence."""
        from hjtools.io.words import WordList

        if self._words is None or not self._words.is_current():
            self._words = WordList(self)
        return self._words

    @words.setter
    def words(self, words: "Iterable[Word]") -> None:
        from hjtools.io.words import assign

        assign(self, list(words))
