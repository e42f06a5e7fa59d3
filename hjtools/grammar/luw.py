"""The POS, lemma, reading and head of an LUW, built from those of its words."""

from collections.abc import Sequence
from functools import lru_cache

from hjtools.core.layers import Luw, Span, new_luw
from hjtools.core.token import CACHE_SIZE, Token, surface
from hjtools.grammar.conjugation import TERMINAL, lemma_ending, paradigm, stem_of
from hjtools.grammar.entry import Entry
from hjtools.grammar.kana import HAS_KANJI, hiragana, katakana, modernise, voice
from hjtools.grammar.okurigana import in_hiragana
from hjtools.grammar.pos import join_xpos, split_xpos

_IRREGULAR = {"為る": "する"}
_CONJUGATING = ("動詞", "形容詞", "助動詞", "接尾辞-動詞的", "接尾辞-形容詞的")
_TRAILING = ("動詞", "形容詞-非自立", "助動詞", "接尾辞-形", "接尾辞-動", "補助記号")


def _kana(form: str) -> str:
    return "" if HAS_KANJI.search(form) else katakana(form)


def _classical(entry: Entry, cform: str) -> tuple[str, str] | None:
    """The lemma in a classical form, in modern kana: 出でる as a 終止形 is 出ず, イズ."""
    lemma = _IRREGULAR.get(entry.lemma, entry.lemma)
    reading = entry.reading or katakana(lemma)
    new, old = dict(paradigm(entry.ctype, reading)).get(cform), lemma_ending(entry.ctype, reading)
    stem = stem_of(lemma, entry.reading, old) if old and new is not None else None
    if stem is None or new is None:
        return None
    # Kana that begin the word keep their sound: 経 is フ, though 給ふ is タマウ.
    is_initial = not stem.orth or (stem.hides_kana and not stem.pron)
    ending = new if is_initial else modernise(new)
    return stem.spell(ending), entry.reading and stem.pron + katakana(ending)


def _modern_inflected(entry: Entry) -> tuple[str, str]:
    """The lemma with the ending that the word has in the text: 付ける spelled つけ is 付け."""
    if entry.ctype.startswith("五段"):
        ending = hiragana(entry.pron[-1:]) if HAS_KANJI.match(entry.orth[-1]) else entry.orth[-1]
    elif entry.ctype.startswith(("上一段", "下一段")) or entry.orth[-1] == entry.lemma[-2:-1]:
        ending = ""
    else:
        return entry.orth, entry.pron or _kana(entry.orth)
    return entry.lemma[:-1] + ending, entry.reading and entry.reading[:-1] + katakana(ending)


def _with_sound_changes(reading: str, pron: str, is_first: bool, is_last: bool) -> str:
    """What joining does to a reading: カワ in ヨシノガワ, イチ in イッポン."""
    if reading and pron and not is_first and pron[0] != reading[0]:
        voiced = katakana(voice(hiragana(reading[0])))
        if pron[0] == voiced or pron[0] in "パピプペポ":
            reading = pron[0] + reading[1:]
    return pron if pron.endswith("ッ") and not is_last else reading


def _content_part(word: Token, is_last: bool) -> tuple[str, str]:
    pos, ctype = split_xpos(word.xpos)
    if pos.startswith("補助記号"):
        return word.lexeme or word.form, ""
    if word.lemma == "_" or "固有名詞" in pos or word.form.isascii() or word.form.isdigit():
        return word.form, word.reading
    if ctype:
        return _conjugated_part(word, is_last)
    return _IRREGULAR.get(word.lemma, word.lemma), word.reading


