"""A named stream of lines, and what happens to its bad sentences."""

import codecs
import io
import re
import select
import sys
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from operator import length_hint
from typing import NamedTuple, TypeVar

from hjtools.core.buffering import IsReady, always_ready
from hjtools.core.errors import DataError, OnError, stop
from hjtools.core.sentence import Sentence
from hjtools.io.rows import lines_of

LONGEST_LINE = 50_000_000  # characters
UNDECODED = "\udcff"
PATIENCE = 0.3  # seconds that we wait to see what follows, before we answer without it

_BLOCK = 1 << 16
_ENCODINGS = ["utf_16", "cp932", "euc_jp"]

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


def has_input(stream: io.BufferedIOBase, seconds: float) -> bool:
    """Whether a read would return within `seconds`."""
    if stream.seekable():
        return True
    # Windows can select only sockets.
    return sys.platform != "win32" and bool(select.select([stream], [], [], seconds)[0])


def _mark(error: UnicodeError) -> tuple[str, int]:
    """Leave a mark where bytes do not decode, so that the error can name their line."""
    assert isinstance(error, UnicodeDecodeError)
    return UNDECODED, error.end


codecs.register_error("hjtools.mark", _mark)


def _encoding_of(block: bytes) -> str:
    """UTF-8 if it mostly is: a short or damaged UTF-8 text is often valid CP932 as well."""
    text = codecs.utf_8_decode(block, "hjtools.mark", False)[0]
    if UNDECODED not in text or text.count(UNDECODED) < len(re.findall("[ぁ-鿿]", text)):
        return "utf_8"
    from charset_normalizer import from_bytes

    is_whole = len(block) < 4096 or block.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    sample = block if is_whole else block[: block.rfind(b"\n") + 1] or block
    # Old text looks like noise to the library, so its tolerance of noise is wide open.
    match = from_bytes(
        sample, cp_isolation=_ENCODINGS, threshold=9, preemptive_behaviour=False
    ).best()
    return match.encoding if match else "utf_8"


def _line_batches(
    stream: io.BufferedIOBase, source: Source, encoding: str | None, on_block: Callable[[int], None]
) -> Iterator[list[str]]:
    """The lines that each read completes, so that each is passed on as soon as it has arrived."""
    block = stream.read1(_BLOCK)
    decoder = codecs.getincrementaldecoder(encoding or _encoding_of(block))("hjtools.mark")
    newlines = io.IncrementalNewlineDecoder(decoder, translate=True)
    number, waiting = 0, 0
    unfinished: list[str] = []
    while True:
        try:
            *lines, rest = newlines.decode(block, final=not block).split("\n")
        except UnicodeError as error:  # such as UTF-16 with no byte-order mark
            raise source.error(str(error), number + 1) from None
        if not block and (rest or waiting):
            lines.append(rest)
        if lines:
            lines[0] = "".join(unfinished) + lines[0]
            unfinished, waiting = [], 0
            whole = "".join(lines)
            if UNDECODED in whole and source.on_error is stop:
                raise source.undecoded(
                    number + 1 + [UNDECODED in line for line in lines].index(True)
                )
            # From any line, because `cat` joins files that each begin with a byte-order mark.
            yield [line.removeprefix("\ufeff") for line in lines] if "\ufeff" in whole else lines
        if not block:
            return
        unfinished.append(rest)
        number, waiting = number + len(lines), waiting + len(rest)
        if waiting > LONGEST_LINE:
            raise source.error(f"a line may have at most {LONGEST_LINE:,} characters", number + 1)
        on_block(len(block))
        block = stream.read1(_BLOCK)


def open_source(
    stream: io.BufferedIOBase,
    name: str,
    encoding: str | None = None,
    on_error: OnError = stop,
    on_block: Callable[[int], None] = lambda size: None,
) -> Source:
    """`on_block` gets the size of each block once its lines are used, before a read might wait."""
    source = Source(name, (), [], on_error)
    batches = _line_batches(stream, source, encoding, on_block)
    head = next(batches, [])
    pending: Iterator[str] = iter(head)
    blanks = 0  # at the end of the pending lines

    def each_batch() -> Iterator[Iterator[str]]:
        nonlocal pending, blanks
        for batch in chain([head], batches):
            blanks = next((i for i, line in enumerate(reversed(batch)) if line.strip()), len(batch))
            yield (pending := iter(batch))

    lines = chain.from_iterable(each_batch())
    return source._replace(
        lines=lines,
        head=head,
        has_more=lambda: length_hint(pending) > blanks,
        arrives=lambda seconds: length_hint(pending) > 0 or has_input(stream, seconds),
    )
