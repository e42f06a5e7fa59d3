"""Trained costs to a compiled MeCab dictionary, with the costs of each further period beside it."""

import tarfile
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from hjtools.analysers.suw import costs as cost_files
from hjtools.analysers.suw import mecab
from hjtools.analysers.suw.cache import ARCHIVE, costs_file
from hjtools.analysers.suw.dictionary import UNVOICED
from hjtools.analysers.suw.lattice import Ints
from hjtools.grammar.entry import Entry
from hjtools.grammar.kana import devoice
from hjtools.grammar.layout import UNIDIC_17
from hjtools.train.suw import unknown
from hjtools.train.suw.attestations import Attestations
from hjtools.train.suw.crf import Costs
from hjtools.train.suw.lexeme import Item
from hjtools.train.suw.spelling import repeat_mark_spellings

COST_OF_NAT = 700
_DICRC = f"cost-factor = {COST_OF_NAT}\nbos-feature = BOS/EOS\nconfig-charset = utf8\n"
_UNVOICED_PENALTY = 0.5


class _Row(NamedTuple):
    surface: str
    item: int
    fields: list[str]


def _fields(entry: Entry) -> list[str]:
    """Without the spelling, which MeCab gives anyway, so that spellings can share their fields."""
    return UNIDIC_17.fields(entry._replace(orth="", orth_base=entry.orth_base * bool(entry.ctype)))


def _word_rows(items: Sequence[Item]) -> Iterator[_Row]:
    for i in range(len(unknown.SPECIAL), len(items)):
        entry = items[i].entry
        for surface in [entry.orth, *repeat_mark_spellings(entry.orth)]:
            yield _Row(surface, i, _fields(entry))


def _unvoiced_rows(rows: list[_Row], items: Sequence[Item], raw: Attestations) -> Iterator[_Row]:
    for row in rows:
        plain = devoice(row.surface)
        if plain != row.surface and (items[row.item].lexeme.count > 1 or raw[plain]):
            yield row._replace(surface=plain)


def _unknown_rows(items: Sequence[Item]) -> Iterator[_Row]:
    kinds = [("KANJI", i, unknown.SPECIAL[i].pos) for i in unknown.KANJI_WORDS]
    kinds += [("KATAKANA", i, unknown.SPECIAL[i].pos) for i in unknown.KATAKANA_WORDS]
    for category, pos in unknown.UNTRAINED_POS.items():
        rare = (
            i for i, item in enumerate(items) if item.entry.pos == pos and item.lexeme.count < 3
        )
        kinds.append((category, next(rare, unknown.KANJI_WORDS.start), pos))
    for category, i, pos in kinds:
        yield _Row(category, i, UNIDIC_17.fields(Entry("", pos))[:6])


def _write_source(path: Path, rows: list[_Row], left: Ints, right: Ints) -> None:
    """The cost column holds nothing yet. A row's number goes before its fields, to find it by."""
    lefts, rights = left.tolist(), right.tolist()
    mecab.write_csv(
        path, ([r.surface, lefts[r.item], rights[r.item], 0, r.item, *r.fields] for r in rows)
    )


def _compile(work: Path, items: Sequence[Item], left: Ints, right: Ints, raw: Attestations) -> int:
    rows = list(_word_rows(items))
    unvoiced = list(_unvoiced_rows(rows, items, raw))
    _write_source(work / "lex.csv", rows, left, right)
    _write_source(work / "unvoiced.txt", unvoiced, left, right)
    _write_source(work / "unk.def", list(_unknown_rows(items)), left, right)
    (work / "char.def").write_text(unknown.CHAR_DEF, encoding="utf-8")
    (work / "dicrc").write_text(_DICRC, encoding="utf-8")
    (work / "matrix.def").write_text(f"{right.max() + 1} {left.max() + 1}\n", encoding="utf-8")
    mecab.compile_dictionary("-d", work, "-o", work)
    if unvoiced:
        mecab.compile_dictionary("-d", work, "-u", work / UNVOICED, work / "unvoiced.txt")
    return len(rows)


def _steps(scores: np.ndarray) -> cost_files.Steps:
    steps = np.round(-scores * (COST_OF_NAT / cost_files.STEP)).clip(-127, 127)
    return np.asarray(steps, np.int8)


def write_archive(work: Path, folder: Path, is_hurried: bool = False) -> None:
    with tarfile.open(folder / ARCHIVE, "w:xz", preset=0 if is_hurried else 6) as archive:
        for path in sorted([work / "dicrc", *work.glob("*.bin"), *work.glob("*.dic")]):
            member = tarfile.TarInfo(path.name)  # no owner or time, so that builds are equal
            member.size = path.stat().st_size
            with path.open("rb") as content:
                archive.addfile(member, content)


def export(
    items: Sequence[Item],
    left: Ints,
    right: Ints,
    costs: Mapping[str, Costs],
    raw: Attestations,
    folder: Path,
) -> int:
    """Write a checkpoint's files into `folder`, and return the number of entries."""
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        entries = _compile(work, items, left, right, raw)
        item_of = {path.name: mecab.take_numbers(path) for path in work.glob("*.dic")}
        for rank, (period, (words, matrix)) in enumerate(costs.items()):
            steps = {name: _steps(words[found]) for name, found in item_of.items()}
            if UNVOICED in steps:
                steps[UNVOICED] = _steps(words[item_of[UNVOICED]] - _UNVOICED_PENALTY)
            steps[cost_files.MATRIX] = _steps(matrix.T).ravel()
            if rank == 0:
                cost_files.add(work, steps)
            else:
                cost_files.write_changes(work, steps, folder / costs_file(period))
        write_archive(work, folder)
    return entries
