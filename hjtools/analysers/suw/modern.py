"""Where we depart from the modern UniDic, to agree with UD Japanese GSD and with written text."""

import re

from hjtools.core.token import Token
from hjtools.grammar.entry import Entry

_NAMES = ("名詞-固有名詞-人名", "名詞-固有名詞-地名")
_FILLER = "感動詞-フィラー"
_DEMONSTRATIVES = {
    "あの": Entry("あの", "連体詞", "", "", "アノ", "彼の", "アノ", "和", "あの", "アノ"),
    "その": Entry("その", "連体詞", "", "", "ソノ", "其の", "ソノ", "和", "その", "ソノ"),
}
_STARTS_A_PHRASE = (
    "名詞",
    "代名詞",
    "接頭辞",
    "形容詞",
    "形状詞",
    "連体詞",
    "動詞",
    "補助記号-括弧開",
)
_MAY_NEED_MENDING = re.compile("[あそ]の")
_POINT = Entry("．", "補助記号-句点", lemma="．", goshu="記号", orth_base="．")


def token_of(entry: Entry, form: str) -> Token:
    if entry.orth == _POINT.orth:
        entry = _POINT  # UniDic reads that of 3.5 as the noun テン
    token = entry.token(form)
    # GSD keeps the spelling of these, where UniDic's lemma is in katakana or in full width.
    return token.replace(lemma=form) if form.isascii() or entry.pos.startswith(_NAMES) else token


def with_demonstratives(text: str, words: list[Token]) -> list[Token]:
    """UniDic learned あの from speech, as a filler. In writing a filler has a pause after it."""
    if not _MAY_NEED_MENDING.search(text):
        return words
    mended = words.copy()
    for i, word in enumerate(words[:-1]):
        is_doubtful = word.xpos == _FILLER and word.form in _DEMONSTRATIVES
        if is_doubtful and words[i + 1].xpos.startswith(_STARTS_A_PHRASE):
            mended[i] = (
                _DEMONSTRATIVES[word.form]
                .token(word.form)
                .replace(space_before=word.space_before, space_after=word.space_after)
            )
    return mended
