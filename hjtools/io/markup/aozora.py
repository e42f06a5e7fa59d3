"""Aozora Bunko's text files. The `aozora` package parses the notation within a line."""

import re
from collections.abc import Iterator
from html.parser import HTMLParser

from hjtools.grammar.kana import KANJI
from hjtools.io.markup.passage import MISSING_GLYPH, Passage
from hjtools.io.source import UNDECODED, Source

_LEGEND = re.compile("[【《]テキスト中に現れる記号について[】》]")
_RULE = re.compile("-{20,}")
_COLOPHON = re.compile("底本[：:][「『]|［＃本文終わり］")
_SIGN = re.compile(f"［＃|[{KANJI}]《[ぁ-ゞ]+》|｜[^《]+《[ぁ-ヿ]+》|^青空文庫作成ファイル")
# The package misses ruby whose base has a missing glyph.
_GLYPH_RUBY = re.compile("(?:｜([^《｜]*)|(?<=］))《[^》]*》")
_UNICODE = re.compile(r"U\+([0-9A-F]{4,5})")
_NOTATION = re.compile("[《｜［〔≪]")
_NOTE_NUMBER = re.compile(r"[（(]?[\d〇一二三四五六七八九十]+[)）]?")


def recognises(head: list[str]) -> bool:
    return any(_LEGEND.match(line) or _SIGN.search(line) for line in head[:500])


class _Text(HTMLParser):
    """The text of the package's HTML, without ruby, notes and reading marks."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.parts: list[str] = []
        self._open: list[tuple[str, dict[str, str | None]]] = []
        self.feed(html)
        self.close()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._open.append((tag, dict(attrs)))

    def handle_endtag(self, tag: str) -> None:
        del self._open[-1:]

    def handle_data(self, data: str) -> None:
        for tag, attributes in self._open:
            kind = attributes.get("class") or ""
            if "hidden" in attributes and self.parts and self.parts[-1].endswith("※"):
                number = _UNICODE.search(data)  # a glyph note that the package did not understand
                self.parts[-1] = self.parts[-1][:-1] + (
                    chr(int(number[1], 16)) if number else MISSING_GLYPH
                )
            if tag in ("rt", "rp") or "hidden" in attributes or "kaeriten" in kind:
                return
            if "kogaki" in kind and _NOTE_NUMBER.fullmatch(data):
                return
            if "gaiji" in kind and "data-codepoint" not in attributes:
                data = MISSING_GLYPH
        self.parts.append(data.replace("\n", ""))


def _text(line: str) -> str:
    if not _NOTATION.search(line) or UNDECODED in line:
        return line
    import aozora

    return "".join(_Text(aozora.Document(_GLYPH_RUBY.sub(r"\1", line)).to_html()).parts)


def _has_title(head: list[str]) -> bool:
    """A whole file starts with a few lines of title and author; an excerpt does not."""
    is_whole = any(_LEGEND.match(line) or _COLOPHON.match(line) for line in head)
    return is_whole and "" in head[1:8] and "。" not in "".join(head[: head.index("", 1)])


def read(source: Source) -> Iterator[Passage]:
    part, title = "title" if _has_title(source.head) else "body", ""
    is_after_rule = False
    for number, line in source.numbered():
        if _RULE.fullmatch(line):
            part = "body" if part == "legend" else part
        elif is_after_rule and _LEGEND.match(line):
            part = "legend"
        elif part == "body" and _COLOPHON.match(line):
            part = "colophon"
        elif part == "colophon" and line.endswith("ボランティアの皆さんです。"):
            part, title = "title", ""  # of the next work, if `cat` has joined several
        elif part == "title":
            part, title = "body" if title and not line else "title", title or _text(line).strip()
        elif part == "body":
            yield Passage(_text(line), number, (), title)
        is_after_rule = bool(_RULE.fullmatch(line))
    if part == "legend":
        raise source.error("the legend has no closing rule of hyphens", number)
