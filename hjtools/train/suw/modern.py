"""Words for old text, recovered from the modern UniDic."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import unidic_lite

from hjtools.analysers.suw import mecab
from hjtools.grammar.conjugation import TERMINAL
from hjtools.grammar.entry import Entry
from hjtools.grammar.kana import KANJI
from hjtools.grammar.layout import UNIDIC_LITE, split
from hjtools.train.suw.attestations import Attestations
from hjtools.train.suw.compounds import compound_verbs, name
from hjtools.train.suw.lexeme import regular_forms

_OLD_SCRIPT = re.compile(f"[{KANJI}ぁ-ん]{{1,8}}")
_WITH_KATAKANA = re.compile(f"[{KANJI}ぁ-んァ-ー]{{2,12}}")
_LATE_POS = ("接続詞", "連体詞", "感動詞", "助詞", "助動詞")
_CLASSICAL = {"五段": "文語四段", "上一段": "文語上二段", "下一段": "文語下二段"}
# Names are most of UniDic, and few are old; above this cost they are rare even today.
_RARE_NAME = 6000
_READINGS_OF_A_NAME = 1


class ModernWord(NamedTuple):
    entry: Entry
    """In its 終止形 if its forms are regular, and otherwise in the form that it stands for."""
    cost: int


def classical_type(entry: Entry) -> str:
    """Our guess at what a modern type was."""
    kind, _, row = entry.ctype.partition("-")
    if kind == "形容詞":
        return "文語形容詞-シク" if entry.reading.endswith(("シイ", "ジイ")) else "文語形容詞-ク"
    if kind == "サ行変格" or (entry.ctype == "上一段-ザ行" and entry.goshu == "混"):
        return "文語サ行変格"
    row = {"ワア行": "ハ行", "ア行": "ハ行"}.get(row, row)
    if kind == "上一段" and row == "ザ行":
        row = "ダ行"
    return f"{_CLASSICAL[kind]}-{row}" if kind in _CLASSICAL else ""


def _entries() -> Iterator[tuple[Entry, int]]:
    for token in mecab.tokens(Path(unidic_lite.DICDIR, "sys.dic")):
        fields = split(token.features)
        # Fields 14 and 16 mark sequential voicing and other changes to the ends of a word.
        if fields[14] not in ("*", "基本形") or fields[16] not in ("*", "基本形"):
            continue
        is_irregular = fields[0] == "助動詞" or fields[4] == "カ行変格" or fields[7] == "為る"
        if fields[5] in ("*", TERMINAL) or is_irregular:
            yield UNIDIC_LITE.entry(fields[8], token.features), token.cost


def _may_be_old(entry: Entry, cost: int, raw: Attestations) -> bool:
    orth = entry.orth
    if entry.pos.startswith("補助記号"):
        return len(orth) == 1 and not orth.isalnum() and "ＡＡ" not in entry.pos
    if entry.pos.startswith(("記号", "空白", "感動詞-フィラー")) or entry.goshu == "記号":
        return False
    if bool(entry.ctype) != bool(entry.cform):
        return False
    if not _OLD_SCRIPT.fullmatch(orth):
        is_foreign = entry.goshu in ("外", "固")
        often_enough = 2 if is_foreign and len(orth) > 2 else 20
        return bool(_WITH_KATAKANA.fullmatch(orth)) and raw[orth] >= often_enough
    if "固有名詞" in entry.pos:
        return raw[orth] > 0 or (cost < _RARE_NAME and 1 < len(orth) < 4)
    return True


def modern_words(raw: Attestations, is_late: bool) -> Iterator[ModernWord]:
    """`is_late` adds the compound verbs, conjunctions and the like that Heian corpora cut."""
    entries = sorted(_entries(), key=lambda pair: pair[1])
    compounds = compound_verbs([entry for entry, _ in entries if entry.pos.startswith("動詞")])
    readings: Counter[tuple[str, str]] = Counter()
    for entry, cost in entries:
        is_compound = bool(regular_forms(entry)) and name(entry) in compounds
        if not is_late and (is_compound or entry.pos.startswith(_LATE_POS)):
            continue
        if "固有名詞" in entry.pos:
            readings[entry.orth, entry.pos] += 1
        if readings[entry.orth, entry.pos] <= _READINGS_OF_A_NAME and _may_be_old(entry, cost, raw):
            yield ModernWord(entry, cost)
