"""Bytes to text, a read at a time."""

import codecs
import io
import re
import select
import sys
from collections.abc import Callable, Iterator

UNDECODED = "\udcff"

_BLOCK = 1 << 16
_READ = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]
_READ += ["cp932", "euc_jis_2004", "iso2022_jp_2"]
# Chinese text is valid EUC-JP too, so the library has to be able to name it.
_REFUSED = ["gb18030"]
_LEAST_CONFIDENCE = 0.005  # see bench/encodings.py
_JAPANESE = re.compile("[\u3000-\u9fff]")
_UTF16_NEWLINE = "\n".encode("utf-16-le")
_PATIENCE = 5  # seconds to wait for more bytes, when those so far do not tell their encoding


def _mark(error: UnicodeError) -> tuple[str, int]:
    """Leave a mark where bytes do not decode, so that the error can name their line."""
    assert isinstance(error, UnicodeDecodeError)
    return UNDECODED, error.end


codecs.register_error("hjtools.mark", _mark)


def has_input(stream: io.BufferedIOBase, seconds: float) -> bool:
    """Whether a read would return within `seconds`."""
    if stream.seekable():
        return True
    # Windows can select only sockets.
    return sys.platform != "win32" and bool(select.select([stream], [], [], seconds)[0])


def _is_japanese_in_gbk_too(sample: bytes) -> bool:
    """GBK has its kana where EUC-JP has, so the library takes any Japanese in it for EUC-JP."""
    text = sample.decode("gbk", "ignore")
    is_japanese = text.encode("shift_jis_2004", "ignore").decode("shift_jis_2004") == text
    return is_japanese and text != sample.decode("euc_jis_2004", "ignore")


def encoding_of(sample: bytes) -> str | None:
    """The encoding to read these bytes in, or None if they are no text that we know."""
    text = codecs.utf_8_decode(sample, "hjtools.mark", False)[0]
    if not any(sign in text for sign in (UNDECODED, "\0", "\x1b")):
        # Nothing to guess, and loading the library would add half to every command's start-up.
        return "ascii" if text.isascii() else "utf-8"
    if 0 < text.count(UNDECODED) <= len(_JAPANESE.findall(text)):
        return "utf-8"  # damaged, and often valid CP932
    import chardet

    guess = chardet.detect(
        sample, include_encodings=_READ + _REFUSED, no_match_encoding=None, compat_names=False
    )
    name = guess["encoding"]
    if name == "euc_jis_2004" and _is_japanese_in_gbk_too(sample):
        return None
    if name == "utf-8" and sample.endswith(_UTF16_NEWLINE):
        return None
    return name if name in _READ and guess["confidence"] >= _LEAST_CONFIDENCE else None


def _blocks(stream: io.BufferedIOBase, on_block: Callable[[int], None]) -> Iterator[bytes]:
    while block := stream.read1(_BLOCK):
        yield block
        on_block(len(block))


def texts(
    stream: io.BufferedIOBase, encoding: str | None, on_block: Callable[[int], None]
) -> Iterator[str]:
    """The text of each read. Lines of ASCII leave the encoding open, and so does half a line."""
    blocks, sample = _blocks(stream, on_block), b""
    while not encoding:
        block = next(blocks, b"")
        sample += block
        is_complete = not block or len(sample) >= _BLOCK
        if not (is_complete or b"\n" in block or b"\r" in block):
            continue
        encoding = encoding_of(sample)
        if encoding == "ascii" and block:
            text, size = codecs.utf_8_decode(sample, "strict", False)
            yield text
            encoding, sample = None, sample[size:]
        elif not encoding and (is_complete or not has_input(stream, _PATIENCE)):
            if sample.isascii() or sample.endswith(_UTF16_NEWLINE):
                raise UnicodeError("this is not text, or is UTF-16 and needs --encoding")
            encoding = "utf-8"  # in which the line that does not decode is named
    decoder = codecs.getincrementaldecoder(encoding)("hjtools.mark")
    yield decoder.decode(sample)
    for block in blocks:
        yield decoder.decode(block)
    yield decoder.decode(b"", final=True)
