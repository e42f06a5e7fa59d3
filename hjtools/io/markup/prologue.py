"""Telling XML and HTML from text, and from each other, by how a file opens."""

import re
from itertools import islice
from typing import NamedTuple

from hjtools.io.markup import elements
from hjtools.io.markup.lookahead import Lookahead
from hjtools.io.source import Source

_LONGEST = 1000  # lines
_PROLOGUE = re.compile(
    r"(?:\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^\[>]*+(?:\[.*?\]\s*)?>)*+", re.DOTALL | re.IGNORECASE
)
_UNFINISHED = re.compile(r"$|<(\?xml|!--|!DOCTYPE)", re.IGNORECASE)
_START_TAG = re.compile(r"<(?:[\w.-]+:)?([\w.-]+)(?=[\s/>])")
_LIKELY_NAME = re.compile("[A-Za-z][A-Za-z_-]*[1-6]?")  # not a page's, as in <0002_1.jpg>


class _Opening(NamedTuple):
    prologue: str
    """Its declarations and comments, in lower case."""
    rest: str
    """Of the line that they end in."""

    @property
    def root(self) -> str:
        tag = _START_TAG.match(self.rest)
        return tag[1] if tag else ""

    @property
    def is_html(self) -> bool:
        return "<!doctype html" in self.prologue or self.root.lower() == "html"


def _opening(lines: Lookahead) -> _Opening:
    text, end = "", 0
    for line in islice(filter(str.strip, lines.peek(must_wait=True)), _LONGEST):
        text += line + "\n"
        prologue = _PROLOGUE.match(text, end)
        end = prologue.end() if prologue else end
        if not _UNFINISHED.match(text, end):
            break
    return _Opening(text[:end].strip().lower(), text[end:])


def is_html(lines: Lookahead) -> bool:
    return _opening(lines).is_html


def markup_of(source: Source, lines: Lookahead) -> str | None:
    """`tei` or `html`, or None for text."""
    opening = _opening(lines)
    root, is_xml = opening.root, opening.prologue.startswith("<?xml")
    if opening.is_html:
        return "html"
    if root in ("TEI", "teiCorpus", "doc") or (is_xml and root in ("", *elements.TEI_ROOTS)):
        return "tei"
    # A sentence may start with a tag that it speaks of, and a heading may stand in <>.
    is_tagged = opening.rest.rstrip().endswith(">") or "</" in opening.rest or "<br" in opening.rest
    if not root or not (opening.prologue or (is_tagged and _LIKELY_NAME.fullmatch(root))):
        return None
    if root.lower() in elements.HTML_ROOTS:
        return "html"
    if root in elements.TEI_ROOTS:
        return "tei"
    raise source.error(
        f"<{root}> is not TEI, OCX or HTML: use the rules of one with --from tei or --from html,"
        " or keep the tags with --from text",
        1,
    )
