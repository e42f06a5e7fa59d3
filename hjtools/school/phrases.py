"""Runs of short units that textbooks teach as one word."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from hjtools.school.compounds import is_modifier
from hjtools.school.word import NOMINALS, SYMBOL, SchoolWord, at

_Test = Callable[[SchoolWord, SchoolWord], bool]
"""Of the words before and after the run."""


class _Phrase(NamedTuple):
    pos: str
    fits: _Test
    kana: str = ""


def _anywhere(before: SchoolWord, after: SchoolWord) -> bool:
    return True


def _opens_clause(before: SchoolWord, after: SchoolWord) -> bool:
    return before.pos == SYMBOL


def _before_noun(before: SchoolWord, after: SchoolWord) -> bool:
    return before.pos in (SYMBOL, "接続助詞", "接続詞") and after.pos in NOMINALS


def _after_attributive(before: SchoolWord, after: SchoolWord) -> bool:
    return before.inflection == "連体形"


def _links_clause(before: SchoolWord, after: SchoolWord) -> bool:
    return before.inflection == "連体形" and after.token.xpos.endswith("読点")


def _ends_speech(before: SchoolWord, after: SchoolWord) -> bool:
    is_end = after.pos == SYMBOL or after.is_one_of("と")
    return before.inflection == "連体形" and is_end and not _links_clause(before, after)


def _before_content(before: SchoolWord, after: SchoolWord) -> bool:
    return not after.is_particle and not is_modifier(before) and after.token.lemma != "有る"


def _after_continuative(before: SchoolWord, after: SchoolWord) -> bool:
    return before.inflection == "連用形" and after.pos != "助動詞"


def _links_state(before: SchoolWord, after: SchoolWord) -> bool:
    """ずして, くして and にして have no "do" in them."""
    is_state = before.pos in ("形容詞", "形容動詞") or before.is_auxiliary("ず", "べし", "ごとし")
    return (is_state or before.is_copula) and before.inflection == "連用形"


def _after_people(before: SchoolWord, after: SchoolWord) -> bool:
    return before.pos == "名詞" and before.form.endswith(("人", "ひとり", "ふたり"))


def _ends_clause(before: SchoolWord, after: SchoolWord) -> bool:
    return before.pos != SYMBOL and (after.pos in (SYMBOL, *NOMINALS) or after.is_one_of("と"))


def _each(forms: str, phrase: _Phrase) -> dict[str, tuple[_Phrase, ...]]:
    return dict.fromkeys(forms.split(), (phrase,))


_CLASSICAL = {
    **_each(
        """されど されども されば さらば さるは さるに さりとて さりとも しかれば しかれども
        しかるに しかるを しかして しかも かかれば かかれど かくて そも さても""",
        _Phrase("接続詞", _opens_clause),
    ),
    **_each("いかに いかで いかが などて いつしか", _Phrase("副詞", _anywhere)),
    **_each("ある あらゆる いはゆる さしたる", _Phrase("連体詞", _before_noun)),
    **_each("ものから ものゆゑ", _Phrase("接続助詞", _after_attributive)),
    **_each("ものの", _Phrase("接続助詞", _links_clause)),
    "ものを": (_Phrase("接続助詞", _links_clause), _Phrase("終助詞", _ends_speech)),
    **_each("まことに もとより あまた", _Phrase("副詞", _before_content)),
    **_each("てしがな にしがな てしか にしか", _Phrase("終助詞", _after_continuative)),
    **_each("もがな もがも", _Phrase("終助詞", _ends_clause)),
    **_each("世の中 世中", _Phrase("名詞", _anywhere, "よのなか")),
    **_each("山の端", _Phrase("名詞", _anywhere, "やまのは")),
    **_each("言の葉", _Phrase("名詞", _anywhere, "ことのは")),
    **_each("北の方", _Phrase("名詞", _anywhere, "きたのかた")),
    "して": (_Phrase("接続助詞", _links_state), _Phrase("格助詞", _after_people)),
}
_MODERN = _each("ので のに", _Phrase("接続助詞", _after_attributive))
_STARTS = frozenset(
    form[:size] for form in _CLASSICAL | _MODERN for size in range(1, len(form) + 1)
)
_LONGER_HUMBLE = {"参る": "参らせる", "聞こえる": "聞こえさせる"}


def _humble_ending(before: SchoolWord, verb: SchoolWord, after: SchoolWord) -> SchoolWord | None:
    """After a verb, 参らす and 聞こえさす are humble endings with no causative in them."""
    lemma = _LONGER_HUMBLE.get(verb.token.lemma)
    if not lemma or before.inflection != "連用形" or before.pos not in ("動詞", "助動詞"):
        return None
    if not after.is_auxiliary("す", "さす"):
        return None
    return replace(
        after,
        form=verb.form + after.form,
        start=verb.start,
        token=after.token.replace(lemma=lemma),
        pos="動詞",
        headword=verb.form + after.headword,
        kana="まゐらす" if lemma == "参らせる" else "きこえさす",
        conjugation="サ行下二段活用",
        meanings=(),
    )


def set_phrase(
    before: SchoolWord, units: Sequence[SchoolWord], start: int, is_classical: bool
) -> tuple[SchoolWord, int]:
    """The longest phrase that begins with unit `start`, or else that unit, with its length."""
    if humble := _humble_ending(before, units[start], at(units, start + 1)):
        return humble, 2
    found, form = (units[start], 1), ""
    for end in range(start, len(units)):
        form += units[end].form
        if form not in _STARTS:
            break
        for pos, fits, kana in (_CLASSICAL if is_classical else _MODERN).get(form, ()):
            if fits(before, at(units, end + 1)):
                last = units[end]
                word = SchoolWord(form, units[start].start, last.end, last.token, pos, form)
                word.kana = word.spoken = kana or form
                found = word, end + 1 - start
    return found
