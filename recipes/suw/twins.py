"""Works that exist in both orthographies: the modern edition's analysis, on the old one's text."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, pairwise

from hjtools import SuwAnalyser
from hjtools.core.sentence import Sentence
from hjtools.grammar.entry import Entry
from hjtools.grammar.kana import HAS_KANJI
from hjtools.grammar.lookup import standard_spelling
from hjtools.grammar.sounds import sound
from recipes import corpora
from recipes.suw import works
from recipes.suw.drafts import known_lexemes
from recipes.suw.entries import entries_of, sentence_of
from recipes.suw.lexemes import kanji_of

_WORDS_A_WORK = 9000
_SHORTEST = 5  # words; a shorter sentence may match in the wrong place
_LOOKAHEAD = 3000  # characters of the old edition in which a sentence is sought
_SENTENCE_START = re.compile(r"(?<=[。！？」』\n])[^\s]")
_LONG_REPEAT = re.compile("〳″?〵")
_DEMONSTRATIVES = {"あの": ("アノ", "彼の"), "その": ("ソノ", "其の")}
Spellings = Callable[[Entry], Collection[str]]


def pairs(held_out: bool) -> list[tuple[str, str]]:
    """The old and the modern edition of each colloquial work."""
    index = works.aozora_index()
    by_number = {row["file"].partition("_")[0]: work for work, row in index.items()}
    found = []
    for old, row in index.items():
        new = by_number.get(row["twin"])
        if new and (row["kana"], index[new]["kana"]) == ("old", "new"):
            is_colloquial = row["style"] == index[new]["style"] == "colloquial"
            if is_colloquial and held_out == (works.is_held_out(old) or works.is_held_out(new)):
                found.append((old, new))
    return found


@cache
def _key(text: str) -> str:
    """The same for both editions, even where a word's first kana is a particle's or has changed."""
    return sound("ん" + text)


def _is_same(old: str, entry: Entry, spellings: Spellings) -> bool:
    new = standard_spelling(entry.orth)
    if _key(old) == _key(new):
        return True
    if _LONG_REPEAT.search(old):  # いろ〳〵
        half = _LONG_REPEAT.split(old)[0]
        is_doubled = len(new) == 2 * len(half) and old.endswith("〵")
        return is_doubled and _key(half) == _key(new[: len(half)])
    kanji = kanji_of(old)
    if not kanji or entry.pos.startswith(("助", "補助記号")) or kanji not in spellings(entry):
        return False
    # The modern edition has kana for the kanji (其の, 居る), or other okurigana (向ふ, 向かう).
    match = re.fullmatch(f"{kanji}([ぁ-ん]*)", old)
    if not match or (entry.ctype and not match[1] and len(new) > 1):
        return False
    return len(match[1]) < len(new) and _key(new).endswith(_key(match[1])[1:])


def project(entries: Sequence[Entry], text: str, start: int, spellings: Spellings) -> list[int]:
    """The offsets that cut `text` from `start` into the same words; empty if it has others."""
    paths = {start: [start]}
    for entry in entries:
        paths = {
            end: [*path, end]
            for begin, path in paths.items()
            for end in range(begin + 1, min(begin + len(entry.orth) + 2, len(text)) + 1)
            if _is_same(text[begin:end], entry, spellings)
        }
        if not paths:
            return []
    return paths[max(paths)]


def _is_one_kanji_noun(entry: Entry) -> bool:
    return bool(HAS_KANJI.fullmatch(entry.orth)) and entry.pos.startswith(
        ("名詞-普通", "名詞-固有")
    )


def is_safe(entries: Sequence[Entry]) -> bool:
    """Whether a sentence has none of the signs that the modern dictionary has gone wrong."""
    for entry, following in zip(entries, [*entries[1:], Entry("", "")], strict=True):
        if not entry.lemma or entry.ctype.startswith("文語") or "〓" in entry.orth:
            return False
        if entry.pos.startswith(("記号", "感動詞-フィラー")):
            return False
        is_hiragana = re.fullmatch("[ぁ-ん]+", entry.orth)
        is_unlikely = "固有" in entry.pos or entry.goshu == "外"
        if is_hiragana and (is_unlikely or (len(entry.orth) == 1 and entry.pos.startswith("名詞"))):
            return False
        # A rare compound that has been cut into its kanji.
        if _is_one_kanji_noun(entry) and _is_one_kanji_noun(following):
            return False
    return len(entries) >= _SHORTEST


def _usual_readings(corpus: Iterable[Sentence]) -> dict[tuple[str, str], str]:
    """The reading that OpenCHJ nearly always gives a lemma, such as ワタシ for 私."""
    counts: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for sentence in corpus:
        for entry in entries_of(sentence):
            counts[entry.lemma, entry.pos][entry.reading] += 1
    return {
        key: reading
        for key, readings in counts.items()
        for reading, count in readings.most_common(1)
        if count >= 20 and count >= 0.9 * readings.total()
    }


def _as_in_openchj(entries: list[Entry], readings: dict[tuple[str, str], str]) -> list[Entry]:
    mended = []
    for entry, following in zip(entries, [*entries[1:], Entry("", "補助記号")], strict=True):
        is_filler = entry.pos == "感動詞-フィラー" and entry.orth in _DEMONSTRATIVES
        if is_filler and not following.pos.startswith(("助", "補助記号")):
            reading, lemma = _DEMONSTRATIVES[entry.orth]
            entry = entry._replace(pos="連体詞", reading=reading, lemma=lemma)
        reading = readings.get((entry.lemma, entry.pos), entry.reading)
        if reading != entry.reading and entry.orth == entry.lemma:
            entry = entry._replace(reading=reading, pron="", form_base="")
        mended.append(entry)
    return mended


def projected(
    sentences: Iterable[list[Entry]], passages: Iterable[str], spellings: Spellings
) -> Iterator[list[Entry]]:
    """Each sentence that the old edition's `passages` have word for word, in their spelling."""
    source = "\n".join(passage.strip() for passage in passages)
    text = standard_spelling(source)
    starts = [0, *(match.start() for match in _SENTENCE_START.finditer(text))]
    position = 0
    for entries in sentences:
        if len(entries) < _SHORTEST:
            continue
        for start in starts[
            bisect_left(starts, position) : bisect_left(starts, position + _LOOKAHEAD)
        ]:
            if cuts := project(entries, text, start, spellings):
                position = cuts[-1]
                yield [
                    entry._replace(orth=source[begin:end], orth_base="")
                    for entry, (begin, end) in zip(entries, pairwise(cuts), strict=True)
                ]
                break


def corpus() -> Iterator[Sentence]:
    analyse = SuwAnalyser("modern")
    readings = _usual_readings(chain(corpora.speeches("train"), corpora.stories()))
    for old, new in pairs(held_out=False):
        analyses = (entries_of(s) for s in analyse(p.strip() for p in works.passages(new)))
        mended = (_as_in_openchj(entries, readings) for entries in analyses)
        words = 0
        for count, entries in enumerate(
            projected(mended, works.passages(old), known_lexemes().spellings), 1
        ):
            if is_safe(entries):
                yield sentence_of(entries, f"{old}-{count}", "prewar")
                words += len(entries)
            if words > _WORDS_A_WORK:
                break
