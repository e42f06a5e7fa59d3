"""Where each of UniDic's fields stands in a MeCab dictionary's features."""

import csv
from collections.abc import Sequence
from typing import NamedTuple

from hjtools.grammar.entry import Entry, without_gloss

_GOSHU = {"和", "漢", "外", "混", "固", "記号", "不明"}


class Layout(NamedTuple):
    """Field numbers past the first ten, which all releases share. -1 means absent."""

    size: int
    goshu: int
    orth_base: int = -1
    form_base: int = -1

    def entry(self, orth: str, features: str) -> Entry:
        fields = ["" if field == "*" else field for field in split(features)]
        fields += [""] * (max(self.size - len(fields), 0) + 1)
        ctype, cform, reading, lemma, _, pron = fields[4:10]
        pos = "-".join(filter(None, fields[:4]))
        late = (fields[self.goshu], fields[self.orth_base], fields[self.form_base])
        return Entry(orth, pos, ctype, cform, reading, without_gloss(lemma), pron, *late)

    def fields(self, entry: Entry) -> list[str]:
        fields = [*entry.pos.split("-"), "*", "*", "*"][:4]
        fields += [entry.ctype or "*", entry.cform or "*", entry.reading, entry.lemma]
        fields += [entry.orth, entry.pron] + [""] * (self.size - 9)
        fields[self.goshu] = entry.goshu
        fields[self.orth_base] = entry.orth_base
        fields[self.form_base] = entry.form_base
        return fields[:-1]


UNIDIC_17 = Layout(17, goshu=12, orth_base=10)
UNIDIC_25 = Layout(25, goshu=11, orth_base=12, form_base=15)
UNIDIC_LITE = Layout(26, goshu=12, orth_base=10, form_base=20)
UNIDIC_29 = Layout(29, goshu=12, orth_base=10, form_base=23)
_USUAL = {layout.size: layout for layout in (UNIDIC_17, UNIDIC_25, UNIDIC_LITE, UNIDIC_29)}


def split(features: str) -> list[str]:
    return next(csv.reader([features])) if '"' in features else features.split(",")


def usual_layout(size: int) -> Layout:
    """For features that have no 語種 to tell their layout by."""
    return _USUAL.get(size) or Layout(max(size, 10), goshu=-1)


def find_layout(samples: Sequence[str]) -> Layout | None:
    """Tell the layout from the features of known words; None if they are not UniDic's.

    The number of fields alone does not tell: old historical releases order them differently.
    """
    rows = [row for row in map(split, samples) if len(row) > 10]
    if not rows:
        return None
    size = min(map(len, rows))
    # A word such as 外 spells a 語種 in its 書字形, which is field 10 or 12 but never 11.
    places = [at for at in (11, 12, 10, *range(13, size)) if at < size]
    goshu = next((at for at in places if all(row[at] in _GOSHU for row in rows)), None)
    if goshu is None:
        return None
    if goshu == usual_layout(size).goshu:
        return usual_layout(size)
    if goshu == 11 and size > UNIDIC_25.form_base:
        return UNIDIC_25._replace(size=size)
    return Layout(size, goshu, orth_base=10 if goshu == 12 else -1)
