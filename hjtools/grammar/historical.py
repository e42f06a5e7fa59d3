"""Historical kana (歴史的仮名遣い) for words that UniDic reads in modern kana.

No rule leads from かお to かほ, so they come from a table of attested spellings.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from hjtools.core.token import CACHE_SIZE
from hjtools.grammar.kana import devoice, voice
from hjtools.grammar.sounds import sound

TABLE = Path(__file__).with_name("historical.tsv")
_ONCE_WRITTEN = {
    "わ": "[わは]",
    "い": "[いひゐ]",
    "う": "[うふ]",
    "え": "[えへゑ]",
    "お": "[おほを]",
    "じ": "[じぢ]",
    "ず": "[ずづ]",
}
_DOUBTFUL = re.compile("[いえおじず]|.[わう]")
_HIRAGANA = re.compile("[ぁ-ゖ]+")
_LARGE = str.maketrans("っゃゅょ", "つやゆよ")


class Kana(NamedTuple):
    text: str
    is_certain: bool
    """False if some of it is modern kana that old texts may write otherwise."""


@lru_cache(CACHE_SIZE)
def key(kana: str) -> str:
    """What the modern and historical spellings of a word have in common."""
    return sound(kana).replace("む", "ん")


def is_read(kana: str, reading: str) -> bool:
    """Whether historical kana may have this reading. あふ(ぐ) is あお, and さうら(ふ) is そうろ."""
    if key(reading) in (key(kana), key(kana.replace("ふ", "お"))):
        return True
    return len(reading) == len(kana) > 2 and key(reading + "う") == key(kana + "う")


def is_doubtful(reading: str) -> bool:
    """Whether these modern kana could stand for other historical ones."""
    return bool(_DOUBTFUL.search(reading))


class Spellings:
    """Made from pairs such as 顔 and かほ: a word or stem as UniDic writes it, and its kana."""

    def __init__(self, pairs: Iterable[Iterable[str]]) -> None:
        self._kana: dict[str, list[str]] = defaultdict(list)
        for written, kana in pairs:
            self._kana[written].append(kana)

    def _whole(self, written: str, reading: str) -> str:
        for kana in self._kana.get(written, ()):
            if is_read(kana, reading):
                return kana
        return ""

    def _by_first_part(self, written: str, reading: str) -> Iterator[Kana]:
        for cut in range(len(written) - 1, 0, -1):
            for at in range(len(reading) - 1, 0, -1) if written[:cut] in self._kana else ():
                if first := self._whole(written[:cut], reading[:at]):
                    rest = self._last_part(written[cut:], reading[at:]) or self.of(
                        written[cut:], reading[at:]
                    )
                    yield Kana(first + rest.text, rest.is_certain)

    def _last_part(self, written: str, reading: str) -> Kana | None:
        """In a compound, its first sound may be voiced: 朝顔 is あさがほ."""
        if kana := self._whole(written, reading):
            return Kana(kana, True)
        if kana := self._whole(written, devoice(reading[0]) + reading[1:]):
            return Kana(voice(kana[0]) + kana[1:], True)
        return None

    def _by_last_part(self, written: str, reading: str) -> Iterator[Kana]:
        for cut in range(1, len(written)):
            for at in range(1, len(reading)) if written[cut:] in self._kana else ():
                if last := self._last_part(written[cut:], reading[at:]):
                    rest = self.of(written[:cut], reading[:at])
                    yield Kana(rest.text + last.text, rest.is_certain)

    def of(self, written: str, reading: str) -> Kana:
        """The kana of the whole word if it is listed, or else of those parts of it that are."""
        if kana := self._whole(written, reading):
            return Kana(kana, True)
        if not is_doubtful(reading):
            return Kana(reading.translate(_LARGE), True)
        return (
            next(self._by_first_part(written, reading), None)
            or next(self._by_last_part(written, reading), None)
            or Kana(reading.translate(_LARGE), False)
        )


@cache
def attested() -> Spellings:
    return Spellings(map(str.split, TABLE.read_text("utf-8").splitlines()))


def respelled(written: str, kana: str) -> str:
    """A word with the hiragana that its historical kana have: 思い出 with おもひいで is 思ひ出."""
    if _HIRAGANA.fullmatch(written):
        return kana

    def as_in_kana(run: re.Match[str]) -> str:
        if not _ONCE_WRITTEN.keys() & run[0]:
            return run[0]
        pattern = "".join(_ONCE_WRITTEN.get(letter, letter) for letter in run[0])
        end = "$" if run.end() == len(written) else ""
        found = re.compile(pattern + end).search(kana, run.start())
        return found[0] if found else run[0]

    return _HIRAGANA.sub(as_in_kana, written)
