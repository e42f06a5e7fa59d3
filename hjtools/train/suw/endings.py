"""The endings of a conjugation type, in old kana, in modern kana, and as scribes confused them."""

from functools import cache
from typing import NamedTuple

from hjtools.grammar.conjugation import Forms, paradigm
from hjtools.grammar.kana import ROWS, modernise

_VOLITIONAL = "意志推量形"
# What may be written for the first kana of an ending.
_OTHER_KANA = {
    "は": "わ",
    "ひ": "いゐ",
    "ふ": "う",
    "へ": "えゑ",
    "わ": "は",
    "い": "ひゐ",
    "う": "ふ",
    "え": "へゑ",
    "ゐ": "いひ",
    "ゑ": "えへ",
    "ゆ": "ふ",
    "じ": "ぢ",
    "ぢ": "じ",
    "づ": "ず",
    "つ": "っ",
}
_MODERN_ADJECTIVE: Forms = (
    ("連用形-促音便", "かつ"),
    ("連用形-ウ音便", "う"),
    (_VOLITIONAL, "かろう"),
    (_VOLITIONAL, "からう"),
)
_CLASSICAL_ADJECTIVE: Forms = (("ク語法", "けく"), ("未然形-一般", "け"), ("已然形-補助", "かれ"))


class Ending(NamedTuple):
    cform: str
    kana: str
    spoken: str
    """The ending that it is pronounced as."""
    origin: str


def _further_forms(ctype: str, regular: dict[str, str]) -> Forms:
    """The forms that only some periods have."""
    irrealis = regular.get("未然形-一般", "")
    if ctype == "形容詞":
        return _MODERN_ADJECTIVE
    if ctype.startswith("文語形容詞"):
        return _CLASSICAL_ADJECTIVE
    if ctype.startswith("五段"):
        row = next(row for row in ROWS.values() if irrealis in row)
        old = "は" if irrealis == "わ" else irrealis
        return ((_VOLITIONAL, modernise(row[4]) + "う"), (_VOLITIONAL, old + "う"))
    if ctype.startswith(("上一段", "下一段")):
        volitional = ((_VOLITIONAL, irrealis + "よう"), (_VOLITIONAL, irrealis + "やう"))
        return (*volitional, ("命令形", irrealis + "よ"))
    if ctype == "サ行変格":
        return (("未然形-一般", regular["命令形"][0]), (_VOLITIONAL, irrealis + "よう"))
    if ctype.startswith(("文語四段", "文語ラ行")):
        return (("ク語法", irrealis + "く"),)
    return (("ク語法", regular["連体形-一般"][:-1] + "らく"),)


def _spoken(cform: str, kana: str) -> str:
    if cform == _VOLITIONAL:
        row = next(row for row in ROWS.values() if kana[-2] in row)
        return kana[:-2] + row[4] + "ー"
    return kana.replace("つ", "っ") if "促音便" in cform else kana


@cache
def _endings(ctype: str, regular: Forms) -> list[Ending]:
    forms = [(cform, kana, "regular") for cform, kana in regular]
    forms += [(cform, kana, "further") for cform, kana in _further_forms(ctype, dict(regular))]
    found = [Ending(cform, kana, _spoken(cform, kana), origin) for cform, kana, origin in forms]
    for ending in found.copy():
        first = ending.kana[:1]
        if first == "つ" and "促音便" not in ending.cform:
            continue
        for rank, kana in enumerate(_OTHER_KANA.get(first, "")):
            is_usual = rank == 0 and "イ音便" not in ending.cform and "形容詞" not in ctype
            origin = "other kana" if is_usual and ending.origin == "regular" else "confused"
            found.append(ending._replace(kana=kana + ending.kana[1:], origin=origin))
    return found


def endings(ctype: str, lemma_reading: str) -> list[Ending]:
    """Empty for an irregular type."""
    regular = paradigm(ctype, lemma_reading)
    return _endings(ctype, regular) if regular else []
