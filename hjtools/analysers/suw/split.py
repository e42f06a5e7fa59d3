"""Where the sentences of a line end."""

import re
from typing import NamedTuple

SPLITS = ("auto", "punctuation", "lines")

_OPEN, _CLOSE = "「『（(【〔［〈《“‘", "」』）)】〕］〉》”’"
_BRACKET = re.compile(f"[{re.escape(_OPEN + _CLOSE)}]")
_ALNUM = "0-9A-Za-z０-９Ａ-Ｚａ-ｚ"
_MAY_END = re.compile("[。！？!?．.]")
_END = re.compile(
    "(?:。"
    f"|(?<![{_ALNUM}])[？?]|[？?](?![{_ALNUM}])"  # not that of a web address
    "|(?<![a-zａ-ｚ])[！!]|[！!](?= )"  # not Yahoo!ニュース
    f"|(?<![{_ALNUM}．])．(?!．)|(?<=[ぁ-ん])\\.(?![.{_ALNUM}])"  # not 3．14 or Ｕ．Ｓ．
    f")[。！？!?]*(?: *[{re.escape(_CLOSE)}]。?)* *"
)
# After a quotation, or after ! or ?, these go on with the same sentence: 「…。」と言ふ.
_GOES_ON = re.compile("[、，,]|[とっを]|など|なん[どて]|[がはのにもでへや](?![ぁ-ん])|[でに][はも]")
_QUOTATION = re.compile("[「『]([^「」『』 ][^「」『』]{4,}[^「」『』 ])[」』]")


class End(NamedTuple):
    offset: int
    is_quoted: bool
    """Inside brackets that close on the same line."""


def _bracketed(line: str) -> list[tuple[int, int]]:
    """The outermost pairs of brackets, in order."""
    opened: list[int] = []
    pairs: list[tuple[int, int]] = []
    for match in _BRACKET.finditer(line):
        if match[0] in _OPEN:
            opened.append(match.start())
        elif opened:
            start = opened.pop()
            while pairs and pairs[-1][0] > start:
                pairs.pop()
            pairs.append((start, match.start()))
    return pairs


def sentence_ends(line: str) -> list[End]:
    """The end of each sentence, after its closing brackets and spaces. The last ends the line."""
    if not _MAY_END.search(line, 0, len(line) - 1):  # much quicker than the full pattern
        return [End(len(line), False)]
    matches = [match for match in _END.finditer(line) if match.end() < len(line)]
    pairs = _bracketed(line)[::-1] if matches else []
    ends = []
    for match in matches:
        end = match.end()
        is_full_stop = match[0].rstrip()[-1] in "。．."
        if not is_full_stop and _GOES_ON.match(line, end):
            continue
        while pairs and pairs[-1][1] < end:
            pairs.pop()
        ends.append(End(end, bool(pairs) and pairs[-1][0] < end))
    return [*ends, End(len(line), False)]


def quotations(sentence: str) -> list[tuple[int, int]]:
    """What stands inside the sentence's quotation marks, where it is more than a word or two."""
    return [match.span(1) for match in _QUOTATION.finditer(sentence)]


def is_unpunctuated(text: str) -> bool:
    """Whether a stretch is too long to be a poem or a heading, and has no stops or commas."""
    if len(text) < 64 or not re.search("[ぁ-ゖ]", text):
        return False
    stops = len(re.findall("[、。，．,！？!?]", text))
    return stops * 500 < len(text) - 200 if stops else True
