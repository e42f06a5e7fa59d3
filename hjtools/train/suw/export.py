"""Trained costs to a compiled MeCab dictionary."""

import tarfile
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from hjtools.analysers.suw import mecab
from hjtools.analysers.suw.dictionary import ARCHIVE, UNVOICED
from hjtools.grammar.entry import Entry
from hjtools.grammar.kana import devoice
from hjtools.grammar.layout import UNIDIC_17
from hjtools.train.suw.crf import UNKNOWN_POS, Costs
from hjtools.train.suw.lattice import UNKNOWN_KANJI_LENGTH
from hjtools.train.suw.lexeme import Item
from hjtools.train.suw.spelling import Attestations, repeat_mark_spellings

# MeCab's costs are integers. Coarse steps lose nothing measurable, and compress well.
_COST_OF_NAT = 700
_STEP = 175
_UNVOICED_PENALTY = 0.5
_MOST_GUESSES = 90_000  # those that rank below hardly ever win

# Category, whether unknown words compete with known ones, whether a run is one word, longest word.
_CHAR_DEF = f"""\
DEFAULT 0 0 1
SPACE 0 1 0
KANJI 1 0 {UNKNOWN_KANJI_LENGTH}
HIRAGANA 0 0 1
KATAKANA 1 1 0
ALPHA 0 1 0
NUMERIC 0 1 0
0x0020 SPACE
0x0030..0x0039 NUMERIC
0xFF10..0xFF19 NUMERIC
0x0041..0x005A ALPHA
0x0061..0x007A ALPHA
0x00C0..0x024F ALPHA
0xFF21..0xFF3A ALPHA
0xFF41..0xFF5A ALPHA
0x3041..0x3096 HIRAGANA
0x30A1..0x30FA KATAKANA
0x30FC KATAKANA
0x3005 KANJI
0x3400..0x4DBF KANJI
0x4E00..0x9FFF KANJI
0xF900..0xFAFF KANJI
"""
_UNKNOWN = {
    **dict.fromkeys(["DEFAULT", "SPACE"], "補助記号-一般"),
    **dict.fromkeys(["HIRAGANA", "KATAKANA", "ALPHA"], UNKNOWN_POS[0]),
    "NUMERIC": "名詞-数詞",
}
_DICRC = f"cost-factor = {_COST_OF_NAT}\nbos-feature = BOS/EOS\nconfig-charset = utf8\n"


def _cost(score: float) -> int:
    return round(max(-32000, min(32000, -score * _COST_OF_NAT)) / _STEP) * _STEP


def _is_guess(item: Item) -> bool:
    """Whether an entry is a generated form or spelling of a word that no old text has."""
    is_as_listed = (
        not item.entry.ctype and item.origin in ("lemma", "other") and "固有" not in item.entry.pos
    )
    return not (item.lexeme.is_old or is_as_listed or not item.entry.reading)


def _rows(costs: Costs, raw: Attestations) -> Iterator[tuple[bool, list[object]]]:
    """Each source row, and whether it is a spelling without voicing marks."""
    first = 1 + len(UNKNOWN_POS)
    guesses = [
        score for item, score in zip(costs.items, costs.scores, strict=True) if _is_guess(item)
    ]
    hopeless = min(sorted(guesses)[-_MOST_GUESSES:], default=0)
    for item, score, left, right in list(zip(*costs[:4], strict=True))[first:]:
        if score < hopeless and _is_guess(item):
            continue
        entry = item.entry._replace(orth_base=item.entry.orth_base if item.entry.ctype else "")
        for orth in [entry.orth, *repeat_mark_spellings(entry.orth)]:
            fields = UNIDIC_17.fields(entry._replace(orth=""))
            yield False, [orth, left, right, _cost(score), *fields]
            if devoice(orth) != orth and (item.lexeme.is_old or raw[orth]):
                yield True, [devoice(orth), left, right, _cost(score - _UNVOICED_PENALTY), *fields]


def _unknown_rows(costs: Costs) -> Iterator[list[object]]:
    example = {
        item.entry.pos: i
        for i, item in reversed(list(enumerate(costs.items)))
        if not item.lexeme.attested
    }
    rows = [("KANJI", pos, 1 + i) for i, pos in enumerate(UNKNOWN_POS)]
    for category, pos, i in rows + [(category, pos, 1) for category, pos in _UNKNOWN.items()]:
        like = example.get(pos, 1)
        fields = UNIDIC_17.fields(Entry("", pos))[:6]
        yield [category, costs.left[like], costs.right[like], _cost(costs.scores[i]), *fields]


def export(costs: Costs, raw: Attestations, folder: Path) -> int:
    """Write the dictionary's archive into `folder`, and return the number of its entries."""
    rows = list(_rows(costs, raw))
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        mecab.write_csv(work / "lex.csv", (row for unvoiced, row in rows if not unvoiced))
        mecab.write_csv(work / "unvoiced.txt", (row for unvoiced, row in rows if unvoiced))
        mecab.write_csv(work / "unk.def", _unknown_rows(costs))
        (work / "char.def").write_text(_CHAR_DEF, encoding="utf-8")
        (work / "dicrc").write_text(_DICRC, encoding="utf-8")
        with (work / "matrix.def").open("w", encoding="utf-8") as file:
            print(*costs.matrix.shape, file=file)
            file.writelines(
                f"{r} {c} {_cost(float(x))}\n" for (r, c), x in np.ndenumerate(costs.matrix)
            )
        mecab.compile_dictionary("-d", work, "-o", work)
        files = ["dicrc", "char.bin", "unk.dic", "matrix.bin", "sys.dic"]
        if any(unvoiced for unvoiced, _ in rows):
            mecab.compile_dictionary("-d", work, "-u", work / UNVOICED, work / "unvoiced.txt")
            files.append(UNVOICED)
        with tarfile.open(folder / ARCHIVE, "w:xz") as archive:
            for file_name in files:
                member = tarfile.TarInfo(file_name)  # no owner or time, so that builds are equal
                member.size = (work / file_name).stat().st_size
                with (work / file_name).open("rb") as content:
                    archive.addfile(member, content)
    return len(rows)
