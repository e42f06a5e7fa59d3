"""A short-unit word, apart from its place in a sentence."""

from collections.abc import Sequence
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

CACHE_SIZE = 1 << 16
"""Words follow Zipf's law, so most per-word work is looked up. The bound keeps memory flat."""

SYMBOL_POS = ("補助記号", "空白")


class Token(Struct, frozen=True, cache_hash=True, gc=False):
    """Immutable, so equal words are one object. LUWs, bunsetsu and heads are the sentence's."""

    form: str
    lemma: str = "_"
    upos: str = "_"
    xpos: str = "_"
    feats: str = "_"
    deps: str = "_"

    cform: str = ""  # 活用形
    goshu: str = ""  # 語種
    reading: str = ""  # 語彙素読み
    lexeme: str = ""  # 語彙素; `lemma` differs from it where UD keeps a name's spelling
    orth: str = ""  # 書字形出現形
    orth_base: str = ""  # 書字形
    pron: str = ""  # 発音形出現形
    pron_base: str = ""  # 発音形
    word_form: str = ""  # 語形出現形
    form_base: str = ""  # 語形
    is_unknown: bool = False

    space_after: str = ""
    space_before: str = ""
    """Indentation, which only the first word of a line has."""
    source: str = ""
    """The spelling in the file, if it is not `form`."""
    page: str = ""
    line: str = ""
    """Set on the word that starts a printed line."""
    position: int | None = None
    """NINJAL's position, set after a gap in the source."""
    ruby: str = ""
    ruby_base: str = ""
    """What the ruby is on, unless that is just this word."""

    confidence: float | None = None
    alternatives: str = ""

    notes: tuple[tuple[str, str | None], ...] = ()
    """What other tools and users say of the word, as they wrote it. A flag has no value."""
    order: tuple[str, ...] = ()
    """The names of the word's items as its file had them, if not in alphabetical order."""

    def replace(self, **changes: object) -> "Token":
        return replace(self, **changes)

    def note(self, key: str) -> str:
        return dict(self.notes).get(key) or ""

    def with_note(self, key: str, value: str) -> "Token":
        return self.replace(notes=tuple({**dict(self.notes), key: value}.items()))


def surface(tokens: Sequence[Token]) -> str:
    """The spelling of a unit. A space is kept only between Latin words, as in `CS 5`."""
    text = tokens[0].form
    for before, token in pairwise(tokens):
        if before.space_after and before.form[-1].isascii() and token.form[0].isascii():
            text += " "
        text += token.form
    return text


def running_text(tokens: Sequence[Token]) -> str:
    """The words, with one space wherever the source had any."""
    spaced = [token.form + " " if token.space_after else token.form for token in tokens[:-1]]
    return "".join(spaced) + tokens[-1].form if tokens else ""
