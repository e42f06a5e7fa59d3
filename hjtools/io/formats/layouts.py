"""Which column holds what, in the word tables of NINJAL's corpora."""

from unicodedata import normalize

from hjtools.core.errors import UsageError

Columns = dict[str, int]
"""Each field's column, counted from 0."""

# Each field, with the headings that it goes by.
_HEADINGS = {
    "sample": "sample_id file サンプルid ファイル名",
    "subcorpus": "corpusname サブコーパス名",
    "start": "開始位置 出現形開始位置 開始文字位置",
    "boundary": "文頭ラベル 文境界",
    "form": "key orthtoken 書字形出現形 キー 書字形(=表層形) 表層形",
    "lemma": "語彙素",
    "reading": "lform 語彙素読み",
    "pos": "品詞",
    "ctype": "sysctype 活用型",
    "cform": "活用形",
    "pron": "prontoken 発音形出現形 発音形",
    "goshu": "wtype 語種",
    "orth_base": "orthbase 書字形(基本形)",
    "form_base": "formbase 語形(基本形)",
    "luw": "",
    "luw_pos": "l_pos",
    "luw_ctype": "l_ctype",
    "luw_reading": "l_reading",
    "luw_lemma": "l_lemma",
    "bunsetsu": "bunsetsu1 文節",
    "original": "origchar originaltext 原文文字列",
    "text_type": "ttype 本文種別",
    "speaker": "話者",
    "page": "ページ番号",
    "work": "作品名",
    "context": "前文脈",
}


def _numbered(**columns: int) -> Columns:
    return {field: number - 1 for field, number in columns.items()}


OPENCHJ = _numbered(
    sample=1,
    subcorpus=2,
    start=3,
    boundary=5,
    form=6,
    lemma=7,
    reading=8,
    pos=9,
    ctype=10,
    cform=11,
    pron=12,
    goshu=13,
)
BCCWJ = _numbered(
    subcorpus=1,
    sample=2,
    start=6,
    boundary=10,
    lemma=13,
    reading=14,
    goshu=16,
    pos=17,
    ctype=18,
    cform=19,
    form=23,
    original=24,
    pron=25,
)
BCCWJ_LUW = _numbered(
    sample=2, start=3, bunsetsu=5, luw_lemma=9, luw_reading=10, luw_pos=12, luw_ctype=13
)
CHJ = _numbered(
    subcorpus=1,
    sample=2,
    start=3,
    boundary=5,
    form=6,
    pron=7,
    reading=8,
    lemma=9,
    original=10,
    pos=11,
    ctype=12,
    cform=13,
    goshu=24,
    luw_pos=38,
    luw_ctype=39,
    luw_reading=41,
    luw_lemma=42,
    luw=43,
    bunsetsu=49,
)
BY_WIDTH = {13: OPENCHJ, 25: BCCWJ, 68: CHJ}


def _fold(heading: str) -> str:
    return "".join(normalize("NFKC", heading).lower().split())


def by_headings(cells: list[str]) -> Columns:
    """The columns that a header names; empty if the cells are not such a header."""
    at = {_fold(cell): i for i, cell in reversed(list(enumerate(cells)))}
    columns = {}
    for field, headings in _HEADINGS.items():
        # Our own name comes last: to OpenCHJ, `form` is the 語形.
        if found := [at[name] for name in [*headings.split(), field] if name in at]:
            columns[field] = found[0]
    return columns if {"form", "pos"} <= columns.keys() and "sent_id" not in at else {}


def parse_map(text: str, first_row: list[str]) -> tuple[Columns, bool]:
    """The columns of `form=6,pos=品詞`, and whether the first row is a header."""
    at = {_fold(cell): i for i, cell in enumerate(first_row)}
    columns = by_headings(first_row)
    is_header = bool(columns)
    for item in text.split(","):
        field, _, where = (part.strip() for part in item.partition("="))
        if field not in _HEADINGS:
            raise UsageError(f"--columns has no field {field!r}: name {', '.join(_HEADINGS)}")
        if where.isdecimal() and int(where) > 0:
            columns[field] = int(where) - 1
        elif _fold(where) in at:
            columns[field], is_header = at[_fold(where)], True
        else:
            raise UsageError(f"--columns: {where!r} is neither a number nor a heading of the table")
    if missing := {"form", "pos"} - columns.keys():
        raise UsageError(f"--columns must give {' and '.join(sorted(missing))}")
    return columns, is_header
