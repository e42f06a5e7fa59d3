"""School grammar's words, which are mostly longer than short units and now and then shorter."""

from collections.abc import Iterator
from dataclasses import replace

from hjtools.core.sentence import Sentence
from hjtools.core.token import Token
from hjtools.grammar.kana import HAS_KANJI
from hjtools.school import auxiliaries
from hjtools.school.classes import school_word
from hjtools.school.compounds import Compounds, is_modifier
from hjtools.school.identify import identified
from hjtools.school.phrases import set_phrase
from hjtools.school.word import EDGE, NOMINALS, PREDICATES, SYMBOL, SchoolWord, at

_CONTENT = (*NOMINALS, *PREDICATES, "副詞")
_SUFFIX_CLASSES = {"名詞的": "名詞", "動詞的": "動詞", "形容詞的": "形容詞", "形状詞的": "形容動詞"}
_DEMONSTRATIVES = ("この", "その", "かの", "あの", "わが", "我が", "此の", "其の", "彼の")
# Nouns that UniDic allows to be adjectival, but that are nouns before なり as a rule.
_NOT_STEMS = ("物", "事", "理", "上手", "下手", "自然")
_ENDINGS = ("なり", "たり", "だ")
_PLAIN_SUFFIXES = ("さ", "み", "気")  # these follow a stem; the rest need a noun


def _joined(first: SchoolWord, last: SchoolWord, pos: str) -> SchoolWord:
    """One word that inflects as its last part does."""
    # A noun's parts do not give its reading: 三所 is みところ, and 御格子 みかうし.
    is_opaque = pos in NOMINALS and HAS_KANJI.search(last.form) and HAS_KANJI.search(first.form)
    has_kana = first.spoken and last.kana and not is_opaque
    return replace(
        last,
        form=first.form + last.form,
        start=first.start,
        pos=pos,
        headword=first.form + last.headword,
        kana=first.spoken + last.kana if has_kana else "",
        spoken=first.spoken + last.spoken if has_kana else "",
        sound_change=last.sound_change or first.sound_change,
        meanings=(),
    )


def _adjectival(stem: SchoolWord, ending: SchoolWord, is_classical: bool) -> SchoolWord:
    """A 形容動詞, or an auxiliary that inflects like one."""
    is_classical = is_classical or stem.is_auxiliary("ごとし")
    is_tari = stem.token.xpos == "形状詞-タリ" and ending.form[0] in "たとタト"
    tail = "たり" if is_tari else "なり" if is_classical else "だ"
    ending = replace(ending, headword=tail, kana=tail, inflection=ending.inflection or "連用形")
    word = _joined(stem, ending, "形容動詞")
    word.conjugation = {"なり": "ナリ活用", "たり": "タリ活用"}.get(tail, "")
    if stem.pos == "助動詞" or stem.token.lemma == "様":
        word.token = word.token.replace(xpos="助動詞-文語" if is_classical else "助動詞")
        stems = {"様": "やう" if is_classical else "よう", "ごとし": "ごとく"}
        auxiliaries.name(word, stems.get(stem.token.lemma, stem.token.lemma) + tail)
    return word


def _takes_ending(before: SchoolWord, stem: SchoolWord, ending: SchoolWord) -> bool:
    """Whether `stem` and `ending` are one word, as in 静かなり, 堂々と and やうなり."""
    is_copula = ending.is_copula and ending.headword in _ENDINGS
    if stem.token.xpos == "形状詞-タリ" and (ending.is_one_of("と") or ending.is_auxiliary("たり")):
        return True
    if stem.pos == "形容動詞" and stem.inflection == "語幹":
        return is_copula or ending.form == "に"
    if stem.pos == "助動詞":
        return is_copula and ("助動詞語幹" in stem.token.xpos or stem.form in ("ごとく", "如く"))
    if stem.token.lemma == "様":
        return (
            is_modifier(before)
            and stem.kana in ("やう", "よう")
            and (is_copula or ending.form == "に")
        )
    if stem.token.lemma == "如何":
        return is_copula and ending.form != "に"
    is_stem = "形状詞可能" in stem.token.xpos and stem.token.lemma not in _NOT_STEMS
    return is_copula and is_stem and before.inflection != "連体形"


