"""Analysed words in their usual spelling, where a text writes katakana for hiragana."""

import re
from collections.abc import Sequence

from hjtools.core.token import Token
from hjtools.grammar.kana import hiragana

_KATAKANA = re.compile("[ァ-ヶヽヾ]")
_HIRAGANA = re.compile("[ぁ-ゖ]")
_REPEAT_MARKS = str.maketrans("ヽヾ", "ゝゞ")


def in_hiragana(token: Token) -> Token:
    """治メ as 治め. Loanwords and names, whose lemmas are in katakana, stay as they are."""
    if not _KATAKANA.search(token.form) or _HIRAGANA.search(token.form):
        return token
    if token.xpos.startswith(("名詞-固有名詞", "記号", "補助記号")):
        return token
    is_noun = token.xpos.startswith("名詞")
    if is_noun and (token.lemma == "_" or _KATAKANA.search(token.lemma)):
        return token
    return token.replace(form=hiragana(token.form).translate(_REPEAT_MARKS))


def usual_spelling(tokens: Sequence[Token]) -> Sequence[Token]:
    """The words with hiragana for katakana, if any particle or auxiliary is in katakana.

    Sentence-final ネ and ヨ are no sign: today's writers spell them so in hiragana text.
    """
    tags = [token.xpos for token in tokens if "ァ" <= token.form < "ヷ"]  # it starts in katakana
    if any(xpos.startswith(("助詞", "助動詞")) and xpos != "助詞-終助詞" for xpos in tags):
        return list(map(in_hiragana, tokens))
    return tokens
