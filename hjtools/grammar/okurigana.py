"""Analysed words in their usual spelling, where a text writes katakana for hiragana."""

import re
from collections.abc import Sequence
from functools import lru_cache

from hjtools.core.token import CACHE_SIZE, Token
from hjtools.grammar.kana import hiragana

_KATAKANA = re.compile("[ァ-ヶヽヾ]")
_HIRAGANA = re.compile("[ぁ-ゖ]")
_REPEAT_MARKS = str.maketrans("ヽヾ", "ゝゞ")


@lru_cache(CACHE_SIZE)
def in_hiragana(token: Token) -> Token:
    """治メ as 治め. Loanwords and names, whose lemmas are in katakana, stay as they are."""
    if not _KATAKANA.search(token.form) or _HIRAGANA.search(token.form):
        return token
    if token.xpos.startswith(("名詞-固有名詞", "記号", "補助記号")):
        return token
    is_noun = token.xpos.startswith("名詞")
    if is_noun and (token.lemma == "_" or _KATAKANA.search(token.lemma)):
        return token
    return token._replace(form=hiragana(token.form).translate(_REPEAT_MARKS))


@lru_cache(CACHE_SIZE)
def _is_katakana_grammar(form: str, xpos: str) -> bool:
    """Sentence-final ネ and ヨ are no sign: today's writers spell them so in hiragana text."""
    is_grammar = xpos.startswith(("助詞", "助動詞")) and xpos != "助詞-終助詞"
    return is_grammar and bool(_KATAKANA.match(form))


def usual_spelling(tokens: Sequence[Token]) -> Sequence[Token]:
    """The words with hiragana for katakana, if any particle or auxiliary is in katakana."""
    if any(_is_katakana_grammar(token.form, token.xpos) for token in tokens):
        return list(map(in_hiragana, tokens))
    return tokens
