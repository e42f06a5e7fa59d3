"""The parts of an Aozora Bunko file that are not its body: title, legend and colophon."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

LEGEND = re.compile("[【《［](テキスト中に現れる記号|表記)について[】》］]")
RULE = re.compile(r"-{20,}\s*")
COLOPHON = re.compile("(翻訳の)?[底定]本(の親本)?[：:・]|［＃本文終わり］")
LONGEST_TITLE = 8  # lines

_FOOTER = re.compile("青空文庫(作成|収録)ファイル")
_LAST_WORDS = re.compile(".*(ボランティアの皆さんです|青空文庫.{,40}に収録されています)。?")
_LONGEST_TITLE_LINE = 200  # characters
_LONGEST_COLOPHON = 2000  # lines; some list the first printing of every poem
_LONGEST_WITHOUT_LEGEND = 1_000_000  # characters


class Colophon(NamedTuple):
    lines: int
    rest: str = ""
    """The next file's first line, which `cat` joins on if there is no final newline."""


def may_be_title(line: str) -> bool:
    return len(line) <= _LONGEST_TITLE_LINE and not LEGEND.match(line) and not RULE.fullmatch(line)


def is_sentence(line: str) -> bool:
    return line.rstrip().rstrip("」』）").endswith(("。", "！", "？"))


def title_start(block: Sequence[str]) -> int:
    """Where the title is in the lines above a blank one. A sentence before it is other text."""
    sentences = [i for i, line in enumerate(block[:-2]) if line.rstrip().endswith("。")]
    return sentences[-1] + 1 if sentences else 0


def is_legend(lines: Iterable[str]) -> bool:
    """Whether these lines start with a legend, after any blank lines and rule."""
    for line in islice(lines, 6):
        if line.strip() and not RULE.fullmatch(line):
            return bool(LEGEND.match(line))
    return False


def has_footer(lines: Iterable[str]) -> bool:
    """Whether these lines run on to Aozora's footer, with no other work's legend between."""
    size = 0
    for line in lines:
        size += len(line) + 1
        if size > _LONGEST_WITHOUT_LEGEND or LEGEND.match(line):
            return False
        if _FOOTER.match(line):
            return True
    return False


def find_colophon(lines: Iterable[str]) -> Colophon | None:
    """The extent of the colophon that these lines start, if it ends in Aozora's own words."""
    footer_end = 0
    for size, line in enumerate(islice(lines, _LONGEST_COLOPHON), 1):
        if last_words := _LAST_WORDS.match(line):
            return Colophon(size, line[last_words.end() :])
        if _FOOTER.match(line) or (footer_end and "青空文庫" in line):
            footer_end = size
        elif (footer_end and line.strip()) or LEGEND.match(line):
            break
    return Colophon(footer_end) if footer_end else None
