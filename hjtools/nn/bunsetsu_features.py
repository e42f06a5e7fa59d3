"""A bunsetsu as a row of embedding numbers. Nothing in it depends on the bunsetsu's neighbours."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from hjtools.core.layers import Span
from hjtools.core.token import CACHE_SIZE, SYMBOL_POS, Token
from hjtools.grammar.pos import FUNCTION_POS
from hjtools.nn.features import Features, keys

_LIGHT_POS = ("動詞-非自立可能", "形容詞-非自立可能", "接尾辞-動詞的", "接尾辞-形容詞的")
_LONGEST = 16  # characters; longer bunsetsu count as this long


class Keys(NamedTuple):
    """What each column stands for. The head is the last content word, as 提案 in 再提案された."""

    head: str
    first: str
    head_start: str
    head_end: str
    head_pos: str
    first_pos: str
    shape: str
    length: str
    ending: str
    ending_pos: str
    cform: str
    brackets: str
    function_words: str
    first_function: str
    second_function: str
    next_to_last_function: str
    comma: str


TABLES = ("words", "words", "characters", "characters", *["tags"] * 13)
"""The embedding table of each column."""
COLUMN = {name: column for column, name in enumerate(Keys._fields)}
COMMA, NO_COMMA = "comma", "no comma"


class _Word(NamedTuple):
    form: str
    lemma: str
    pos: str
    cform: str
    shape: str


@lru_cache(CACHE_SIZE)
def _word(form: str, lemma: str, xpos: str, cform: str) -> _Word:
    form, lemma, _, _, pos, _, cform, shape, _ = keys(Token(form, lemma, xpos=xpos, cform=cform))
    return _Word(form, lemma or form, pos, cform, shape)


def bunsetsu_keys(tokens: Sequence[Token]) -> Keys:
    everything = [_word(token.form, token.lemma, token.xpos, token.cform) for token in tokens]
    words = [word for word in everything if not word.pos.startswith(SYMBOL_POS)] or everything
    end = 1
    while end < len(words) and not words[end].pos.startswith((*FUNCTION_POS, *_LIGHT_POS)):
        end += 1
    first, head, last = words[0], words[end - 1], words[-1]
    function = [word.form for word in words[end:]]
    padded = ["", "", *function, "", ""]
    brackets = "".join(
        word.pos[-1] for word in everything if word.pos.endswith(("開", "閉", "句点"))
    )
    length = sum(len(word.form) for word in words)
    return Keys(
        head=head.lemma,
        first=first.lemma,
        head_start=head.form[:1],
        head_end=head.lemma[-1:],
        head_pos=head.pos,
        first_pos=f"first {first.pos} of {min(end, 3)}",
        shape=head.shape,
        length=f"length {min(length, _LONGEST)}",
        ending=f"ending {padded[-3]}",
        ending_pos=f"ending in {last.pos}",
        cform=f"form {last.cform}",
        brackets=f"brackets {brackets}",
        function_words=f"all {' '.join(function)}",
        first_function=f"with {padded[2]}",
        second_function=f"with {padded[3]}",
        next_to_last_function=f"then {padded[-4]}",
        comma=COMMA if everything[-1].pos == "補助記号-読点" else NO_COMMA,
    )


class BunsetsuVocabulary:
    def __init__(self, tables: dict[str, list[str]]) -> None:
        self.tables = tables
        numbers = {name: {key: i for i, key in enumerate(table)} for name, table in tables.items()}
        self._columns = [numbers[name] for name in TABLES]

    def encode(self, words: Sequence[Token], bunsetsu: Sequence[Span]) -> Features:
        rows = [
            [
                table.get(key, 0)
                for table, key in zip(self._columns, bunsetsu_keys(words[start:end]), strict=True)
            ]
            for start, end in bunsetsu
        ]
        return np.array(rows, dtype=np.int32)
