"""What a bunsetsu does for its head, as its own words tell."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from hjtools.core.token import SYMBOL_POS, Token


class Role(Enum):
    SUBJECT = auto()  # or topic
    ARGUMENT = auto()  # a noun with any other case, or a quotation
    ADVERB = auto()
    CLAUSE = auto()
    ATTRIBUTE = auto()  # it modifies a noun
    CONJUNCTION = auto()
    FIXED = auto()  # a conjunct, an apposition, a floating numeral, or anything unrecognised


class Function(NamedTuple):
    role: Role
    marker: str = ""
    """The particle that it ends in, or its case particle if は or も follows that."""


TIME = "time"  # stands for the marker of any phrase that says when
CLEFT = "cleft"  # and for のは or ことは, whose predicate is all that follows
OPENER = "opener"  # and for a word that is a conjunction only at the start: そこで, また
PREDICATES = ("動詞", "形容詞", "助動詞", "接尾辞-動詞的", "接尾辞-形容詞的")
TIME_UNITS = frozenset("年 月 日 時 年度 年間 時間 週間 度 回".split())

_CASES = ("を", "に", "で", "へ", "から", "まで", "より", "にて")
_COMPOUND_CASES = tuple(
    """として について につき によって により において に対して に対し にとって に関して に関し
    を通じて をもって にわたって にわたり に際して に際し にあたって にあたり""".split()
)
_TOPICS = ("は", "も")
_TIME_NOUNS = frozenset(
    """今 現在 最近 今回 今後 普段 当時 当初 以後 頃 後 間 今日 本日 昨日 明日 先日 同日 翌日
    今週 先週 来週 今月 先月 来月 今年 昨年 去年 来年 同年 翌年""".split()
)
# UniDic cuts these into words of other kinds.
_CONJUNCTIONS = frozenset(
    """ところが だが ですが だけど けれど けれども でも しかしながら とはいえ しかるに だから
    ですから したがって 従って ちなみに つまり""".split()
)
_OPENERS = frozenset("そこで それで それでも それから それに すると また 次に 最後に".split())
_NEVER_VERBS = frozenset("やがて かつて 決して 初めて".split())
_QUOTED = (*PREDICATES, "助詞-終助詞")  # after anything else, と may join two nouns


def _is_time(words: Sequence[Token]) -> bool:
    """Or a number of times."""
    last = words[-1]
    is_date = last.form in TIME_UNITS and any(
        word.xpos.startswith("名詞-数詞") or word.form.endswith("曜") for word in words
    )
    return is_date or last.lemma in _TIME_NOUNS


def _of_particle(words: Sequence[Token]) -> Function:
    *rest, last = words
    previous = rest[-1]
    if last.form in ("に", "は") and (_is_time(rest) or previous.xpos == "接尾辞-名詞的-副詞可能"):
        return Function(Role.ADVERB, TIME)
    if last.form == "は" and previous.form == "と" and _of_words(rest).role is Role.FIXED:
        return Function(Role.SUBJECT, last.form)  # the term that is being defined
    if last.form in _TOPICS and previous.lemma in ("の", "事"):
        return Function(Role.SUBJECT, CLEFT)
    if last.form in _TOPICS and previous.xpos.startswith(("助詞", "助動詞", "副詞", "形容詞")):
        return _of_words(rest)
    if last.xpos.startswith("助詞-接続助詞"):
        return Function(Role.CLAUSE)
    if last.form == "が" and previous.xpos.startswith(PREDICATES):
        return Function(Role.CLAUSE)
    if last.form in ("が", *_TOPICS):
        return Function(Role.SUBJECT, last.form)
    if last.form in _CASES or (last.form == "と" and previous.xpos.startswith(_QUOTED)):
        return Function(Role.ARGUMENT, last.form)
    if last.form == "と" and previous.xpos.startswith(("副詞", "形状詞")):
        return Function(Role.ADVERB)
    return Function(Role.ATTRIBUTE if last.form == "の" else Role.FIXED, last.form)


def _compound_case(words: Sequence[Token]) -> str:
    """The particle and verb that act as one case particle after a noun, if it ends in such."""
    for at in range(max(len(words) - 3, 1), len(words) - 1):
        ending = "".join(word.form for word in words[at:])
        if ending in _COMPOUND_CASES and not words[at - 1].xpos.startswith(PREDICATES):
            return ending
    return ""


def _of_words(words: Sequence[Token]) -> Function:
    last = words[-1]
    if case := _compound_case(words):
        return Function(Role.ARGUMENT, case)
    if last.xpos.startswith("助詞") and len(words) > 1:
        return _of_particle(words)
    if last.xpos.startswith("接続詞"):
        return Function(Role.CONJUNCTION)
    if last.xpos.startswith("連体詞") or last.cform.startswith("連体形"):
        return Function(Role.ATTRIBUTE)
    if _is_time(words):
        return Function(Role.ADVERB, TIME)
    if last.xpos.startswith("副詞") and last.form.endswith("て") and last.form not in _NEVER_VERBS:
        return Function(Role.FIXED)  # it may be a verb that hj-suw has mistaken: 家へかえって来た
    is_manner = last.xpos.startswith("形容詞") or (last.form == "に" and len(words) > 1)
    if last.xpos.startswith("副詞") or last.xpos.endswith("副詞可能") or is_manner:
        return Function(Role.FIXED if last.cform.startswith("終止形") else Role.ADVERB)
    if last.xpos.startswith(PREDICATES) and last.cform.startswith(("連用形", "仮定形")):
        return Function(Role.CLAUSE)
    return Function(Role.FIXED)


def function_of(bunsetsu: Sequence[Token]) -> Function:
    words = [token for token in bunsetsu if not token.xpos.startswith(SYMBOL_POS)]
    text = "".join(word.form for word in words)
    if text in _CONJUNCTIONS:
        return Function(Role.CONJUNCTION)
    if text in _OPENERS:
        return Function(Role.CONJUNCTION, OPENER)
    return _of_words(words) if words else Function(Role.FIXED)


def role_of(bunsetsu: Sequence[Token]) -> Role:
    return function_of(bunsetsu).role
