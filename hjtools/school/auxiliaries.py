"""Auxiliaries: their names, patterns and meanings.

A meaning is struck out only by a rule of the textbooks that rests on the neighbouring words. Rules
that need the subject or the sense are left to the reader, who gets all the candidates.
"""

from collections.abc import Sequence
from typing import NamedTuple

from hjtools.school.word import NOMINALS, SchoolWord, at, ends_sentence


class _Auxiliary(NamedTuple):
    pattern: str
    meanings: str


_CLASSICAL = {
    "る": _Auxiliary("下二段型", "受身 尊敬 自発 可能"),
    "らる": _Auxiliary("下二段型", "受身 尊敬 自発 可能"),
    "ゆ": _Auxiliary("下二段型", "受身 自発 可能"),
    "らゆ": _Auxiliary("下二段型", "可能"),
    "す": _Auxiliary("下二段型", "使役 尊敬"),
    "さす": _Auxiliary("下二段型", "使役 尊敬"),
    "しむ": _Auxiliary("下二段型", "使役 尊敬"),
    "ふ": _Auxiliary("四段型", "反復 継続"),
    "ず": _Auxiliary("特殊型", "打消"),
    "き": _Auxiliary("特殊型", "過去"),
    "けり": _Auxiliary("ラ変型", "過去 詠嘆"),
    "つ": _Auxiliary("下二段型", "完了 強意"),
    "ぬ": _Auxiliary("ナ変型", "完了 強意"),
    "たり": _Auxiliary("ラ変型", "完了 存続"),
    "り": _Auxiliary("ラ変型", "完了 存続"),
    "む": _Auxiliary("四段型", "推量 意志 適当 勧誘 仮定 婉曲"),
    "むず": _Auxiliary("サ変型", "推量 意志 適当 勧誘 仮定 婉曲"),
    "らむ": _Auxiliary("四段型", "現在推量 現在の原因推量 現在の伝聞 現在の婉曲"),
    "けむ": _Auxiliary("四段型", "過去推量 過去の原因推量 過去の伝聞 過去の婉曲"),
    "べし": _Auxiliary("形容詞型", "推量 意志 可能 当然 命令 適当"),
    "べらなり": _Auxiliary("形容動詞型", "推量"),
    "まし": _Auxiliary("特殊型", "反実仮想 ためらいの意志 実現不可能な願望 推量"),
    "らし": _Auxiliary("特殊型", "推定"),
    "めり": _Auxiliary("ラ変型", "推定 婉曲"),
    "なり": _Auxiliary("ラ変型", "伝聞 推定"),
    "じ": _Auxiliary("特殊型", "打消推量 打消意志"),
    "まじ": _Auxiliary("形容詞型", "打消推量 打消意志 不可能 打消当然 禁止 不適当"),
    "ましじ": _Auxiliary("形容詞型", "打消推量"),
    "まほし": _Auxiliary("形容詞型", "願望"),
    "たし": _Auxiliary("形容詞型", "願望"),
    "ごとし": _Auxiliary("形容詞型", "比況 例示"),
    "ごとくなり": _Auxiliary("形容動詞型", "比況 例示"),
    "やうなり": _Auxiliary("形容動詞型", "比況 例示 様子 婉曲"),
}
_MODERN = {
    "れる": _Auxiliary("下一段型", "受身 尊敬 自発 可能"),
    "られる": _Auxiliary("下一段型", "受身 尊敬 自発 可能"),
    "せる": _Auxiliary("下一段型", "使役"),
    "させる": _Auxiliary("下一段型", "使役"),
    "しめる": _Auxiliary("下一段型", "使役"),
    "ない": _Auxiliary("形容詞型", "打消"),
    "ぬ": _Auxiliary("特殊型", "打消"),
    "た": _Auxiliary("特殊型", "過去 完了 存続 確認"),
    "う": _Auxiliary("無変化型", "推量 意志 勧誘"),
    "よう": _Auxiliary("無変化型", "推量 意志 勧誘"),
    "まい": _Auxiliary("無変化型", "打消推量 打消意志"),
    "たい": _Auxiliary("形容詞型", "希望"),
    "たがる": _Auxiliary("五段型", "希望"),
    "らしい": _Auxiliary("形容詞型", "推定"),
    "ます": _Auxiliary("特殊型", "丁寧"),
    "です": _Auxiliary("特殊型", "丁寧な断定"),
    "じゃ": _Auxiliary("特殊型", "断定"),
    "そうだ": _Auxiliary("形容動詞型", "様態 伝聞"),
    "ようだ": _Auxiliary("形容動詞型", "比況 推定 例示"),
    "みたいだ": _Auxiliary("形容動詞型", "比況 推定 例示"),
}
_COPULA = _Auxiliary("形容動詞型", "断定")
_OLD_HONORIFIC = _Auxiliary("四段型", "尊敬")  # 上代 す
# UniDic files these under their modern descendants.
_CLASSICAL_NAMES = {
    "れる": "る",
    "られる": "らる",
    "せる": "す",
    "させる": "さす",
    "しめる": "しむ",
    "たい": "たし",
    "らしい": "らし",
}
_CONJECTURES = ("む", "むず", "らむ", "べし", "べらなり", "まし")
_HONOURING = ("給う", "おわします", "おわす", "座す")
_HUMBLE = ("申す", "奉る", "聞こえる", "参る")  # す after these may only deepen the humility


