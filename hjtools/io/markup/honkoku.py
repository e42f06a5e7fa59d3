"""Readings in brackets, as in 動（うご）く, and the rest of the markup of みんなで翻刻."""

import re
from collections import deque
from collections.abc import Sequence

from hjtools.grammar.kana import KANJI
from hjtools.io.markup import notation
from hjtools.io.markup.lookahead import Line
from hjtools.io.markup.passage import Draft, Passage, Place

_BASE = f"[{KANJI}〆〇ヶ〻]"
_KANA = "[ぁ-ゞァ-ヺー-ヾ〱-〵／″＼]"
_RUN = re.compile(f"{_BASE}++(?:([（(])[ぁ-ゞー〱-〵／″＼]{{1,20}}[）)])?")
_BOTH_SIDES = f"{_KANA}++(?:｜{_KANA}++)?"
_READING = f"(?<={_BASE})[（(](?P<reading>{_BOTH_SIDES})[）)]"
_MARKED = f"[｜／](?P<base>[^｜／＼（）()。、\\s]{{1,20}}+)[（(](?P<marked>{_BOTH_SIDES})[）)]"
_READINGS = re.compile(f"{_MARKED}|{_READING}")
_MARKUP = re.compile(
    f"{_MARKED}|{_READING}"
    "|《(?P<command>[^《》：]{1,6})：(?P<arguments>(?:[^《》]++|《[^《》]*+》)*+)》"
    "|【左(?:ルビ|振り?仮名|訓)[「：　 ]?(?P<left>[^【】「」]++)」?】"
    "|￣(?P<okurigana>[ァ-ヶ]++)"
    "|【[^【】]*+】|｛＿[^｛｝]{1,2}｝|＿[一上甲天]レ|＿[レ一二三四上中下甲乙丙丁天地人]|^％.*"
)
_ARGUMENT = re.compile("(?:（[^（）]*+）|《[^《》]*+》|[^｜])++|(?<![^｜])(?![^｜])")
_SIGN = re.compile("《(割書|振り仮名|見せ消ち)：|【(左ルビ|[右左]丁】)")
_SENTENCE_END = re.compile("[。！？][」』）]*$")

_WINDOW = 200  # runs of kanji
_LONGEST_COUNTED = 2000  # characters of a line
_FEWEST_READINGS = 3
_SHARE_TO_START, _SHARE_TO_GO_ON = 0.25, 0.05
_SHARE_IN_WOODBLOCKS = 0.7


class Evidence:
    """How full of readings the latest lines are. An encyclopaedia's few are its own text."""

    def __init__(self) -> None:
        self.has_readings = False
        self.is_transcription = False
        """Whether it is in the markup of みんなで翻刻, and so in printed lines."""
        self._unread: deque[str] = deque(maxlen=_WINDOW)
        self._brackets: deque[str] = deque(maxlen=_WINDOW)  # each run's opening one, or nothing

    def add(self, line: str) -> None:
        if "【" in line or "《" in line:
            self.is_transcription |= bool(_SIGN.search(line))
        self._unread.append(line[:_LONGEST_COUNTED])
        if not (("（" in line or "(" in line) and _READINGS.search(line)):
            return  # most lines, which need not be counted yet
        self._brackets.extend(_RUN.findall("\n".join(self._unread)))
        self._unread.clear()
        runs = len(self._brackets)
        readings = runs - self._brackets.count("")
        if self.has_readings:
            self.has_readings = readings >= _SHARE_TO_GO_ON * runs
        else:
            self.has_readings = readings >= max(_FEWEST_READINGS, _SHARE_TO_START * runs)
        if self._brackets.count("（") >= max(2 * _FEWEST_READINGS, _SHARE_IN_WOODBLOCKS * runs):
            self.is_transcription = True


def _annotate(draft: Draft, start: int, readings: Sequence[str]) -> None:
    for reading in readings:
        draft.annotate(start, reading)


def _add_command(draft: Draft, command: str, arguments: list[str]) -> None:
    start = len(draft)
    if command in ("振り仮名", "迎え仮名"):
        _add(draft, arguments[0], _MARKUP)
        _annotate(draft, start, arguments[1:])
    elif command == "見せ消ち":  # what was struck out, and any correction
        _add(draft, "".join(arguments[1:]), _MARKUP)
    elif command == "圏点":
        _add(draft, arguments[0], _MARKUP)
    else:  # such as 割書, whose arguments are its lines
        for argument in arguments:
            _add(draft, argument, _MARKUP)


def _add(draft: Draft, text: str, markup: re.Pattern[str]) -> None:
    end, draft.last_break = 0, len(draft)
    for match in markup.finditer(text):
        draft.add(text[end : match.start()])
        end, found = match.end(), match.groupdict()
        if found["base"]:
            draft.add(found["base"])
            _annotate(draft, len(draft) - len(found["base"]), found["marked"].split("｜"))
        elif readings := found["reading"] or found.get("left"):
            _annotate(draft, notation.base_start(draft), readings.split("｜"))
        elif found.get("okurigana"):
            draft.annotate(max(0, len(draft) - 1), found["okurigana"])
        elif found.get("command"):
            _add_command(draft, found["command"], _ARGUMENT.findall(found["arguments"]))
        draft.last_break = len(draft)
    draft.add(text[end:])


def without_readings(line: Line) -> Passage:
    """A line of an edition that has readings in brackets, and no other markup."""
    draft = Draft()
    _add(draft, line.text, _READINGS)
    return draft.passage(line.number)


def runs_on(line: str) -> bool:
    return not _SENTENCE_END.search(line.rstrip()[-9:])


def joined(lines: Sequence[Line]) -> Passage:
    """Printed lines as one passage."""
    draft, places = Draft(), []
    for number, text in lines:
        start = len(draft)
        _add(draft, text, _MARKUP)
        if len(draft) > start:
            places.append(Place(start, "", str(number)))
    return draft.passage(lines[0].number, places)
