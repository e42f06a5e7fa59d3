"""One short unit's 品詞, headword, 活用の種類, 活用形 and 音便, in the school's terms."""

import re
from functools import lru_cache

from hjtools.core.token import CACHE_SIZE, SYMBOL_POS, Token
from hjtools.grammar.headword import headword, inflected
from hjtools.grammar.kana import HAS_KANJI, devoice, modernise
from hjtools.grammar.pos import split_xpos
from hjtools.school import auxiliaries
from hjtools.school.word import SYMBOL, SchoolWord

# By the start of UniDic's POS; the first that fits counts. Other classes keep their names.
_CLASSES = {
    "接頭辞": "接頭語",
    "接尾辞": "接尾語",
    "形状詞-助動詞語幹": "助動詞",
    "名詞-助動詞語幹": "助動詞",
    "形状詞": "形容動詞",
    "助詞-準体助詞": "格助詞",
    "記号": "名詞",
    **dict.fromkeys(SYMBOL_POS, SYMBOL),
}
_INTERJECTORY = ("や", "よ", "を")  # UniDic has no 間投助詞
_VERB_TYPE = re.compile(r"(四段|五段|[上下][一二]段)-(.)")
_HIRAGANA = re.compile("[ぁ-ん]+")
_PARTICLE_NAMES = {"哉": "かな", "さえ": "さへ"}


@lru_cache(4096)
def _class(xpos: str) -> str:
    pos = split_xpos(xpos)[0]
    levels = pos.split("-")
    own = levels[1] if levels[0] == "助詞" and levels[1:] else levels[0]
    return next((name for start, name in _CLASSES.items() if pos.startswith(start)), own)


@lru_cache(4096)
def _conjugation(xpos: str) -> str:
    """文語四段-カ行 is カ行四段活用."""
    ctype = split_xpos(xpos)[1]
    name = ctype.removeprefix("文語")
    if match := _VERB_TYPE.match(name):
        return f"{match[2]}行{match[1]}活用"
    if ctype.startswith("文語形容詞"):
        return "シク活用" if ctype.endswith("シク") else "ク活用"
    return name[:4] + "活用" if "変格" in name else ""


def _inflection(token: Token) -> tuple[str, str]:
    """活用形 and 音便."""
    form, _, variant = token.cform.partition("-")
    sound_change = variant if variant.endswith("音便") else ""
    if sound_change == "撥音便" and not token.form.endswith(("ん", "ン", "む", "ム")):
        sound_change = "撥音便（無表記）"
    if token.xpos.endswith(("-ム", "-ラム", "-ケム", "-ズ", "-ヌ")) and token.form.endswith("ん"):
        sound_change = ""  # ん for む or ぬ is only a spelling
    return ("未然形" if form == "意志推量形" else form), sound_change


def _old_reading(token: Token, kana: str) -> str:
    return "ゆ" + kana[1:] if token.lemma == "行く" and "文語" in token.xpos else kana


@lru_cache(CACHE_SIZE)
def _spoken(token: Token) -> str:
    is_kana = not HAS_KANJI.search(token.form)
    return token.form if is_kana else _old_reading(token, inflected(token).kana)


@lru_cache(CACHE_SIZE)
def _names(token: Token, pos: str) -> tuple[str, str]:
    """The headword as the text would spell it, and in kana. UniDic's 可笑し is no use in class."""
    entry = headword(token)
    if pos.endswith("助詞"):
        name = _PARTICLE_NAMES.get(entry.spelling, entry.spelling)
        return name, name
    own = token.orth_base if token.cform else token.form
    if HAS_KANJI.search(token.form):
        return own or entry.spelling, _old_reading(token, entry.kana)
    # The text's kana may show another form of the word than the entry's: ゆく, まぼる, 紫だつ.
    is_other_form = modernise(devoice(own)) != modernise(devoice(entry.kana))
    is_trusted = pos == "接尾語" or not token.cform or (is_other_form and _HIRAGANA.fullmatch(own))
    kana = own if own and is_trusted else entry.kana or entry.spelling
    return kana, kana


def school_word(token: Token, place: int) -> SchoolWord:
    word = SchoolWord(token.form, place, place + 1, token, _class(token.xpos))
    if word.pos == SYMBOL:
        return word
    word.headword, word.kana = _names(token, word.pos)
    word.spoken = _spoken(token)
    word.inflection, word.sound_change = _inflection(token)
    word.conjugation = _conjugation(token.xpos)
    if token.xpos == "助動詞":
        return word  # without its conjugation, ぬ may be 完了 or 打消
    if word.pos == "助動詞":
        auxiliaries.name(word)
    elif word.pos == "終助詞" and word.headword in _INTERJECTORY:
        word.pos = "間投助詞"
    elif word.inflection == "語幹" and token.lemma == "同じい":
        word.inflection = "連体形"
    elif word.pos == "形容動詞":
        word.inflection = "語幹"
    return word