def _entry(word: SchoolWord) -> _Auxiliary | None:
    if word.headword in ("なり", "たり", "だ") and word.is_copula:
        return _COPULA
    if word.headword == "す" and "四段" in word.token.xpos:
        return _OLD_HONORIFIC
    return (_CLASSICAL if word.is_classical else _MODERN).get(word.headword)


def name(word: SchoolWord, headword: str = "") -> None:
    """Make a word the auxiliary `headword`, or else the one that its token is."""
    if not headword:
        lemma = word.token.lemma
        if word.is_classical:
            headword = _CLASSICAL_NAMES.get(lemma, lemma if lemma in _CLASSICAL else word.kana)
        else:
            headword = "ぬ" if lemma == "ず" else word.kana
    word.pos, word.headword, word.kana = "助動詞", headword, headword
    if entry := _entry(word):
        word.conjugation, word.meanings = entry.pattern, tuple(entry.meanings.split())


def _voice(word: SchoolWord, before: SchoolWord, after: SchoolWord) -> str:
    is_honoured = after.token.lemma in _HONOURING
    if word.headword in ("る", "らる"):
        if is_honoured:
            return "受身 自発"
        return "尊敬" if before.token.lemma == "仰せる" else ""
    if is_honoured or after.is_auxiliary("らる"):
        return ""
    return "使役 謙譲" if before.token.lemma in _HUMBLE else "使役"


def _conjecture(word: SchoolWord, after: SchoolWord, is_final: bool, is_verse: bool) -> str:
    """む, らむ and けむ soften a modifier, and conjecture at the end of a sentence."""
    is_modifier = after.pos in NOMINALS and not is_verse  # a verse may stop before a noun
    is_nominal = after.is_one_of("は", "に", "も", "を", "が", "こそ", "より")
    if word.inflection == "連体形" and (is_modifier or is_nominal) and not is_final:
        return "仮定 婉曲" if word.headword in ("む", "むず") else ""
    if not is_final and word.inflection == "連体形":
        return ""
    return " ".join(m for m in word.meanings if not m.endswith(("仮定", "婉曲", "伝聞")))


def _is_counterfactual(words: Sequence[SchoolWord], i: int) -> bool:
    """ましかば, ませば, せば or another condition, up to and with this まし."""
    return any(
        word.inflection == "未然形" and at(words, j + 1).is_one_of("ば")
        for j, word in enumerate(words[: i + 1])
    )


def _keri(before: SchoolWord, after: SchoolWord, is_narrative: bool) -> str:
    goes_on = after.pos in ("接続助詞", "格助詞") and not after.is_one_of("と", "とて")
    is_state = before.is_copula or before.pos in ("形容詞", "形容動詞")
    is_discovery = is_state and after.pos not in NOMINALS
    return "過去" if goes_on or (is_narrative and not is_discovery) else ""


def _possible(words: Sequence[SchoolWord], i: int, is_verse: bool, is_quoted: bool) -> str:
    """The meanings that the context leaves; empty if it strikes none out."""
    before, word, after = at(words, i - 1), words[i], at(words, i + 1)
    match word.headword:
        case "る" | "らる" | "す" | "さす" | "しむ" if len(word.meanings) > 1:
            return _voice(word, before, after)
        case "つ" | "ぬ":
            return "強意" if after.is_auxiliary(*_CONJECTURES) else "完了"
        case "む" | "むず" if after.is_one_of("と") and at(words, i + 2).token.lemma == "為る":
            return "推量 意志"
        case "む" | "むず" | "らむ" | "けむ":
            is_final = ends_sentence(words, i) or bool(word.musubi)
            return _conjecture(word, after, is_final, is_verse)
        case "まし" if _is_counterfactual(words, i):
            return "反実仮想"
        case "けり":
            is_thought = after.is_one_of("と", "とて") or after.pos == "終助詞"
            return _keri(before, after, not (is_verse or is_quoted or is_thought))
        case "なり" if word.is_copula and word.inflection == "連体形":
            is_between_nouns = before.pos in NOMINALS and after.pos in NOMINALS
            return "断定 存在" if is_between_nouns else ""
    return ""


def narrow(words: Sequence[SchoolWord], i: int, is_verse: bool, is_quoted: bool) -> None:
    """Strike out the meanings that auxiliary `i` cannot have where it stands."""
    if words[i].is_classical and (possible := _possible(words, i, is_verse, is_quoted)):
        words[i].meanings = tuple(possible.split())