def _suffixed(word: SchoolWord, suffix: SchoolWord) -> SchoolWord | None:
    if suffix.token.lemma == "み" and word.pos == "形容詞":
        return None  # 瀬をはやみ is taught as a stem and a suffix
    pos = _SUFFIX_CLASSES.get(suffix.token.xpos.split("-")[:2][-1], "名詞")
    is_clause = (
        word.inflection in ("連体形", "終止形") and suffix.token.lemma not in _PLAIN_SUFFIXES
    )
    if word.pos not in (*_CONTENT, "接頭語") or (is_clause and word.pos != "形容詞"):
        return None
    result = _joined(word, suffix, "代名詞" if (word.pos, pos) == ("代名詞", "名詞") else pos)
    if pos == "形容動詞":
        result.inflection = "語幹"
    return result


def _merged(
    before: SchoolWord,
    word: SchoolWord,
    after: SchoolWord,
    compounds: Compounds,
    is_classical: bool,
) -> SchoolWord | None:
    if word.token.space_after or SYMBOL in (word.pos, after.pos):
        return None
    if after.pos == "接尾語":
        return _suffixed(word, after)
    if word.pos == "接頭語" and after.pos in (*_CONTENT, "接頭語"):
        return _joined(word, after, after.pos)
    if _takes_ending(before, word, after):
        return _adjectival(word, after, after.is_classical if after.inflection else is_classical)
    pos = compounds.pos(before, word, after)
    return _joined(word, after, pos) if pos else None


def _piece(word: SchoolWord, form: str, pos: str, headword: str = "") -> SchoolWord:
    name = headword or form
    token = Token(form, name)
    return SchoolWord(form, word.start, word.end, token, pos, name, name)


def _pieces(word: SchoolWord, is_classical: bool) -> Iterator[SchoolWord]:
    """The words inside a short unit: こ and の, を and ば, 行こ and う."""
    form = word.form
    if word.is_one_of("をば"):
        yield _piece(word, form[:1], "格助詞", "を")
        yield _piece(word, form[1:], "係助詞", "は")
    elif is_classical and word.pos == "連体詞" and form in _DEMONSTRATIVES:
        yield replace(_piece(word, form[0], "代名詞"), kana=word.kana[:-1])
        yield _piece(word, form[1], "格助詞")
    elif word.token.cform == "意志推量形" and form.endswith("う") and len(form) > 1:
        is_long = form.endswith(("よう", "やう")) and "五段" not in word.conjugation
        ending = _piece(word, form[-2:] if is_long else "う", "助動詞")
        auxiliaries.name(ending, "よう" if is_long else "う")
        ending.inflection = "終止形"
        yield replace(word, form=form.removesuffix(ending.form))
        yield ending
    else:
        yield word


def _completed(word: SchoolWord, is_classical: bool) -> SchoolWord:
    """A bare stem gets its headword, and ク語法 becomes the noun that it is taught as."""
    if word.pos == "形容動詞" and word.inflection == "語幹":
        ending = replace(EDGE, form="と", end=word.end, token=word.token, inflection="語幹")
        return replace(_adjectival(word, ending, is_classical), form=word.form)
    if word.inflection == "ク語法":
        pos = "名詞" if word.pos in PREDICATES else word.pos
        return replace(word, pos=pos, conjugation="", inflection="", note="ク語法")
    return word


def school_words(sentence: Sentence, is_classical: bool) -> list[SchoolWord]:
    tokens = identified(sentence.tokens) if is_classical else sentence.tokens
    units = [
        piece
        for place, token in enumerate(tokens)
        for piece in _pieces(school_word(token, place), is_classical)
    ]
    compounds = Compounds(sentence)
    words: list[SchoolWord] = []
    i = 0
    while i < len(units):
        before = at(words, len(words) - 1)
        word, size = set_phrase(before, units, i, is_classical)
        i += size
        # A new word may in turn join the one before it: 思ひ + うち + 出づ.
        while words and (
            merged := _merged(at(words, len(words) - 2), words[-1], word, compounds, is_classical)
        ):
            words.pop()
            word = merged
        words.append(word)
    return [_completed(word, is_classical) for word in words]
