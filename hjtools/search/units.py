"""A sentence as a query sees it: a row of short or long units, and the arcs between them."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache

from hjtools.core.layers import ROOT, owners
from hjtools.core.sentence import Sentence
from hjtools.core.token import CACHE_SIZE, SYMBOL_POS, Token
from hjtools.core.trees import head_words
from hjtools.grammar.headword import Headword, compound_headword, headword, inflected, lemma_of
from hjtools.grammar.pos import split_xpos

UNITS = ("suw", "luw")

Mask = int
"""A set of a sentence's units, or of the places between them: bit 0 stands for the first."""

_DIGITS = bytes.maketrans(b"\0\1", b"01")


def mask_of(flags: Iterable[bool]) -> Mask:
    return int(bytes(flags)[::-1].translate(_DIGITS), 2)


def members(mask: Mask) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


class Unit:
    """An SUW or LUW. Equal ones are one object, so that a test is made once for each."""

    def __init__(self, token: Token, words: Sequence[Token] = ()) -> None:
        self.token, self.words = token, words or (token,)
        self.form, self.lemma, self.reading = token.form, lemma_of(token), token.reading
        self.pos, self.ctype = split_xpos(token.xpos)
        self.is_symbol = self.pos.startswith(SYMBOL_POS)

    @cached_property
    def headword(self) -> Headword:
        if len(self.words) == 1 or self.pos.startswith("助"):  # について is not に付いて
            return headword(self.words[0] if len(self.words) == 1 else self.token)
        return compound_headword(self.words)

    @cached_property
    def spellings(self) -> tuple[str, ...]:
        """Its form, and what that would be in the headword's kanji or in kana."""
        return (self.form, *inflected(self.token)) if len(self.words) == 1 else (self.form,)


_suw = lru_cache(CACHE_SIZE)(Unit)


@lru_cache(CACHE_SIZE)
def _luw(form: str, pos: str, lemma: str, reading: str, parts: tuple[Unit, ...]) -> Unit:
    words = [part.token for part in parts]
    origins = {word.goshu for word in words} - {"記号"} or {"記号"}
    token = Token(
        form,
        lemma,
        words[-1].upos,
        pos,
        cform=words[-1].cform,
        goshu="" if "" in origins else origins.pop() if len(origins) == 1 else "混",
        reading=reading,
        pron="".join(word.pron for word in words),
    )
    return Unit(token, words)


class Row:
    """The units of one sentence. Arcs are worked out only if a query asks for them."""

    def __init__(self, sentence: Sentence, unit: str) -> None:
        self.sentence = sentence
        self.units = list(map(_suw, sentence.tokens))
        self.starts: Sequence[int] = range(len(self.units) + 1)
        """The first token of each unit, and the end of the last."""
        self._is_long = unit == "luw"
        if self._is_long:
            sentence.require("luw")
            suws = tuple(self.units)
            self.starts = [*(luw.start for luw in sentence.luws), len(suws)]
            self.units = [
                _luw(form, pos, lemma, reading, suws[start:end])
                for start, end, form, pos, lemma, reading in sentence.luws
            ]
        self.everything: Mask = (1 << len(self.units)) - 1
        self.known: dict[object, Mask] = {}
        """The units that meet each condition tried so far."""

    @cached_property
    def arcs(self) -> tuple[Sequence[int], Sequence[str]]:
        """Each unit's head and relation."""
        self.sentence.require("tree")
        tree, luws = self.sentence.tree, self.sentence.luws
        assert tree
        if not self._is_long:
            return tree
        owner, tops = owners(luws), head_words(tree.heads, luws)
        heads = [ROOT if tree.heads[top] == ROOT else owner[tree.heads[top]] for top in tops]
        return heads, [tree.relations[top] for top in tops]

    @cached_property
    def bunsetsu(self) -> list[int]:
        """The bunsetsu that each unit is in."""
        self.sentence.require("bunsetsu")
        owner = owners(self.sentence.phrasing.spans)
        return [owner[start] for start in self.starts[:-1]]

    @cached_property
    def bunsetsu_heads(self) -> list[int]:
        """The bunsetsu on which that of each unit depends."""
        heads = self.sentence.bunsetsu_heads
        return [heads[own] for own in self.bunsetsu]
