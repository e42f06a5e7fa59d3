"""A named stream of lines, and what happens to its bad sentences."""

import io
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice, takewhile
from operator import length_hint
from typing import NamedTuple, TypeVar

from hjtools.core.buffering import IsReady, always_ready
from hjtools.core.errors import DataError, OnError, stop
from hjtools.core.sentence import Sentence
from hjtools.io import decoding
from hjtools.io.decoding import UNDECODED as UNDECODED
from hjtools.io.lines import lines_of

LONGEST_LINE = 50_000_000  # characters
PATIENCE = 0.3  # seconds that we wait to see what follows, before we answer without it
FAILED = "# error = "
"""Starts the last line that a failed command writes, so that the next one in the pipe fails too."""
_FAILURE = re.compile(f"{FAILED}(hj-[a-z]+ failed)$")

Block = TypeVar("Block")


class Source(NamedTuple):
    name: str
    lines: Iterable[str]
    head: list[str]
    """The first lines, to tell the format by. They are in `lines` too."""
    on_error: OnError = stop
    has_more: IsReady = always_ready
    """Whether lines that are not blank have been read from the stream and not yet taken."""
    arrives: Callable[[float], bool] = lambda seconds: True
    """Whether the next line, or the end, comes within so many seconds."""

    needs_layers: bool = True
    """If not, a reader may save time by giving only the words."""

    @classmethod
    def of(cls, lines: Iterable[str], name: str = "") -> "Source":
        lines = (line.rstrip("\r\n").removeprefix("\ufeff") for line in lines)
        head = list(islice(lines, 100))
        return cls(name, chain(head, lines), head)

    def error(self, message: str, line: int) -> DataError:
        return DataError(message, self.name, line)

    def undecoded(self, line: int) -> DataError:
        return self.error(
            "these bytes do not decode: the file is damaged, or needs --encoding", line
        )

    def numbered(self) -> Iterator[tuple[int, str]]:
        return enumerate(self.lines, 1)

    def sentences(
        self, blocks: Iterable[Block], make: Callable[[Block], Sentence]
    ) -> Iterator[Sentence]:
        """Make each block a sentence. One that fails goes to `on_error`, and the rest go on."""
        for block in blocks:
            try:
                sentence = make(block)
                if self.on_error is not stop and UNDECODED in "".join(
                    chain(sentence.comments, lines_of(sentence))
                ):
                    raise self.undecoded(sentence.line)
            except DataError as error:
                self.on_error(error)
            else:
                yield sentence


def _line_batches(texts: Iterator[str], source: Source) -> Iterator[list[str]]:
    """The lines that each read completes, so that each is passed on as soon as it has arrived."""
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    number, waiting = 0, 0
    unfinished: list[str] = []
    try:
        for text in texts:
            *lines, rest = newlines.decode(text).split("\n")
            if lines:
                lines[0] = "".join(unfinished) + lines[0]
                unfinished, waiting = [], 0
                yield from _checked(lines, number, source)
            unfinished.append(rest)
            number, waiting = number + len(lines), waiting + len(rest)
            if waiting > LONGEST_LINE:
                message = f"a line may have at most {LONGEST_LINE:,} characters"
                raise source.error(message, number + 1)
    except UnicodeError as error:  # such as UTF-16 with no byte-order mark
        raise source.error(str(error), number + 1) from None
    if newlines.decode("", final=True) or waiting:
        yield from _checked(["".join(unfinished)], number, source)


def _fault(line: str, number: int, source: Source) -> DataError | None:
    if failure := _FAILURE.search(line):
        return source.error(f"the input is incomplete: {failure[1]}", number)
    return source.undecoded(number) if UNDECODED in line and source.on_error is stop else None


def _checked(lines: list[str], before: int, source: Source) -> Iterator[list[str]]:
    """The lines as one batch, or those above the first that ends the input and then its error."""
    whole = "".join(lines)
    if "\ufeff" in whole:  # on any line, because `cat` joins files that each begin with one
        lines = [line.removeprefix("\ufeff") for line in lines]
    if UNDECODED in whole or FAILED in whole:
        for at, line in enumerate(lines):
            if fault := _fault(line, before + at + 1, source):
                if any(map(str.strip, lines[:at])):
                    yield lines[:at]
                raise fault
    yield lines


def open_source(
    stream: io.BufferedIOBase,
    name: str,
    encoding: str | None = None,
    on_error: OnError = stop,
    on_block: Callable[[int], None] = lambda size: None,
) -> Source:
    """`on_block` gets the size of each block once its lines are used, before a read might wait."""
    source = Source(name, (), [], on_error)
    batches = _line_batches(decoding.texts(stream, encoding, on_block), source)
    head = next(batches, [])
    pending: Iterator[str] = iter(head)
    blanks = 0  # at the end of the pending lines

    def each_batch() -> Iterator[Iterator[str]]:
        nonlocal pending, blanks
        for batch in chain([head], batches):
            blanks = len(list(takewhile(lambda line: not line.strip(), reversed(batch))))
            pending = iter(batch)
            yield pending

    def has_more() -> bool:
        return length_hint(pending) > blanks

    def arrives(seconds: float) -> bool:
        return length_hint(pending) > 0 or decoding.has_input(stream, seconds)

    lines = chain.from_iterable(each_batch())
    return source._replace(lines=lines, head=head, has_more=has_more, arrives=arrives)
