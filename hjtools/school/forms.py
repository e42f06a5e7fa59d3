"""活用形 as the school names it, where two forms are spelt alike."""

from collections.abc import Sequence

from hjtools.school.word import SchoolWord, at, ends_sentence

_FINAL_LIKE_ATTRIBUTIVE = ("四段活用", "一段活用", "四段型")
_AFTER_FINAL = ("べし", "らむ", "らし", "めり", "まじ", "べらなり")
_INTERROGATIVES = ("いか", "いづ", "いつ", "いく", "なに", "など", "なぞ", "たれ")


def can_be(word: SchoolWord, inflection: str) -> bool:
    """Whether the word is spelt as it would be in this form."""
    if word.inflection == inflection:
        return True
    pair = {word.inflection, inflection}
    if word.is_auxiliary("じ", "らし"):
        return pair <= {"終止形", "連体形", "已然形"}
    if pair == {"終止形", "連体形"}:
        return word.conjugation.endswith(_FINAL_LIKE_ATTRIBUTIVE) or word.is_auxiliary("まし")
    return pair == {"已然形", "命令形"} and word.conjugation.endswith(("四段活用", "ラ行変格活用"))


def is_interrogative(word: SchoolWord) -> bool:
    return word.pos in ("代名詞", "副詞", "形容動詞") and word.kana.startswith(_INTERROGATIVES)


def _ends_plain_statement(words: Sequence[SchoolWord], i: int) -> bool:
    """Nothing in the sentence calls for a 連体形 at its end: no question, and no subject in の."""
    if not ends_sentence(words, i):
        return False
    start = i
    while at(words, start).pos == "助動詞":
        start -= 1
    has_subject = at(words, start).pos != "名詞" and at(words, start - 1).is_one_of("の", "が")
    return not has_subject and not any(
        is_interrogative(word) or word.is_one_of("ぞ", "なむ", "や", "か") for word in words[:i]
    )


def settle(words: Sequence[SchoolWord], i: int) -> None:
    """Name the form of word `i` by what follows it."""
    word, after = words[i], at(words, i + 1)
    if word.inflection == "命令形" and after.is_auxiliary("り"):
        word.inflection = "已然形"  # UniDic follows the vowels of 上代; textbooks do not
    may_be_final = word.inflection == "連体形" and word.is_classical and can_be(word, "終止形")
    if may_be_final and (after.is_auxiliary(*_AFTER_FINAL) or _ends_plain_statement(words, i)):
        word.inflection = "終止形"
