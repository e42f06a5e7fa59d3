"""Aozora Bunko's notation within a line: ruby, notes, missing glyphs and accents."""

import re

from hjtools.grammar.kana import HAS_KANJI, KANJI
from hjtools.io.markup import glyphs
from hjtools.io.markup.passage import MISSING_GLYPH, Draft

# A note may quote a glyph's note, which may quote another. The second form allows a stray ［.
_NESTED = "［(?:[^［］]++|［[^［］]*+］)*+］"
NOTE = re.compile(f"［＃(?:[^［］]++|{_NESTED})*+］|［＃[^＃］]*+］")
_TOKEN = re.compile(f"(※?(?:{NOTE.pattern})|《[^《》]*+》|｜)")
_HAS_NOTATION = re.compile("[《［〔]")
_CONTINUATION = re.compile("[ぁ-ヿ／″＼]*》|《[ぁ-ヿ]+》.")
_BRACKETED = re.compile("〔([^〔〕]*+)〕(?=(《)?)")

# Without ｜, ruby belongs to the run of characters of one script that it follows.
_KANJI_LIKE = re.compile(f"[{KANJI}〆〇ヶヵ〻仝※{MISSING_GLYPH}\ufe00-\ufe0f\U000e0100-\U000e01ef]")
_ALPHABETIC = re.compile("[0-9A-Za-zÀ-ӿ０-９Ａ-Ｚａ-ｚ'.&-]")
_SCRIPTS = [_KANJI_LIKE, _ALPHABETIC, re.compile("[ァ-ヴヷ-ヺー-ヾ]"), re.compile("[ぁ-ゞ]")]

_BESIDE = re.compile("「(.+?)」(?:の左)?に「(.+)」の(?:ルビ|注記|傍記)")
_BESIDE_START = re.compile("(?:左に)?(?:ルビ|注記)付き")
_BESIDE_END = re.compile("(?:左に)?「(.+)」の(?:ルビ|注記)付き終わり")
_SMALL_TYPE = "(?:行[右左]小書き|[上下]付き小文字)"
_SMALL = re.compile(f"「(.+)」は{_SMALL_TYPE}")
_SMALL_START = re.compile(_SMALL_TYPE)
_SMALL_END = re.compile(f"{_SMALL_TYPE}終わり")
_NUMBER = r"[\d〇一二三四五六七八九十百]"
_REFERENCE = re.compile(
    rf"[（(〔［\[][注註＊*]?{_NUMBER}+[)）〕］\]]|[注註]?{_NUMBER}+[)）]?|[＊*†‡]+{_NUMBER}*|[①-⑳]"
)
_LONGEST_NOTE = 500  # characters; a longer one is the typist's comment, and changes no text


def drop_reference(draft: Draft, start: int) -> None:
    """Take back the small type from `start` on, if it is a note's number and not an exponent."""
    if len(draft) - start > _LONGEST_NOTE:
        return
    small = draft.text(start)
    is_exponent = small.isdecimal() and start > 0 and _ALPHABETIC.match(draft.characters[start - 1])
    if _REFERENCE.fullmatch(small) and not is_exponent:
        draft.cut(start)


def glyph(note: str) -> str:
    return glyphs.described(NOTE.sub("", note))


def _without_notes(text: str) -> str:
    """The text that a note quotes, or a reading, with its glyphs resolved."""
    parts = _TOKEN.split(text)
    for i in range(1, len(parts), 2):
        parts[i] = glyph(parts[i][3:-1]) if parts[i].startswith("※") else ""
    return "".join(parts)


