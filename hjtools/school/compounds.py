"""Whether two content words make one. No mark in the text says so, and textbooks differ."""

from hjtools.core.layers import owners
from hjtools.core.sentence import Sentence
from hjtools.grammar.kana import HAS_KANJI, devoice
from hjtools.school.honorifics import is_honorific_ending
from hjtools.school.verse import line_starts
from hjtools.school.word import SchoolWord

_NUMERAL = "名詞-数詞"
_COUNTING = (*"一二三四五六七八九十百千万皆", "みな", "ひとり", "ふたり")


def is_modifier(word: SchoolWord) -> bool:
    """A noun that follows it stays a noun: 親の対面す, 人の心憂し."""
    return word.is_one_of("の", "が") or word.inflection == "連体形"


def _are_one_noun(first: SchoolWord, second: SchoolWord, shares_luw: bool | None) -> bool:
    left, right = first.token, second.token
    is_one_kanji = len(second.form) == 1 and bool(HAS_KANJI.match(second.form))
    if left.xpos == _NUMERAL and ("数詞" in right.xpos or is_one_kanji):
        return True
    if left.xpos.endswith("人名-姓") and right.xpos.endswith("人名-名"):
        return True
    # Old prose sets a time or a number beside a noun with no particle: 今日人来, 兵二人.
    if right.xpos == _NUMERAL or second.form.startswith(_COUNTING):
        return False
    if "副詞可能" in left.xpos + right.xpos:
        return bool(shares_luw) and left.goshu == right.goshu == "漢"
    if shares_luw is not None:
        return shares_luw
    return left.goshu == "漢" and (right.goshu == "漢" or (is_one_kanji and len(first.form) > 1))


def _is_mimetic(word: SchoolWord) -> bool:
    """Such as さめざめ, which takes its と with it."""
    half = len(word.kana) // 2
    return (
        word.pos == "副詞" and half > 1 and devoice(word.kana[:half]) == devoice(word.kana[half:])
    )


class Compounds:
    """The evidence of one sentence: its long units if it has any, and the lines of a poem."""

    def __init__(self, sentence: Sentence) -> None:
        self._luws, self._line_starts = owners(sentence.luws), line_starts(sentence)

    def pos(self, before: SchoolWord, first: SchoolWord, second: SchoolWord) -> str:
        """The 品詞 of the compound, or an empty string if these are two words."""
        if _is_mimetic(first) and second.is_one_of("と"):
            return "副詞"
        is_one = second.start not in self._line_starts and self._joins(before, first, second)
        return second.pos if is_one else ""

    def _joins(self, before: SchoolWord, first: SchoolWord, second: SchoolWord) -> bool:
        left, right, luws = first.token, second.token, self._luws
        shares_luw = luws[first.end - 1] == luws[second.start] if luws else None
        match first.pos, second.pos:
            case "動詞", "動詞":
                is_free = is_honorific_ending(right) or right.lemma in ("為る", "有る")
                return first.inflection == "連用形" and not is_free and shares_luw is not False
            case "名詞", "動詞" if right.lemma == "為る":
                is_verbal = "サ変" in left.xpos and left.lemma not in ("物", "事")
                return second.form[0] in "じずぜ" or (is_verbal and not is_modifier(before))
            case "名詞", "名詞":
                return _are_one_noun(first, second, shares_luw)
            case "名詞", "形容詞":
                return first.form == "心" and not is_modifier(before)
            case "形容詞", "名詞" | "動詞" | "形容詞":
                return first.inflection == "語幹" and bool(shares_luw)
        return False
