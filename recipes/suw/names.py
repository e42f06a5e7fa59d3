"""Names, and Buddhist and court terms, from the readings in Wikipedia's articles on Kyoto."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from hjtools.grammar.entry import Entry
from hjtools.grammar.kana import KANJI, katakana
from hjtools.grammar.lookup import standard_spelling
from hjtools.grammar.sounds import sound
from recipes import corpora
from recipes.suw import word_list
from recipes.suw.drafts import known_lexemes
from recipes.suw.lexemes import NOUN, Lexemes

_MOST = 10_000
_FEWEST = 3  # occurrences
_SURNAME, _GIVEN, _PERSON = (f"名詞-固有名詞-人名-{kind}" for kind in ("姓", "名", "一般"))
_PLACE, _OTHER_NAME = "名詞-固有名詞-地名-一般", "名詞-固有名詞-一般"
_PEOPLE, _PLACES = ("PNM", "EPR"), ("GNM",)
_TERMS = ("BDS", "CLT", "HST", "LTT", "SNT", "TTL")
_HEADWORD = re.compile(f"([{KANJI}]+(?: [{KANJI}]+)?) ?[（(]([ぁ-ん ]+)[）)、,，/／・]")
_BIOGRAPHY = re.compile("の(?:.{0,6}僧|僧侶|絵師|画家|歌人|俳人|連歌師|仏師)[。で、（]")
# The short units that follow a name, with their readings and what they make it.
_SUFFIXES = {
    "内親王": ("ないしんのう", _GIVEN),
    "法親王": ("ほっしんのう|ほうしんのう", _PERSON),
    "親王": ("しんのう", _GIVEN),
    "天皇": ("てんのう", _PERSON),
    "皇子": ("のみこ|のおうじ", _PERSON),
    "皇女": ("のひめみこ", _PERSON),
    "神社": ("じんじゃ", _OTHER_NAME),
    "氏": ("し|うじ", _SURNAME),
    "家": ("け", _SURNAME),
    "寺": ("じ|でら", _OTHER_NAME),
    "院": ("いん", _OTHER_NAME),
    "国": ("のくに", _PLACE),
    "郡": ("ぐん", _PLACE),
    "藩": ("はん", _PLACE),
    "城": ("じょう", _PLACE),
    "川": ("がわ|かわ", _PLACE),
    "山": ("やま|さん|ざん", _PLACE),
    "町": ("ちょう", _PLACE),
    "村": ("むら", _PLACE),
    "荘": ("のしょう", _PLACE),
}
_SINO_JAPANESE = re.compile("(?:.[ゃゅょ]?[いうきくちつっん]?){2}")


class Gloss(NamedTuple):
    """A word with the reading that an article gives in brackets."""

    kanji: str
    kana: str
    category: str
    definition: str
    """The rest of the sentence, if the word is the article's subject."""


def glosses(lines: Iterable[str], category: str) -> Iterator[Gloss]:
    for line in lines:
        for match in _HEADWORD.finditer(line):
            definition = line[match.end() :] if match.start() == 0 else ""
            yield Gloss(standard_spelling(match[1]), match[2].strip(), category, definition)


def _name(kanji: str, kana: str, pos: str) -> Iterator[Entry]:
    if 1 < len(kanji) < 4 and len(kanji) <= len(kana) <= 3 * len(kanji):
        yield Entry(kanji, pos, reading=katakana(kana), lemma=katakana(kana), goshu="固")


def _full_name(gloss: Gloss, surnames: Collection[tuple[str, str]]) -> Iterator[Entry]:
    """A space in the text, or else a known surname, shows where the given name starts."""
    parts = re.fullmatch("([^ ]+) (の )?([^ ]+)", gloss.kana)
    if not parts:
        return
    surname, _, given = gloss.kanji.partition(" ")
    sounds = {parts[1], parts[1].removesuffix("の")}
    if given:
        # A final の may be the name's own, as in 小野, or a particle, as in ふじわらの.
        if parts[2] or len(sounds) == 1 or surname.endswith("野"):
            yield from _name(surname, parts[1], _SURNAME)
        yield from _name(given, parts[3], _GIVEN)
    elif any((gloss.kanji[:-2], kana) in surnames for kana in sounds):
        yield from _name(gloss.kanji[-2:], parts[3], _GIVEN)


