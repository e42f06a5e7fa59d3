"""A command's input and output, as its options name them."""

import io
import os
import stat
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, TextIO

import click

from hjtools.cli.runner import is_pipe, report
from hjtools.core.errors import DataError, HjError, OnError, stop
from hjtools.core.sentence import Sentence
from hjtools.io import documents, formats
from hjtools.io.decoding import has_input
from hjtools.io.source import Source, open_source

if TYPE_CHECKING:
    from hjtools.analysers.neural import NeuralFilter

STDIO = Path("-")
_CLOSED_PIPE = 141  # the status that SIGPIPE gives, which Windows does not define
_MOST_LINKS = 40
# Seconds that a producer may pause without ending a batch. One that sends much at a time is not
# waiting for an answer, and on a busy machine may only be waiting for its turn.
_PATIENCE, _PATIENCE_IN_BULK = 0.002, 0.02
_BULK = 1 << 14  # bytes in one read


def _descriptor(path: Path | None) -> int | None:
    """The open file that a path such as /dev/stdout names. Opening it anew would empty it."""
    if path is None or path == STDIO:
        if sys.stdout is None:
            raise HjError("stdout is closed")
        return sys.stdout.fileno()
    descriptors = os.path.realpath("/dev/fd")
    for _ in range(_MOST_LINKS):
        if path.name.isdecimal() and os.path.realpath(path.parent) == descriptors:
            return int(path.name)
        if not path.is_symlink():
            break
        path = path.parent / path.readlink()
    return None


def _open_input(path: Path) -> AbstractContextManager[BinaryIO]:
    if path != STDIO:
        return path.open("rb")
    if sys.stdin is None:
        raise HjError("stdin is closed")
    return nullcontext(sys.stdin.buffer)


@contextmanager
def open_output(path: Path | None) -> Iterator[TextIO]:
    """Stdout, or a file that appears only when it is whole."""
    descriptor = _descriptor(path)
    if descriptor is not None:
        with open(descriptor, "w", 1 << 16, "utf-8", newline="\n", closefd=False) as out:
            try:
                yield out
                out.flush()
            except BrokenPipeError:
                # The reader has all that it wants, as in `| head`.
                os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
                sys.exit(_CLOSED_PIPE)
        return
    assert path
    if path.exists() and not path.is_file():  # such as /dev/null or a named pipe
        with path.open("w", encoding="utf-8", newline="\n") as out:
            yield out
    else:
        path = path.resolve()
        partial = path.with_name(f".{path.name}.{os.urandom(4).hex()}.tmp")
        try:
            with partial.open("x", encoding="utf-8", newline="\n") as out:
                if path.exists():
                    partial.chmod(stat.S_IMODE(path.stat().st_mode))
                yield out
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)


@contextmanager
def _progress(files: Sequence[Path], out: TextIO) -> Iterator[Callable[[int], object]]:
    """A bar for someone who is watching, unless the results go to the same terminal."""
    if not sys.stderr.isatty() or out.isatty() or is_pipe(out.fileno()):
        yield lambda size: None  # in a pipe, the last stage alone draws
        return
    from tqdm import tqdm

    total = sum(path.stat().st_size for path in files if path.is_file()) or None
    with tqdm(total=total, unit="B", unit_scale=True, delay=1, leave=False) as bar:
        yield bar.update


@dataclass
class Streams:
    files: Sequence[Path] = ()
    output: Path | None = None
    encoding: str | None = None
    input_format: str | None = None
    columns: str | None = None
    luw_table: Path | None = None
    on_error: str = "stop"
    needs_layers: bool = field(default=True, init=False)
    _reading: tuple[io.BufferedIOBase, Source] | None = field(default=None, init=False)
    _patience: float = field(default=_PATIENCE, init=False)
    _skipped: int = field(default=0, init=False)
    _on_block: Callable[[int], None] = field(default_factory=lambda: lambda size: None, init=False)

    def _report(self, message: str) -> None:
        report(click.get_current_context().find_root().command.name, message)

    def _skip(self, error: DataError) -> None:
        self._skipped += 1
        self._report(f"skipped {error}")

    @property
    def error_policy(self) -> OnError:
        return self._skip if self.on_error == "skip" else stop

    @property
    def is_terminal(self) -> bool:
        """Whether the output goes straight to someone's eyes."""
        descriptor = _descriptor(self.output)
        return descriptor is not None and os.isatty(descriptor)

    def sources(self, files: Sequence[Path] = ()) -> Iterator[Source]:
        """Each of `files`, or else of the command's own files, or else stdin."""
        for path in files or self.files or [STDIO]:
            with _open_input(path) as stream:
                assert isinstance(stream, io.BufferedIOBase)
                name = "stdin" if path == STDIO else str(path)
                source = open_source(stream, name, self.encoding, self.error_policy, self._on_block)
                source = source._replace(needs_layers=self.needs_layers)
                self._reading = stream, source
                yield source

    def is_ready(self) -> bool:
        """Whether more input is at hand, so that a filter may fill its buffer before it answers."""
        if not self._reading:
            return False
        stream, source = self._reading
        return source.has_more() or has_input(stream, self._patience)

    def through(self, analyse: "NeuralFilter") -> Iterator[Sentence]:
        return analyse(self.sentences(), self.error_policy, self.is_ready)

    def sentences(self) -> Iterator[Sentence]:
        for luws in self.sources([self.luw_table]) if self.luw_table else [None]:
            yield from self.joined(
                formats.parse(source, self.input_format, self.columns, luws)
                for source in self.sources()
            )

    def joined(self, files: Iterable[Iterable[Sentence]]) -> Iterator[Sentence]:
        return documents.joined(files) if len(self.files) > 1 else chain.from_iterable(files)

    def read(self, path: Path, input_format: str | None = None) -> Iterator[Sentence]:
        """Another input, such as a gold file."""
        for source in self.sources([path]):
            yield from formats.parse(source, input_format)

    def write(self, texts: Iterable[str]) -> None:
        """Run a lazy pipeline to its end."""
        with open_output(self.output) as out, _progress(self.files, out) as advance:

            def on_block(size: int) -> None:
                out.flush()  # a slow producer gets its answers before we wait for more
                advance(size)
                self._patience = _PATIENCE_IN_BULK if size >= _BULK else _PATIENCE

            self._on_block = on_block
            for text in texts:
                out.write(text)
        if self._skipped:
            noun = "sentence" if self._skipped == 1 else "sentences"
            self._report(f"{self._skipped} bad {noun} skipped")
