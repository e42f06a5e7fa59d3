"""Which phrases may change places under one head, and leave the meaning as it was."""

from enum import Enum, auto

from hjtools.analysers.reorder.phrases import Phrase
from hjtools.analysers.reorder.roles import CLEFT, OPENER, TIME, Role


class Swap(Enum):
    FREE = auto()
    DOUBTFUL = auto()  # only for a sentence that is plainly out of order
    FORBIDDEN = auto()


def is_much_longer(length: int, other: int) -> bool:
    return length >= other + 2  # bunsetsu


def _are_alike(earlier: Phrase, later: Phrase) -> bool:
    """Whether it is only their order that tells what each does."""
    if earlier.role is later.role is Role.CLAUSE:
        return True  # clauses tell events in their order
    if earlier.role is later.role is Role.SUBJECT and later.marker != "は":
        return True  # 象は鼻が長い
    if earlier.marker and earlier.marker == later.marker:
        return True
    return earlier.has_scope and later.has_scope


def _reaches_into(earlier: Phrase, later: Phrase) -> bool:
    """Whether `later`, or a part of it, depends on following `earlier`."""
    if earlier.marker in (TIME, CLEFT) and later.role is Role.CLAUSE:
        return True  # the clause would leave its scope
    if earlier.marker == "から" and later.has_goal:
        return True
    if earlier.marker in ("が", "を") and later.opens_with_count:
        return True  # 切手を五枚窓口で買った
    is_bare_subject = later.is_pronoun and later.role is Role.SUBJECT
    if later.has_pronoun and not earlier.is_pronoun and not is_bare_subject:
        return True  # 花子に彼女の本を返す
    return later.has_demonstrative and later.has_relative_clause


def _may_open_relative_clause(earlier: Phrase, later: Phrase) -> bool:
    """Whether `earlier` is of a kind that nearly any predicate can take."""
    if earlier.ends_in_comma or not later.has_relative_clause:
        return False
    if earlier.marker == "が":
        return earlier.has_pronoun  # 自分が育った町を描く
    # 高校で同じ組だった友人に会う, 卒業して(から)十年になる友人に会う
    return earlier.marker in ("で", "から") or earlier.role is Role.CLAUSE


def _crosses_commas(earlier: Phrase, later: Phrase) -> bool:
    """Whether one would join another of the groups that the writer's commas make."""
    return not earlier.ends_in_comma if later.has_comma else earlier.has_comma


def _is_anchored(earlier: Phrase, later: Phrase) -> bool:
    if Role.FIXED in (earlier.role, later.role):
        return True
    if earlier.role is Role.CONJUNCTION or later.marker == OPENER:
        return True
    if earlier.role is not Role.ATTRIBUTE:
        return later.role is Role.ATTRIBUTE
    # The network is sure even of 佐藤氏は講師の専門家だ for 講師の佐藤氏は専門家だ.
    return later.role is not Role.ATTRIBUTE and later.has_noun and not earlier.is_needed


def _is_doubtful(earlier: Phrase, later: Phrase) -> bool:
    if earlier.role is Role.ATTRIBUTE and later.role is not Role.ATTRIBUTE:
        return True
    if earlier.role is later.role is Role.SUBJECT:
        return True
    if earlier.role is Role.SUBJECT and not is_much_longer(later.length, earlier.length):
        return True  # 本が机の上にある is easy already, though the rarer order
    if earlier.role is Role.CLAUSE and later.role is Role.CONJUNCTION:
        return True  # it may join that clause to the next
    if later.has_demonstrative:
        return True  # it may point to the earlier phrase, though more often to another sentence
    return earlier.may_be_conjunct or later.may_be_conjunct


def swap_of(earlier: Phrase, later: Phrase) -> Swap:
    """Whether `later` may come before `earlier`."""
    reasons = (_is_anchored, _are_alike, _reaches_into, _may_open_relative_clause, _crosses_commas)
    if any(holds(earlier, later) for holds in reasons):
        return Swap.FORBIDDEN
    return Swap.DOUBTFUL if _is_doubtful(earlier, later) else Swap.FREE
