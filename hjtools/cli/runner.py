"""The one runner: input, output, progress, signals, errors and exit statuses."""

import io
import os
import signal
import stat
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, nullcontext
from pathlib import Path
from typing import Any, NoReturn, TextIO

import click

from hjtools import formats
from hjtools.errors import HjError
from hjtools.formats.lines import read_lines
from hjtools.sentence import Sentence


class _Signalled(BaseException):
    """Unwinds the stack, so that temporary files are removed before the process dies."""


def _raise(number: int, _: object) -> NoReturn:
    raise _Signalled(number)


class Command(click.Command):
    """A command whose every failure is one line on stderr."""

    def main(
        self,
        args: Sequence[str] | None = None,
        prog_name: str | None = None,
        *rest: Any,
        **extra: Any,
    ) -> NoReturn:  # type: ignore[override]
        # Our matrices are small; a BLAS thread pool would only spin on the other filters' cores.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        for name in ("SIGINT", "SIGTERM", "SIGHUP"):
            number = getattr(signal, name, None)
            if number and signal.getsignal(number) != signal.SIG_IGN:  # respect nohup
                signal.signal(number, _raise)
        try:
            status = super().main(args, self.name, standalone_mode=False)
        except _Signalled as stop:
            sys.exit(128 + stop.args[0])
        except click.exceptions.NoArgsIsHelpError as error:
            error.show()
            sys.exit(error.exit_code)
        except click.ClickException as error:
            self._fail(error.format_message(), error.exit_code)
        except HjError as error:
            self._fail(str(error), error.status)
        except OSError as error:
            where = f"{error.filename}: " if error.filename else ""
            self._fail(f"{where}{error.strerror or error}", 1)
        sys.exit(status or 0)

    def _fail(self, message: str, status: int) -> NoReturn:
        click.echo(f"{self.name}: {' '.join(message.splitlines())}", err=True)
        sys.exit(status)


class Group(Command, click.Group):  # type: ignore[misc]
    pass


@contextmanager
def open_output(path: Path | None) -> Iterator[TextIO]:
    """Stdout, or a file that appears only when it is whole."""
    if path is None or str(path) == "-":
        with open(sys.stdout.fileno(), "w", 1 << 16, "utf-8", newline="\n", closefd=False) as out:
            try:
                yield out
                out.flush()
            except BrokenPipeError:
                # The reader has all that it wants, as in `| head`.
                os.dup2(os.open(os.devnull, os.O_WRONLY), out.fileno())
                sys.exit(128 + signal.SIGPIPE)
    elif path.exists() and not path.is_file():  # such as /dev/null or a named pipe
        with path.open("w", encoding="utf-8", newline="\n") as out:
            yield out
    else:
        path = path.resolve()
        partial = path.with_name(f".{path.name}.{os.getpid()}.tmp")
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
    if not sys.stderr.isatty() or out.isatty() or stat.S_ISFIFO(os.fstat(out.fileno()).st_mode):
        yield lambda size: None  # in a pipe, the last stage alone draws
        return
    from tqdm import tqdm

    total = sum(path.stat().st_size for path in files if path.is_file()) or None
    with tqdm(total=total, unit="B", unit_scale=True, delay=1, leave=False) as bar:
        yield bar.update


Source = tuple[str, Iterator[str]]


def read_sources(
    files: Sequence[Path], encoding: str | None, on_block: Callable[[int], None] = lambda size: None
) -> Iterator[Source]:
    """The name and the lines of each file, or of stdin."""
    for path in files or [Path("-")]:
        name = "stdin" if str(path) == "-" else str(path)
        with nullcontext(sys.stdin.buffer) if str(path) == "-" else path.open("rb") as stream:
            assert isinstance(stream, io.BufferedIOBase)
            yield name, read_lines(stream, name, encoding, on_block)


def read_sentences(sources: Iterable[Source]) -> Iterator[Sentence]:
    return (sentence for name, lines in sources for sentence in formats.parse(lines, name))


def run_filter(
    transform: Callable[[Iterator[Source]], Iterable[str]],
    files: Sequence[Path],
    encoding: str | None,
    output: Path | None,
) -> None:
    with ExitStack() as stack:
        out = stack.enter_context(open_output(output))
        advance = stack.enter_context(_progress(files, out))

        def on_block(size: int) -> None:
            out.flush()  # a slow producer gets its answers before we wait for more
            advance(size)

        for text in transform(read_sources(files, encoding, on_block)):
            out.write(text)
