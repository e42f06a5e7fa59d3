"""Bytes to lines of text."""

import codecs
import io
from collections.abc import Callable, Iterator

from charset_normalizer import from_bytes

from hjtools.errors import DataError

_BLOCK = 1 << 16
_ENCODINGS = ["utf_8", "utf_16", "cp932", "euc_jp"]


def _mark(error: UnicodeError) -> tuple[str, int]:
    """Leave a mark where bytes do not decode, so that the error can name their line."""
    assert isinstance(error, UnicodeDecodeError)
    return "\udcff", error.end


codecs.register_error("hjtools.mark", _mark)


def _encoding_of(block: bytes) -> str:
    whole_lines = block[: block.rfind(b"\n") + 1] or block
    sample = block if block.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else whole_lines
    match = from_bytes(sample, cp_isolation=_ENCODINGS, preemptive_behaviour=False).best()
    return match.encoding if match else "utf_8"


def read_lines(
    stream: io.BufferedIOBase,
    source: str,
    encoding: str | None = None,
    on_block: Callable[[int], None] = lambda size: None,
) -> Iterator[str]:
    """Yield lines without their ends, each as soon as it has arrived.

    `on_block` is called with the size of each block once its lines are consumed, which is just
    before the next read might wait.
    """
    block = stream.read1(_BLOCK)
    encoding = encoding or _encoding_of(block)
    decoder = io.IncrementalNewlineDecoder(
        codecs.getincrementaldecoder(encoding)("hjtools.mark"), translate=True
    )
    number = 0
    unfinished: list[str] = []
    while True:
        *lines, rest = decoder.decode(block, final=not block).split("\n")
        if not block and (rest or any(unfinished)):
            lines.append(rest)
        if lines:
            lines[0] = "".join(unfinished) + lines[0]
            unfinished.clear()
        unfinished.append(rest)
        for line in lines:
            number += 1
            if "\udcff" in line:
                name = codecs.lookup(encoding).name
                message = f"not valid {name}: the file is damaged, or needs --encoding"
                raise DataError(message, source, number)
            # On any line, because `cat` joins files that each begin with a byte-order mark.
            yield line.removeprefix("\ufeff")
        if not block:
            return
        on_block(len(block))
        block = stream.read1(_BLOCK)
