"""HTML and XHTML, which are seldom well-formed. Aozora Bunko's read as its text files do."""

import re
from collections.abc import Iterator
from html.parser import HTMLParser
from itertools import islice

from hjtools.io.markup import elements
from hjtools.io.markup.lookahead import Lookahead
from hjtools.io.markup.passage import Passage
from hjtools.io.markup.walker import Walker
from hjtools.io.source import Source

_VOID = set("area base br col embed hr img input link meta source track wbr".split())
_RUBY_PARTS = {"rb", "rt", "rp"}  # each ends the one before, so their end tags are optional
_AOZORA = re.compile(r'aozora\.css|"DC\.Publisher" content="青空文庫"|<h2 class="author">')
_HEAD = 60  # lines


class _Parser(HTMLParser):
    def __init__(self, walker: Walker) -> None:
        super().__init__()
        self._walker = walker

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _RUBY_PARTS and self._walker.innermost in _RUBY_PARTS:
            self._walker.end()
        self._walker.start(tag, {name: value or "" for name, value in attrs})
        if tag in _VOID:
            self._walker.end()

    def handle_endtag(self, tag: str) -> None:
        name = tag.rpartition(":")[2]
        if self._walker.open_names[name]:
            while self._walker.innermost != name:
                self._walker.end()
            self._walker.end()

    def handle_data(self, data: str) -> None:
        first, *others = data.split("\n") if self._walker.open_names["pre"] else [data]
        self._walker.text(first)
        for line in others:
            self._walker.flush()
            self._walker.text(line)

    def unknown_decl(self, data: str) -> None:
        if data.startswith("CDATA["):
            self.handle_data(data.removeprefix("CDATA["))


def _is_aozora(lines: Lookahead) -> bool:
    head = "".join(islice(lines.peek(must_wait=True), _HEAD))
    return 'class="main_text"' in head and bool(_AOZORA.search(head))


def read(source: Source, lines: Lookahead) -> Iterator[Passage]:
    role_of = elements.in_aozora_html if _is_aozora(lines) else elements.in_html
    walker = Walker(role_of, keeps_spaces=True)
    parser = _Parser(walker)
    try:
        for walker.line, text in lines:
            parser.feed(text + "\n")
            yield from walker.done
            walker.done.clear()
        parser.close()
    except AssertionError as error:  # how the parser refuses a declaration such as <![x[
        raise source.error(f"this HTML is damaged: {error}", walker.line) from None
    while walker.innermost:
        walker.end()
    walker.flush()
    yield from walker.done