class Notes:
    """Applies the notes of one passage, in text or XHTML. Most only set type, and do nothing."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._beside_start: int | None = None
        self._small_start: int | None = None

    def apply(self, note: str) -> None:
        """`note` is what stands between ［＃ and ］."""
        if len(note) > _LONGEST_NOTE:
            return
        draft = self._draft
        if beside := _BESIDE.fullmatch(note):
            if draft.ends_with(base := _without_notes(beside[1])):
                draft.annotate(len(draft) - len(base), _without_notes(beside[2]))
        elif small := _SMALL.fullmatch(note):
            if draft.ends_with(base := _without_notes(small[1])):
                drop_reference(draft, len(draft) - len(base))
        elif _BESIDE_START.fullmatch(note):
            self._beside_start = len(draft)
        elif _SMALL_START.fullmatch(note):
            self._small_start = len(draft)
        elif self._beside_start is not None and (end := _BESIDE_END.fullmatch(note)):
            draft.annotate(self._beside_start, _without_notes(end[1]))
        elif self._small_start is not None and _SMALL_END.fullmatch(note):
            drop_reference(draft, self._small_start)
        elif note.startswith("「※」は"):
            self._resolve_earlier_glyph(note)

    def _resolve_earlier_glyph(self, note: str) -> None:
        """Older files put a glyph's note after its word: 琅※《らうかん》［＃「※」は…］."""
        characters = self._draft.characters
        for i in reversed(range(len(characters))[-8:]):
            if characters[i] == "※":
                characters[i] = glyph(note)[0]
                return


def base_start(draft: Draft) -> int:
    """Where the text starts that ruby belongs to, if no ｜ says so."""
    earliest = draft.ruby[-1].end if draft.ruby else 0
    if len(draft) == earliest:
        return draft.ruby[-1].start if draft.ruby else 0
    if draft.last_break < len(draft):
        earliest = max(earliest, draft.last_break)
    start = len(draft) - 1
    script = next((script for script in _SCRIPTS if script.match(draft.characters[start])), None)
    while script and start > earliest and script.match(draft.characters[start - 1]):
        start -= 1
    return start


def _compose_accents(bracketed: re.Match[str]) -> str:
    latin = glyphs.with_accents(bracketed[1])
    text = bracketed[0] if latin == bracketed[1] else latin
    has_bar = bracketed.string.rfind("｜", max(0, bracketed.start() - 40), bracketed.start())
    is_marked = has_bar >= 0 and "《" not in bracketed.string[has_bar : bracketed.start()]
    return f"｜{text}" if bracketed[2] and not is_marked and "｜" not in text else text


def _bars_of_ruby(parts: list[str]) -> set[int]:
    """The indices of the ｜ that start ruby. Any other is text."""
    bars, last = set(), None
    for i in range(1, len(parts), 2):
        if parts[i] == "｜":
            last = i
        elif parts[i].startswith("《") and last is not None:
            if last < i - 2 or parts[i - 1]:  # there is something between them
                bars.add(last)
            last = None
    return bars


def _is_reading(reading: str, draft: Draft, is_strict: bool) -> bool:
    """Whether 《reading》 with no ｜ is ruby, since the same brackets go round titles."""
    if not draft.characters:
        return False
    if is_strict or not reading:
        return is_strict
    last = draft.characters[-1]
    return bool(_KANJI_LIKE.match(last) or _ALPHABETIC.match(last)) and not HAS_KANJI.search(
        reading
    )


def is_unfinished(line: str) -> bool:
    """Whether a line ends inside ruby, as in a file that someone has wrapped."""
    return line.rfind("《") > line.rfind("》")


def continues(line: str) -> bool:
    """Whether a line starts with all or the rest of the ruby of the line before."""
    return bool(_CONTINUATION.match(line))


def parse(line: str, is_strict: bool) -> Draft:
    """`is_strict` says that the line keeps Aozora's rules, by which 《》 is nothing but ruby."""
    draft = Draft()
    if not _HAS_NOTATION.search(line):
        draft.add(line)
        return draft
    parts = _TOKEN.split(_BRACKETED.sub(_compose_accents, line))  # text, token, text, ...
    notes, bars = Notes(draft), _bars_of_ruby(parts)
    marked_start: int | None = None
    for i, part in enumerate(parts):
        if i in bars:
            marked_start = len(draft)
        elif i % 2 == 0 or part == "｜":
            draft.add(part)
        elif part.startswith("※"):
            draft.add(glyph(part[3:-1]))
        elif part.startswith("［"):
            notes.apply(part[2:-1])
            draft.last_break = len(draft)
        elif marked_start is not None:
            draft.annotate(marked_start, _without_notes(part[1:-1]))
            marked_start = None
        elif _is_reading(reading := _without_notes(part[1:-1]), draft, is_strict):
            draft.annotate(base_start(draft), reading)
        else:
            draft.add(f"《{reading}》")
    return draft
