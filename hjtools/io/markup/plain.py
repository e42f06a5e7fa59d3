"""Text in which nothing is markup."""

from collections.abc import Iterator
from itertools import groupby, islice

from hjtools.io.markup.lookahead import Lookahead
from hjtools.io.markup.passage import MOST_JOINED, Passage, Place
from hjtools.io.source import Source


def read_lines(source: Source, lines: Lookahead) -> Iterator[Passage]:
    blanks = 0
    for number, line in lines:
        if line.strip():
            yield Passage(line, number, blanks=blanks)
        blanks = 0 if line.strip() else blanks + 1


def read_wrapped(source: Source, lines: Lookahead) -> Iterator[Passage]:
    """Printed lines, which run on until a blank one."""
    for is_blank, paragraph in groupby(lines, lambda line: not line.text.strip()):
        while not is_blank and (batch := list(islice(paragraph, MOST_JOINED))):
            places, offset = [], 0
            for number, text in batch:
                places.append(Place(offset, "", str(number)))
                offset += len(text)
            yield Passage("".join(line.text for line in batch), batch[0].number, places)
