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
UNIDIC_LITE = Layout(26, goshu=12, orth_base=10, form_base=20)
UNIDIC_29 = Layout(29, goshu=12, orth_base=10, form_base=23)


def split(features: str) -> list[str]:
    return next(csv.reader([features])) if '"' in features else features.split(",")


def find_layout(samples: Sequence[str]) -> Layout | None:
    """Tell the layout from the features of known words; None if they are not UniDic's.

    The number of fields alone does not tell: old historical releases order them differently.
    """
    rows = [row for row in map(split, samples) if len(row) > 10]
    if not rows:
        return None
    size = min(map(len, rows))
    columns = [i for i in range(10, size) if all(row[i] in _GOSHU for row in rows)]
    if not columns:
        return None
    if columns[0] != 12:
        return Layout(size, columns[0])
    return Layout(size, 12, orth_base=10, form_base={26: 20, 29: 23}.get(size, -1))
