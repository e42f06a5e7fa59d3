"""Words for old text, recovered from the modern UniDic."""

import re
from collections.abc import Collection, Iterator
from pathlib import Path

import unidic_lite

from hjtools.analysers.suw import mecab
from hjtools.grammar.conjugation import TERMINAL, Stem, paradigm, stem_of
from hjtools.grammar.entry import Entry
from hjtools.grammar.kana import KANJI, ROWS, katakana
from hjtools.grammar.layout import UNIDIC_LITE, split

_OLD_SCRIPT = re.compile(f"[{KANJI}ぁ-ん]{{1,7}}")
_CONTENT = (
    "名詞",
    "代名詞",
    "形状詞-一般",
    "形状詞-タリ",
    "副詞",
    "動詞",
    "形容詞",
    "接頭辞",
    "接尾辞-名詞的",
)
_CLASSICAL = {"五段": "文語四段", "上一段": "文語上二段", "下一段": "文語下二段"}
# Names are most of UniDic, and few are old; above this cost they are rare even today.
_RARE_NAME = 8500


def _classical_type(entry: Entry) -> str:
    kind, _, row = entry.ctype.partition("-")
    if kind == "形容詞":
        return "文語形容詞-シク" if entry.reading.endswith(("シイ", "ジイ")) else "文語形容詞-ク"
    if kind == "サ行変格" or (entry.ctype == "上一段-ザ行" and entry.goshu == "混"):
        return "文語サ行変格"
    row = {"ワア行": "ハ行", "ア行": "ハ行"}.get(row, row)
    if kind == "上一段" and row == "ザ行":
        row = "ダ行"
    return f"{_CLASSICAL[kind]}-{row}" if kind in _CLASSICAL else ""


def _continuative(verb: Entry) -> str:
    if not verb.ctype.startswith("五段"):
        return verb.reading[:-1]
    row = next((row for row in ROWS.values() if katakana(row[2]) == verb.reading[-1]), "  ")
    return verb.reading[:-1] + katakana(row[1])


def _compound_verbs(verbs: list[Entry]) -> set[tuple[str, str]]:
    """Those like 思い出す, which is one short unit today but two in old text."""
    firsts = {(_continuative(verb), verb.lemma[0]) for verb in verbs}
    seconds = {(verb.reading, verb.lemma) for verb in verbs}
    return {
        (verb.reading, verb.lemma)
        for verb in verbs
        for i in range(1, len(verb.reading) - 1)
        if (verb.reading[:i], verb.lemma[0]) in firsts
        and any((verb.reading[i:], verb.lemma[j:]) in seconds for j in range(1, len(verb.lemma)))
    }


def _entries() -> Iterator[tuple[Entry, int]]:
    for token in mecab.tokens(Path(unidic_lite.DICDIR, "sys.dic")):
        fields = split(token.features)
        # Field 14 marks sequential voicing and other changes to the start of a word.
        if (
            fields[5] in ("*", TERMINAL)
            and fields[14] in ("*", "基本形")
            and fields[16] in ("*", "基本形")
        ):
            yield UNIDIC_LITE.entry(fields[8], token.features), token.cost


def _stems(entry: Entry, modern_types: Collection[str]) -> Iterator[tuple[Entry, Stem]]:
    if not entry.ctype:
        yield entry, Stem(entry.orth, entry.pron)
        return
    is_classical = entry.ctype.startswith("文語")
    ending = dict(paradigm(entry.ctype, entry.reading)).get(TERMINAL)
    is_derived = entry.form_base != entry.reading and not is_classical  # potential or colloquial
    if ending is None or is_derived or not (stem := stem_of(entry.orth, entry.pron, ending)):
        return
    if is_classical or entry.ctype in modern_types:
        yield entry, stem
    if ctype := _classical_type(entry):
        yield entry._replace(ctype=ctype), stem


def old_words(modern_types: Collection[str], is_late: bool) -> Iterator[tuple[Entry, Stem, int]]:
    """Each word that old text might have, with one spelling and its cost in modern text.

    Words that conjugate come in their classical type, and also in their own if it is one of
    `modern_types`. `is_late` adds compound verbs, conjunctions and 連体詞, which Heian text cuts.
    """
    entries = list(_entries())
    verbs = [entry for entry, _ in entries if entry.pos.startswith("動詞")]
    compounds = set() if is_late else _compound_verbs(verbs)
    content = (*_CONTENT, "接続詞", "連体詞", "感動詞-一般") if is_late else _CONTENT
    for entry, cost in entries:
        if entry.pos.startswith("補助記号") and len(entry.orth) == 1 and not entry.orth.isalnum():
            if "ＡＡ" not in entry.pos:
                yield entry, Stem(entry.orth, ""), cost
            continue
        if not entry.pos.startswith(content) or not _OLD_SCRIPT.fullmatch(entry.orth):
            continue
        if entry.goshu in ("外", "記号") or bool(entry.ctype) != bool(entry.cform):
            continue
        if "固有名詞" in entry.pos and (cost > _RARE_NAME or not 1 < len(entry.orth) < 4):
            continue
        if (entry.reading, entry.lemma) not in compounds:
            yield from ((word, stem, cost) for word, stem in _stems(entry, modern_types))