def entries(gloss: Gloss, surnames: Collection[tuple[str, str]]) -> Iterator[Entry]:
    """The short units that a gloss shows for certain."""
    kanji, kana = gloss.kanji.replace(" ", ""), gloss.kana.replace(" ", "")
    for suffix, (readings, pos) in _SUFFIXES.items():
        match = re.fullmatch(f"(.+?)(?:{readings})", kana)
        if match and gloss.kanji[2:] == suffix and " " not in gloss.kanji:
            if gloss.definition:
                yield from _name(kanji[:2], match[1], pos)
            return
    if " " in gloss.kana and gloss.category in _PEOPLE:
        yield from _full_name(gloss, surnames)
    elif len(gloss.kanji) == 2 and gloss.definition:
        if re.search("日本の元号|の年号", gloss.definition):
            yield from _name(kanji, kana, _OTHER_NAME)
        elif gloss.category in _PEOPLE or _BIOGRAPHY.search(gloss.definition):
            yield from _name(kanji, kana, _PERSON)
        elif gloss.category in _PLACES:
            yield from _name(kanji, kana, _PLACE)
        elif gloss.category in _TERMS and len(kana) < 8:
            goshu = "漢" if _SINO_JAPANESE.fullmatch(kana) else "和"
            yield Entry(kanji, NOUN, reading=katakana(kana), lemma=kanji, goshu=goshu)
    elif len(kanji) == 2 and gloss.category in ("BDS", "TTL") and _SINO_JAPANESE.fullmatch(kana):
        yield Entry(kanji, NOUN, reading=katakana(kana), lemma=kanji, goshu="漢")


def _kind(entry: Entry) -> list[str]:
    """A POS as far as 人名 or 地名."""
    return entry.pos.split("-")[:3]


def _as_in_unidic(entry: Entry, lexemes: Lexemes) -> Entry:
    """UniDic's own lexeme, where it has one of this kind with this spelling and sound."""
    spelled = [
        known.entry
        for known in lexemes.find(entry.reading)
        if entry.orth in known.spellings and sound(known.entry.reading) == sound(entry.reading)
    ]
    same_kind = [word for word in spelled if _kind(word) == _kind(entry)]
    common = [word for word in spelled if "固有" not in word.pos]
    exact = [word for word in spelled if word.pos == entry.pos]
    found = exact or (same_kind or common if entry.pos != NOUN else common or spelled)
    return found[0]._replace(orth=entry.orth) if found else entry


def _counts(glossed: Counter[Entry], strings: Counter[str]) -> Counter[Entry]:
    """How often each word occurs: as often as its string, unless other words share that."""
    counts: Counter[Entry] = Counter()
    seen = set()
    for entry, glosses_of_it in glossed.most_common():
        if (entry.orth, entry.pos) in seen:
            continue
        seen.add((entry.orth, entry.pos))
        rivals = [w for w in known_lexemes().spelled(entry.orth) if w != entry._replace(orth="")]
        if any("固有" not in rival.pos for rival in rivals):
            continue  # 地方《じかた》 and 正直《まさなお》 would take text from the common word
        is_shared = any(_kind(rival) != _kind(entry) for rival in rivals)
        if is_shared and "固有" not in entry.pos:
            continue
        if strings[entry.orth] >= _FEWEST:
            counts[entry] = glosses_of_it if is_shared else strings[entry.orth]
    return counts


def words() -> Iterator[str]:
    """The commonest words, each in the reading that it is most often given."""
    found: list[Gloss] = []
    strings: Counter[str] = Counter()
    for path in corpora.files("Kyoto-Wikipedia/*.txt"):
        text = path.read_text("utf-8")
        found += glosses(text.splitlines(), path.stem)
        strings.update(re.findall(f"(?=([{KANJI}]{{2}}))", text))
        strings.update(re.findall(f"(?=([{KANJI}]{{3}}))", text))
    surnames = {
        (gloss.kanji.partition(" ")[0], gloss.kana.partition(" ")[0])
        for gloss in found
        if " " in gloss.kanji and " " in gloss.kana
    }
    glossed = Counter(
        _as_in_unidic(entry, known_lexemes())
        for gloss in found
        for entry in entries(gloss, surnames)
    )
    return word_list.rows(Counter(dict(_counts(glossed, strings).most_common(_MOST))))