def _conjugated_part(word: Token, is_last: bool) -> tuple[str, str]:
    entry = Entry.of(word)
    if entry.ctype.startswith("文語"):
        bare = "語幹-一般" if "形容詞" in entry.ctype else "連用形-一般"
        if is_last:
            return _classical(entry, TERMINAL) or (entry.lemma, entry.reading)
        as_written = word.form, entry.pron or _kana(word.form)
        return _classical(entry, entry.cform or bare) or as_written
    if not is_last:
        return _modern_inflected(entry)
    base, stem = word.form_base, entry.reading[:-1]
    if entry.ctype.startswith("下一段") and stem and base[:-2] == stem:
        return entry.lemma[:-1] + hiragana(base[-2:]), base  # a potential verb: 飲める, not 飲む
    return _IRREGULAR.get(entry.lemma, entry.lemma), entry.reading


@lru_cache(CACHE_SIZE)
def _part(word: Token, is_last: bool, compound_pos: str) -> tuple[str, str]:
    """Compound particles (について) and auxiliaries (ている) are spelled as they are written."""
    if not word.xpos.startswith("名詞"):
        word = in_hiragana(word)
    spelling, reading = _content_part(word, is_last and not compound_pos.startswith("助詞"))
    if not compound_pos.startswith("助") or HAS_KANJI.search(word.form):
        return spelling, reading
    if is_last and compound_pos == "助動詞":
        return hiragana(reading) or spelling, reading
    return word.form, reading


def lemma_and_reading(words: tuple[Token, ...], pos: str) -> tuple[str, str]:
    """The reading is empty unless every word that is not a symbol has one."""
    lemma, reading, is_known = "", "", True
    last, compound_pos = len(words) - 1, pos if len(words) > 1 else ""
    for i, word in enumerate(words):
        spelling, kana = _part(word, i == last, compound_pos)
        lemma += spelling
        reading += _with_sound_changes(kana, word.pron, i == 0, i == last)
        if not kana and not word.xpos.startswith("補助記号"):
            is_known = False
    return lemma, reading if is_known else ""


def _pos_alone(word: Token, predicted: str) -> str:
    """An LUW of one word keeps its POS, unless that is one which only the context can settle."""
    pos = split_xpos(word.xpos)[0]
    if pos.startswith("名詞-普通名詞"):
        possible = {"副詞": "副詞可能", "形状詞-一般": "形状詞可能"}.get(predicted)
        return predicted if possible and pos.endswith(possible) else "名詞-普通名詞-一般"
    return pos.replace("非自立可能", "一般")


@lru_cache(CACHE_SIZE)
def _described(words: tuple[Token, ...], pos: str) -> tuple[str, str, str, str]:
    if len(words) == 1:
        pos = _pos_alone(words[0], pos)
    lemma, reading = lemma_and_reading(words, pos)
    if pos.startswith(_CONJUGATING):
        ctypes = (split_xpos(word.xpos)[1] for word in reversed(words))
        pos = join_xpos(pos, next(filter(None, ctypes), ""))
    return surface(words), pos, lemma, reading


def luws_of(
    words: Sequence[Token], units: Sequence[tuple[int, int]], pos: Sequence[str]
) -> list[Luw]:
    """The LUWs over `units`, given the part of speech of each without its conjugation type."""
    whole = tuple(words)
    return [
        new_luw((start, end, *_described(whole[start:end], unit_pos)))
        for (start, end), unit_pos in zip(units, pos, strict=True)
    ]


def content_head(words: Sequence[Token], start: int, end: int) -> int:
    """The head of a content LUW: its last noun, or its first verb."""
    head = end - 1
    while (
        head > start and words[head].xpos.startswith(_TRAILING) and words[head - 1].xpos != "接頭辞"
    ):
        head -= 1
    return head


def pos_by_rule(words: Sequence[Token], luw: Span) -> str:
    """The POS of an LUW that no model has seen: its head's, or that of a light verb after it."""
    last, head = words[luw.end - 1], words[content_head(words, *luw)]
    pos = _pos_alone(last if last.xpos.startswith(("動詞", "形容詞")) else head, "")
    is_compound = luw.end - luw.start > 1
    return "名詞-普通名詞-一般" if is_compound and pos.startswith("接尾辞-名詞的") else pos
