"""Trained costs to a compiled MeCab dictionary, with the costs of each further period beside it."""

import tarfile
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from hjtools.analysers.suw import costs as cost_files
from hjtools.analysers.suw import mecab
from hjtools.analysers.suw.cache import ARCHIVE, costs_file
from hjtools.analysers.suw.dictionary import UNVOICED
from hjtools.analysers.suw.lattice import Floats, Ints
from hjtools.core.periods import PARTLY_VOICED_PERIODS
from hjtools.grammar.entry import Entry
from hjtools.grammar.kana import devoice
from hjtools.grammar.layout import UNIDIC_17
from hjtools.train.suw import unknown
from hjtools.train.suw.attestations import Attestations
from hjtools.train.suw.lexeme import Item
from hjtools.train.suw.spelling import partly_voiced_spellings, repeat_mark_spellings
from hjtools.train.suw.trainer import PeriodScores

COST_OF_NAT = 700
_DICRC = f"cost-factor = {COST_OF_NAT}\nbos-feature = BOS/EOS\nconfig-charset = utf8\n"
_WORTH_TRYING = 24  # generated entries of a spelling beyond these cost time, and all but never win
_STAND_INS = "〓々"  # a corpus may say what word these stand for, but that holds only in its place
_FREQUENT = 20  # in the corpus
_MOST_HOMOGRAPHS = 255  # MeCab counts the entries of a spelling in one byte, and does not check
# In nats. Where unvoiced spellings are always looked up, they must not win as easily.
_UNVOICED_PENALTY, _PARTLY_VOICED_PENALTY = 1.0, 3.0


class _Row(NamedTuple):
    surface: str
    item: int
    fields: list[str]


def _fields(entry: Entry) -> list[str]:
    """Without the spelling, which MeCab gives anyway, so that spellings can share their fields."""
    orth_base = entry.orth_base if entry.ctype else ""
    return UNIDIC_17.fields(entry._replace(orth="", orth_base=orth_base))


def _word_rows(items: Sequence[Item]) -> Iterator[_Row]:
    for i in range(len(unknown.SPECIAL), len(items)):
        entry = items[i].entry
        if not entry.orth.strip(_STAND_INS) and "記号" not in entry.pos:
            continue
        for surface in [entry.orth, *repeat_mark_spellings(entry.orth)]:
            yield _Row(surface, i, _fields(entry))


def _unvoiced_rows(rows: list[_Row], items: Sequence[Item], raw: Attestations) -> Iterator[_Row]:
    for row in rows:
        plain, count = devoice(row.surface), items[row.item].lexeme.count
        if plain != row.surface and (count > 1 or raw[plain]):
            yield row._replace(surface=plain)
            for surface in partly_voiced_spellings(row.surface):
                if count > _FREQUENT or raw[surface]:
                    yield row._replace(surface=surface)


def _likeliest(rows: Iterable[_Row], merit: Floats) -> list[_Row]:
    """Of each spelling's entries, the best, and any whose `merit` is infinite."""
    homographs = defaultdict(list)
    for row in rows:
        homographs[row.surface].append(row)
    for found in homographs.values():
        if len(found) > _WORTH_TRYING:
            found.sort(key=lambda row: -merit[row.item])
            rest = found[_WORTH_TRYING:_MOST_HOMOGRAPHS]
            found[_WORTH_TRYING:] = [row for row in rest if merit[row.item] == np.inf]
    return [row for found in homographs.values() for row in found]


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


def _compile(
    work: Path, items: Sequence[Item], left: Ints, right: Ints, merit: Floats, raw: Attestations
) -> int:
    rows = _likeliest(_word_rows(items), merit)
    unvoiced = _likeliest(_unvoiced_rows(rows, items, raw), merit)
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
    costs: Mapping[str, PeriodScores],
    seen: Ints,
    raw: Attestations,
    folder: Path,
) -> int:
    """Write a checkpoint's files into `folder`, and return the number of entries.

    `seen` are the items that the corpora have.
    """
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        merit = np.max([words for words, _ in costs.values()], axis=0)
        merit[seen] = np.inf
        entries = _compile(work, items, left, right, merit, raw)
        item_of = {path.name: mecab.take_numbers(path) for path in work.glob("*.dic")}
        base = next(iter(costs.values())).connections
        for period, (words, connections) in costs.items():
            by_file = {name: words[found] * -COST_OF_NAT for name, found in item_of.items()}
            if UNVOICED in by_file:
                is_always_used = period in PARTLY_VOICED_PERIODS
                penalty = _PARTLY_VOICED_PENALTY if is_always_used else _UNVOICED_PENALTY
                by_file[UNVOICED] += penalty * COST_OF_NAT
            if connections is base:
                cost_files.fill(work, by_file, base.matrix() * -COST_OF_NAT)
            else:
                added = base._replace(weights=(connections.weights - base.weights) * -COST_OF_NAT)
                cost_files.write_changes(work, by_file, added, folder / costs_file(period))
        write_archive(work, folder)
    return entries
