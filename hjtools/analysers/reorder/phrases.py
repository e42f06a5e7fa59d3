"""What must be known of a phrase before it is moved."""

from collections.abc import Sequence
from itertools import dropwhile
from typing import NamedTuple

from hjtools.analysers.reorder.rewrite import is_comma
from hjtools.analysers.reorder.roles import (
    TIME,
    TIME_UNITS,
    Function,
    Role,
    function_of,
)
from hjtools.core.token import SYMBOL_POS, Token

Bunsetsu = Sequence[Sequence[Token]]
"""The words of each."""


class Phrase(NamedTuple):
    role: Role
    marker: str
    length: int
    has_scope: bool
    """Whether it has a quantifier, whose meaning depends on what precedes it."""
    has_goal: bool
    has_relative_clause: bool
    has_comma: bool
    ends_in_comma: bool
    opens_with_count: bool
    is_pronoun: bool
    has_demonstrative: bool
    has_pronoun: bool
    """Whether it has one of the third person, or a reflexive."""
    has_noun: bool
    is_needed: bool = False
    """Whether it is the only modifier of a noun that cannot stand without one."""
    may_be_conjunct: bool = False
    """Whether it is a noun in と that only its head shows to be a complement: 医者となる."""


_QUANTIFIERS = frozenset(
    "だけ しか ばかり のみ さえ すら こそ ずつ 誰 全員 皆 全て 全部 各 其々".split()
)
_DEMONSTRATIVES = frozenset(
    """其の 其れ 其処 そう そんな 其方 其々 此れ 両者 同 同じ 同社 同氏 同市 同県 同国 同校
    同書""".split()
)
_PRONOUNS = frozenset("彼 彼女 自分 自ら".split())
_HARMLESS_SYMBOLS = ("補助記号-読点", "補助記号-括弧")
_NOUNS = ("名詞", "代名詞", "接尾辞-名詞的", "助詞-準体助詞", "記号")
_BOUND_NOUNS = frozenset(
    "事 物 訳 所 筈 積もり 様 通り 為 予定 方針 見込み 見通し 模様 感じ 程度 一種 総称".split()
)
_NAMING_VERBS = frozenset("成る 為る 呼ぶ 言う 見做す 称する 名付ける".split())


def _function(bunsetsu: Bunsetsu) -> Function:
    first, top = bunsetsu[0][0], bunsetsu[-1]
    has_plain_ends = all(
        token.xpos.startswith(_HARMLESS_SYMBOLS) or not token.xpos.startswith(SYMBOL_POS)
        for token in (first, top[-1])
    )
    is_set_apart = first.form in ("(", "（") or "\u3000" in top[-1].space_after
    if is_set_apart or not has_plain_ends:
        return Function(Role.FIXED)
    function = function_of(top)
    is_predicate = len(bunsetsu) > 1 and top[0].xpos.startswith(("動詞", "形"))
    if function.role is Role.ADVERB and is_predicate:
        return function._replace(role=Role.CLAUSE)  # 背が高く
    return function


def _is_count(bunsetsu: Sequence[Token]) -> bool:
    """Whether it starts with a number and counter that may count the phrase before it."""
    rest = list(dropwhile(lambda word: word.xpos.startswith("名詞-数詞"), bunsetsu))
    has_number = len(rest) < len(bunsetsu) or rest[0].lemma in ("一人", "二人")
    if not has_number or not rest or rest[0].form in TIME_UNITS:
        return False
    return len(rest) == 1 or not rest[1].xpos.startswith("助詞-格助詞")


def _describe(bunsetsu: Bunsetsu) -> Phrase:
    top, tokens = bunsetsu[-1], [token for part in bunsetsu for token in part]
    role, marker = _function(bunsetsu)
    lemmas = {token.lemma for token in tokens}
    # Further in, a demonstrative has the phrase's own words to refer to.
    opening = {token.lemma for part in bunsetsu[:2] for token in part}
    return Phrase(
        role,
        marker,
        length=len(bunsetsu),
        has_scope=any(
            word.lemma in _QUANTIFIERS or word.form == "も" or word.xpos.startswith("名詞-数詞")
            for word in top
        ),
        has_goal=marker == "に" or not lemmas.isdisjoint(("へ", "まで")),
        has_relative_clause=any(
            part[-1].cform.startswith("連体形") and part[-1].xpos.startswith(("動詞", "助動詞"))
            for part in bunsetsu[:-1]
        ),
        has_comma=any(map(is_comma, tokens)),
        ends_in_comma=is_comma(top[-1]),
        opens_with_count=_is_count(bunsetsu[0]),
        is_pronoun=len(bunsetsu) == 1 and top[0].xpos.startswith("代名詞"),
        has_demonstrative=not _DEMONSTRATIVES.isdisjoint(opening),
        has_pronoun=not _PRONOUNS.isdisjoint(lemmas),
        has_noun=any(token.xpos.startswith(_NOUNS) for token in tokens),
    )


def _is_complement(last: Phrase, verb: str) -> bool:
    """Whether the phrase before a verb makes one predicate with it: 静かにする, 問題ではある."""
    if verb in ("有る", "無い"):
        return last.marker == "で"
    is_manner = last.role is Role.ADVERB and last.marker != TIME
    return verb in ("成る", "為る") and (last.marker in ("に", "と") or is_manner)


def describe_siblings(phrases: Sequence[Bunsetsu], head: Sequence[Token]) -> list[Phrase]:
    """All the phrases of one head."""
    described, lemma = list(map(_describe, phrases)), head[0].lemma
    attributes = [i for i, phrase in enumerate(described) if phrase.role is Role.ATTRIBUTE]
    for i, phrase in enumerate(described):
        if lemma in _NAMING_VERBS and (phrase.role, phrase.marker) == (Role.FIXED, "と"):
            described[i] = phrase._replace(role=Role.ARGUMENT, may_be_conjunct=True)
        elif lemma in _BOUND_NOUNS and attributes == [i]:
            described[i] = phrase._replace(is_needed=True)
    if _is_complement(described[-1], lemma):
        described[-1] = described[-1]._replace(role=Role.FIXED)
    return described
