"""敬語: which words are honorific, of what kind, and whether a verb only serves another."""

from collections.abc import Sequence

from hjtools.core.token import Token
from hjtools.school.word import SchoolWord, at, host

RESPECTFUL, HUMBLE, POLITE, PLAIN = "尊敬", "謙譲", "丁寧", "敬語でない"

# By UniDic's lemma. These are the kinds of the full verbs.
_VERBS = {
    **dict.fromkeys(
        """給う 賜う 賜ぶ 給ぶ 賜わせる おわす おわします おわさう 座す 在す 坐す まします
        いますがり 宣う 宣わせる 仰せる 仰る 思す 思ほす 思し召す 聞こし召す 知ろし召す
        しろしめす 召す 御覧ずる 御覧 大殿籠る 遊ばす 下さる 為さる いらっしゃる
        召し上がる""".split(),
        (RESPECTFUL,),
    ),
    **dict.fromkeys(
        """給える 申す 申し上げる 聞こえさせる 奏する 啓する 承る 賜る 賜わる 罷る 罷り出る
        罷出でる 詣でる 参らせる 仕る 存ずる 伺う 差し上げる""".split(),
        (HUMBLE,),
    ),
    **dict.fromkeys(("奉る", "参る"), (HUMBLE, RESPECTFUL)),
    **dict.fromkeys(("侍る", "侍う", "候う", "候"), (HUMBLE, POLITE)),
    **dict.fromkeys(("聞こえる", "頂く", "致す"), (HUMBLE, PLAIN)),
    "遣わす": (RESPECTFUL, PLAIN),
    "御座る": (RESPECTFUL, POLITE),
}
# Verbs that follow another verb only to honour someone, with the kind that they then have.
_AFTER_VERBS = {
    **dict.fromkeys(("給う", "賜う", "おわします", "おわす", "座す", "まします"), RESPECTFUL),
    **dict.fromkeys(("給える", "奉る", "聞こえる", "聞こえさせる", "申す", "参らせる"), HUMBLE),
    **dict.fromkeys(("侍る", "侍う", "候う", "候"), POLITE),
}
_FOR_ARI = ("有る", "おわす", "おわします", "侍る", "侍う", "候う", "候", "御座る")
_AFTER_TE = ("居る", "有る", "見る", "置く", "仕舞う", "呉れる", "貰う", "下さる", "頂く")


def is_honorific_ending(token: Token) -> bool:
    """Such a verb is a word of its own, not the end of a compound."""
    return token.lemma in _AFTER_VERBS


def _is_subsidiary(words: Sequence[SchoolWord], i: int) -> bool:
    word, before = words[i], host(words, i)
    lemma = word.token.lemma
    if word.end - word.start > 1 and lemma not in ("参らせる", "聞こえさせる"):
        return False
    if not word.is_classical and before.is_one_of("て", "で"):
        return lemma in _AFTER_TE
    if before.is_one_of("て") and _AFTER_VERBS.get(lemma) == POLITE:
        return True
    if before.inflection != "連用形":
        return False
    if before.is_copula or before.pos in ("形容詞", "形容動詞"):
        return lemma in _FOR_ARI and before.token.lemma not in ("多い", "少ない", "近い")
    return lemma in _AFTER_VERBS


def _verb_kinds(words: Sequence[SchoolWord], i: int, parts: Sequence[Token]) -> tuple[str, ...]:
    lemma = next((part.lemma for part in parts if part.lemma in _VERBS), "")
    if parts[0].lemma == "御" and not lemma:
        return (RESPECTFUL,)
    kinds = _VERBS.get(lemma, ())
    if lemma == "聞こえる" and not words[i].is_classical:
        return ()
    is_honoured = _AFTER_VERBS.get(at(words, i + 1).token.lemma) == RESPECTFUL
    if POLITE in kinds and HUMBLE in kinds and is_honoured:
        return (HUMBLE,)  # 候ひ給ふ: politeness would come last
    if lemma == "参る" and host(words, i).is_one_of("に", "へ"):
        return (HUMBLE,)
    return kinds


def mark(words: Sequence[SchoolWord], i: int, parts: Sequence[Token], period: str) -> None:
    """`parts` are the tokens of word `i`."""
    word = words[i]
    lemma = word.token.lemma
    if word.is_auxiliary("ます", "です"):
        word.honorifics = (POLITE,)
    elif word.pos != "動詞":
        if parts[0].lemma == "御" and parts[0].form != "み" and len(parts) > 1:
            word.honorifics = (RESPECTFUL,) if period != "modern" else (RESPECTFUL, HUMBLE, POLITE)
    elif not _is_subsidiary(words, i):
        word.honorifics = _verb_kinds(words, i, parts)
    elif lemma == "侍う" and period == "heian" and host(words, i).pos == "動詞":
        word.honorifics = _verb_kinds(words, i, parts)  # 集まり候ふ is still "attend"
    else:
        word.note = "補助動詞"
        kind = _AFTER_VERBS.get(lemma)
        word.honorifics = (kind,) if kind else _VERBS.get(lemma, ())
