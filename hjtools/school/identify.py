"""識別: the textbooks' tests for に and ぬ, which look further than hj-suw's pairs of words."""

from collections.abc import Sequence

from hjtools.core.token import Token

_NONE = Token("", xpos="補助記号-句点")
_BINDERS = ("ぞ", "なむ", "や", "か", "こそ")
_PLACES = ("何処", "此処", "其処", "彼処", "何方")
_ASKING = ("何", "誰", "如何", "何故", "何時", "幾", "など")
_ALIKE_BEFORE_NU = ("一段", "二段")  # 未然形 and 連用形 are spelt alike
_NU = "助動詞-文語助動詞-ヌ"


def _is_copula(before: Token, after: Sequence[Token], has_object: bool) -> bool:
    """Of a に, as in にはあらず, にやあらむ, にか。 and にして. `after` is three tokens long."""
    if not before.xpos.startswith(("名詞", "代名詞", "接尾辞")) and "連体形" not in before.cform:
        return False
    if "地名" in before.xpos or before.lemma in _PLACES:
        return False
    is_question = after[0].xpos == "助詞-係助詞" and after[0].lemma in ("や", "か")
    verb, ending = after[1:] if after[0].xpos == "助詞-係助詞" else after[:2]
    if verb.lemma == "有る":
        return ending.lemma in ("ず", "で") or (is_question and ending.lemma in ("む", "けむ"))
    if is_question:
        return verb.xpos.endswith(("句点", "読点"))
    return (after[0].form, after[1].form) == ("し", "て") and not has_object


def _perfective(token: Token, after: Token, clause: Sequence[Token]) -> str:
    """The form of 完了 ぬ that a supposed ず must be, since nothing calls for its own form."""
    if not any(name in clause[-1].xpos for name in _ALIKE_BEFORE_NU):
        return ""
    if token.form == "ぬ" and after.xpos.endswith(("句点", "読点")) and after is not _NONE:
        calls = (*_BINDERS, *_ASKING, "の", "が")
        return "" if any(word.lemma in calls for word in clause) else "終止形-一般"
    if token.form == "ね" and not after.xpos.startswith("助詞"):
        return "" if any(word.lemma == "こそ" for word in clause) else "命令形"
    return ""


def identified(tokens: Sequence[Token]) -> list[Token]:
    """The tokens of a classical sentence, with the tags that these tests give."""
    result, padded, clause_start = list(tokens), [*tokens, _NONE, _NONE, _NONE], 0
    for i, token in enumerate(tokens[1:], 1):
        if token.xpos.endswith("読点"):
            clause_start = i
        elif token.form == "に" and token.xpos == "助詞-格助詞":
            has_object = any(word.lemma == "を" for word in tokens[max(clause_start, i - 4) : i])
            if _is_copula(tokens[i - 1], padded[i + 1 : i + 4], has_object):
                xpos = "助動詞-文語助動詞-ナリ-断定"
                result[i] = token.replace(lemma="なり", xpos=xpos, cform="連用形-ニ")
        elif token.lemma == "ず" and (cform := _perfective(token, padded[i + 1], tokens[:i])):
            result[i] = token.replace(lemma="ぬ", xpos=_NU, cform=cform)
            result[i - 1] = result[i - 1].replace(cform="連用形-一般")
    return result
