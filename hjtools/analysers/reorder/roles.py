"""Which phrases may change places under one head, and leave the meaning as it was."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from hjtools.analysers.reorder.rewrite import is_comma
from hjtools.core.token import SYMBOL_POS, Token


class Role(Enum):
    SUBJECT = auto()  # or topic
    ARGUMENT = auto()  # a noun with any other case, or a quotation
    ADVERB = auto()
    CLAUSE = auto()
    ATTRIBUTE = auto()  # it modifies a noun
    CONJUNCTION = auto()
    FIXED = auto()  # a conjunct, an apposition, a floating numeral, or anything unrecognised


class Phrase(NamedTuple):
    role: Role
    marker: str
    """The particle that it ends in, or its case particle if は or も follows that."""
    length: int
    has_scope: bool
    """Whether it has a quantifier, whose meaning depends on what precedes it."""
    has_goal: bool
    has_relative_clause: bool
    has_comma: bool
    ends_in_comma: bool
    has_name: bool
    has_anaphor: bool
    has_pronoun: bool


_TIME = "time"  # stands for the marker of any phrase that says when
_CLEFT = "cleft"  # and for のは or ことは, whose predicate is all that follows
_CASES = ("を", "に", "で", "へ", "から", "まで", "より")
_TOPICS = ("は", "も")
_QUANTIFIERS = frozenset(
    "だけ しか ばかり のみ さえ すら こそ ずつ 誰 全員 皆 全て 全部 各 其々".split()
)
_ANAPHORS = frozenset("其の 其れ 其処 そう そんな 其方 此れ 同 同じ".split())
_REFLEXIVES = frozenset(("自分", "自ら"))
_PRONOUNS = frozenset(("彼", "彼女"))
_TIMES = frozenset("年 月 日 時 年度 年間 度 回".split())
_TIME_NOUNS = frozenset(
    "今 現在 最近 今回 今後 普段 当時 今日 昨日 先日 今年 昨年 頃 後 間".split()
)
_HARMLESS_SYMBOLS = ("補助記号-読点", "補助記号-括弧")
PREDICATES = ("動詞", "形容詞", "助動詞", "接尾辞-動詞的", "接尾辞-形容詞的")
_QUOTED = (*PREDICATES, "助詞-終助詞")  # after anything else, と may join two nouns


def _is_date(words: Sequence[Token]) -> bool:
    """Or a number of times."""
    return words[-1].form in _TIMES and any(word.xpos.startswith("名詞-数詞") for word in words)


def _role_of_particle(words: Sequence[Token]) -> tuple[Role, str]:
    last = words[-1]
    if last.form in ("に", "は") and (_is_date(words[:-1]) or words[-2].lemma in _TIME_NOUNS):
        return Role.ADVERB, _TIME
    if last.form == "は" and words[-2].form == "と" and _role(words[:-1])[0] is Role.FIXED:
        return Role.SUBJECT, last.form  # the term that is being defined
    if last.form in _TOPICS and words[-2].xpos.startswith(("助詞", "助動詞", "副詞", "形容詞")):
        return _role(words[:-1])
    if last.xpos.startswith("助詞-接続助詞"):
        return Role.CLAUSE, ""
    if last.form == "は" and words[-2].lemma in ("の", "事"):
        return Role.SUBJECT, _CLEFT
    if last.form in ("が", *_TOPICS):
        return Role.SUBJECT, last.form
    if last.form in _CASES or (last.form == "と" and words[-2].xpos.startswith(_QUOTED)):
        return Role.ARGUMENT, last.form
    if last.form == "と" and words[-2].xpos.startswith(("副詞", "形状詞")):
        return Role.ADVERB, ""
    return (Role.ATTRIBUTE if last.form == "の" else Role.FIXED), last.form


def _role(words: Sequence[Token]) -> tuple[Role, str]:
    last = words[-1]
    if last.xpos.startswith("助詞") and len(words) > 1:
        return _role_of_particle(words)
    if last.xpos.startswith("接続詞"):
        return Role.CONJUNCTION, ""
    if last.xpos.startswith("連体詞") or last.cform.startswith("連体形"):
        return Role.ATTRIBUTE, ""
    if _is_date(words) or last.lemma in _TIME_NOUNS:
        return Role.ADVERB, _TIME
    if last.xpos.startswith("副詞") and last.form.endswith("て"):
        return Role.FIXED, ""  # it may be a verb that hj-suw has mistaken: 家へかえって来た
    is_manner = last.xpos.startswith("形容詞") or (last.form == "に" and len(words) > 1)
    if last.xpos.startswith("副詞") or last.xpos.endswith("副詞可能") or is_manner:
        return (Role.FIXED if last.cform.startswith("終止形") else Role.ADVERB), ""
    if last.xpos.startswith(PREDICATES) and last.cform.startswith(("連用形", "仮定形")):
        return Role.CLAUSE, ""
    return Role.FIXED, ""


def role_of(bunsetsu: Sequence[Token]) -> Role:
    return describe([bunsetsu]).role


def describe(bunsetsu: Sequence[Sequence[Token]]) -> Phrase:
    """A phrase, from the words of each of its bunsetsu."""
    top, tokens = bunsetsu[-1], [token for part in bunsetsu for token in part]
    words = [token for token in top if not token.xpos.startswith(SYMBOL_POS)]
    has_plain_ends = all(
        token.xpos.startswith(_HARMLESS_SYMBOLS) or not token.xpos.startswith(SYMBOL_POS)
        for token in (tokens[0], tokens[-1])
    )
    is_aside = tokens[0].form in ("(", "（")
    role, marker = _role(words) if words and has_plain_ends and not is_aside else (Role.FIXED, "")
    if role is Role.ADVERB and len(bunsetsu) > 1 and top[0].xpos.startswith(("動詞", "形")):
        role = Role.CLAUSE  # 背が高く
    lemmas = {token.lemma for token in tokens}
    # Further in, an anaphor has the phrase's own words to refer to.
    opening = {token.lemma for part in bunsetsu[:2] for token in part}
    return Phrase(
        role,
        marker,
        length=len(bunsetsu),
        has_scope=any(
            word.lemma in _QUANTIFIERS or word.form == "も" or word.xpos.startswith("名詞-数詞")
            for word in words
        ),
        has_goal=marker == "に" or not lemmas.isdisjoint(("へ", "まで")),
        has_relative_clause=any(
            part[-1].cform.startswith("連体形") and part[-1].xpos.startswith(("動詞", "助動詞"))
            for part in bunsetsu[:-1]
        ),
        has_comma=any(map(is_comma, tokens)),
        ends_in_comma=is_comma(top[-1]),
        has_name=any(token.xpos.startswith("名詞-固有名詞") for token in tokens),
        has_anaphor=not (_ANAPHORS.isdisjoint(opening) and _REFLEXIVES.isdisjoint(lemmas)),
        has_pronoun=not _PRONOUNS.isdisjoint(lemmas),
    )


def describe_siblings(
    phrases: Sequence[Sequence[Sequence[Token]]], head: Sequence[Token]
) -> list[Phrase]:
    """All the phrases of one head. なる and する have a complement, which belongs next to them."""
    described = list(map(describe, phrases))
    verb, last = head[0].lemma, described[-1]
    if verb in ("成る", "為る") and (last.marker in ("に", "と") or last.role is Role.ADVERB):
        described[-1] = last._replace(role=Role.FIXED)
    elif verb == "成る":
        return [p._replace(role=Role.ARGUMENT) if p.marker == "と" else p for p in described]
    return described


def _may_refer_to(earlier: Phrase, later: Phrase) -> bool:
    if earlier.has_name:
        return later.has_anaphor or later.has_pronoun
    return later.has_anaphor and (earlier.role in (Role.SUBJECT, Role.CLAUSE) or earlier.length > 2)


def may_overtake(earlier: Phrase, later: Phrase) -> bool:
    """Whether `later` may come before `earlier`."""
    if Role.FIXED in (earlier.role, later.role) or earlier.role is Role.CONJUNCTION:
        return False
    if earlier.role is later.role and earlier.role in (Role.SUBJECT, Role.CLAUSE):
        return False  # 象は鼻が長い; and clauses tell events in their order
    if earlier.marker and earlier.marker == later.marker:
        return False
    if earlier.marker in (_TIME, _CLEFT) and later.role is Role.CLAUSE:
        return False  # the clause would leave its scope
    if earlier.marker == "で" and later.has_relative_clause and not earlier.ends_in_comma:
        return False  # any predicate can have a place: 高校で同じ組だった友人に会った
    if earlier.marker == "から" and later.has_goal:
        return False
    if (later.has_comma and not earlier.ends_in_comma) or (
        earlier.has_comma and not later.has_comma
    ):
        return False  # it would join another of the groups that the writer's commas make
    if (earlier.role is Role.ATTRIBUTE) != (later.role is Role.ATTRIBUTE):
        return False
    return not (_may_refer_to(earlier, later) or (earlier.has_scope and later.has_scope))
