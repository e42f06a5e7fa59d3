"""Spellings of known lexemes, mined from ruby: their historical kana, and their unusual kanji."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hjtools.grammar.entry import Entry
from hjtools.grammar.kana import KANJI, hiragana
from hjtools.grammar.lookup import standard_spelling
from hjtools.grammar.sounds import sound
from hjtools.io import markup
from hjtools.io.source import open_source
from recipes import corpora
from recipes.suw import word_list, works
from recipes.suw.drafts import known_lexemes
from recipes.suw.lexemes import CONTINUATIVE, Known, Lexemes, ending, kanji_of

_FEWEST = 2  # occurrences; one may be a misprint
_AFTER_NOUN = re.compile("$|[のをにはがともでへやな]|から")
_CONTINUATIVE = re.compile(
    "([ぁ-ん]??[いきぎしちにひびみりえけげせぜてでねへべめれ])(?:[てた]|ぬ|つつ|なが|$)"
)
_VERB_FAMILIES = ("文語四段", "文語上二段", "文語下二段")


class Reading(NamedTuple):
    kanji: str
    kana: str
    after: str
    """The next few hiragana of the text."""
    is_old_kana: bool


def _reading(kanji: str, kana: str, rest: str, is_old_kana: bool) -> Iterator[Reading]:
    kana = re.sub("^(.{2,})〳〵$", r"\1\1", standard_spelling(kana))
    if re.fullmatch(f"[{KANJI}]{{1,4}}", kanji) and re.fullmatch("[ぁ-ん]+", kana):
        after = re.sub("[^ぁ-ん].*", "", rest[:4], flags=re.DOTALL)
        yield Reading(standard_spelling(kanji), kana, after, is_old_kana)


def _aozora() -> Iterator[Reading]:
    for work, row in works.aozora_index().items():
        if "ruby" in row["file"] and not works.is_held_out(work):
            with (corpora.ROOT / "Aozora-selection" / row["file"]).open("rb") as file:
                for passage in markup.passages(open_source(file, work, "cp932")):
                    for start, end, kana in passage.ruby:
                        kanji, rest = passage.text[start:end], passage.text[end : end + 4]
                        yield from _reading(kanji, kana, rest, row["kana"] == "old")


def _bible() -> Iterator[Reading]:
    text = (corpora.ROOT / "Bungo-Bible/bungo.osis.txt").read_text("utf-8")
    for kana, kanji, rest in re.findall('<w gloss="([^"]*)">([^<]*)</w>([^<]*)', text):
        yield from _reading(kanji, kana, rest, is_old_kana=True)


def _only(found: Sequence[Known], kanji: str) -> Known | None:
    """The one native word that new kanji can stand for. 漢語 have too many homophones."""
    common = [known for known in found if "固有" not in known.entry.pos]
    related = [k for k in common if any(set(kanji) & set(other) for other in k.spellings)]
    likely = related or common
    if len({known.entry.lemma for known in likely}) == 1 and likely[0].entry.goshu == "和":
        return likely[0]
    return None


def _stands_for(kanji: str, known: Known, lexemes: Lexemes) -> bool:
    """Whether kanji mean the word even without ruby, as 生命《いのち》 does not."""
    others = [word for word in lexemes.spelled(kanji) if "固有" not in word.pos]
    if kanji not in known.spellings:
        return not others
    if "固有" in known.entry.pos:
        return len(kanji) > 1 and not others
    return not known.entry.pos.startswith("名詞") or all(word.lemma != kanji for word in others)


def _uninflected(reading: Reading, found: Sequence[Known], lexemes: Lexemes) -> list[Entry]:
    kanji, kana = reading.kanji, reading.kana
    spelled = [known for known in found if kanji in known.spellings]
    spelled.sort(key=lambda known: "固有" in known.entry.pos)
    known = spelled[0] if spelled else _only(found, kanji) if len(kana) > 2 else None
    if known is None:
        return []
    forms = []
    is_unusual = kanji != kanji_of(known.entry.lemma) and _AFTER_NOUN.match(reading.after)
    if is_unusual and _stands_for(kanji, known, lexemes):
        forms.append(kanji)
    is_historical = reading.is_old_kana and kana != hiragana(known.entry.reading)
    if spelled and is_historical and len(kana) > 1 and "人名" not in known.entry.pos:
        forms.append(kana)
    return [known.entry._replace(orth=form) for form in forms]


def _verb(reading: Reading, lexemes: Lexemes) -> list[Entry]:
    """A verb in unusual kanji, where the text has its 連用形."""
    match = _CONTINUATIVE.match(reading.after)
    if not match or len(reading.kana) < 2:
        return []
    kana = reading.kana + match[1]
    found = [
        known
        for family in _VERB_FAMILIES
        for known in lexemes.find(kana, family)
        if sound(known.entry.reading).startswith(sound(kana)[:-1])
    ]
    if any(word.ctype or len(reading.kanji) > 1 for word in lexemes.spelled(reading.kanji)):
        return []
    if not (known := _only(found, reading.kanji)):
        return []
    verbs = [
        known.entry._replace(ctype=ctype, cform=CONTINUATIVE) for ctype in sorted(known.ctypes)
    ]
    stem = reading.kanji + match[1][:-1]
    return [verb._replace(orth=stem + ending(verb)) for verb in verbs if ending(verb)]


def spellings(reading: Reading, lexemes: Lexemes) -> list[Entry]:
    found = [k for k in lexemes.find(reading.kana) if sound(k.entry.reading) == sound(reading.kana)]
    if any(reading.kanji in known.spellings for known in found):
        return _uninflected(reading, found, lexemes)
    return _verb(reading, lexemes) or _uninflected(reading, found, lexemes)


def readings() -> Counter[Reading]:
    return Counter([*_aozora(), *_bible()])


def words() -> Iterator[str]:
    counts: Counter[Entry] = Counter()
    for reading, count in readings().items():
        for entry in spellings(reading, known_lexemes()):
            counts[entry] += count
    return word_list.rows(Counter({word: n for word, n in counts.items() if n >= _FEWEST}))
