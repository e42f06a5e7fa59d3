"""The unlabelled works that our labels point into, and which of them are kept for testing."""

import csv
import re
from functools import cache

from hjtools.io import markup
from hjtools.io.source import open_source
from recipes.corpora import ROOT, files

# Every edition of these titles is kept out of training, lexicons and counts of spellings.
TEST_TITLES = frozenset(
    """
    土佐日記 方丈記 尾形了斎覚え書 御時務の儀に付申上候書付 遺牘 南洲手抄言志録 桃花源記序
    遠野物語 遺篇 内部生命論 雪の日 旧藩情
    """.split()
)
TEST_WORKS = frozenset(
    ["premodern/edo/okunohosomichi", "codh/200008316", "codh/200005598", "waka/09"]
)
# Lines of manyoshu-kundoku.txt. Books 15 and 18 are our test set, and 5 and 17 are ONCOJ's.
MANYO = "premodern/nara/manyoshu-kundoku"
MANYO_TEST = (range(289, 309), range(2902, 3108), range(3354, 3461))
MANYO_DEV = range(3212, 3354)
KOKIN_TEST = 200  # the first poems of the Kokinshū, on which school grammar is scored


@cache
def aozora_index() -> dict[str, dict[str, str]]:
    """The rows of the selection's index, by work."""
    with (ROOT / "Aozora-selection/index.tsv").open(encoding="utf-8") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        return {f"aozora/{row['file'].removesuffix('.txt')}": row for row in rows}


def _number(file: str) -> int:
    return int(file.partition("_")[0])


@cache
def held_out_titles() -> frozenset[str]:
    """The test titles, and a fifth of the colloquial works in old kana."""
    titles = set(TEST_TITLES)
    for row in aozora_index().values():
        first = min(map(_number, filter(None, [row["file"], row["twin"]])))
        is_old_colloquial = (row["kana"], row["style"]) == ("old", "colloquial")
        if (is_old_colloquial or row["twin"]) and first % 5 == 0:
            titles.add(row["title"])
    return frozenset(titles)


def is_held_out(work: str) -> bool:
    row = aozora_index().get(work)
    return row["title"] in held_out_titles() if row else work in TEST_WORKS


def _aozora(name: str) -> list[str]:
    with (ROOT / f"Aozora-selection/{name}.txt").open("rb") as file:
        return [passage.text for passage in markup.passages(open_source(file, name, "cp932"))]


def _premodern(name: str) -> list[str]:
    return (ROOT / f"Premodern/{name}.txt").read_text("utf-8").split("\n")


def _codh(number: str) -> list[str]:
    """A book as one passage, without picture tags, notes on characters and printed line ends."""
    text = (ROOT / f"CODH/text/{number}/text/{number}_text.txt").read_text("utf-8-sig")
    return [re.sub(r"<.*?>|（.*?）|\n", "", text)]


def anthology(number: str, fields: str = "ＫＷ") -> list[str]:
    """Its headnotes (Ｋ) and poems (Ｗ), or the same in kana (Ｌ, Ｘ), without their variants."""
    path = files(f"CODH/text/200007092/text/{number}*.txt")[0]
    text = path.read_text("cp932", "replace")
    if number == "01":
        text = text.split("￥Ｎ", KOKIN_TEST + 1)[-1]
    lines = re.findall(f"^￥[{fields}]([^＊\n]+)$", text, re.MULTILINE)
    return [line.replace("＋＋", "〳〵").replace("／", "") for line in lines]


def _bible(_: str) -> list[str]:
    text = (ROOT / "Bungo-Bible/bungo.osis.txt").read_text("utf-8")
    return re.sub("<.*?>", "", text).split()


_READERS = {
    "aozora": _aozora,
    "premodern": _premodern,
    "codh": _codh,
    "waka": anthology,
    "bible": _bible,
}


def passages(work: str) -> list[str]:
    """The lines or paragraphs of a work, which is named as `corpus/file`."""
    corpus, _, name = work.partition("/")
    return _READERS[corpus](name)
