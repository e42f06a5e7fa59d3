"""The one runner: signals, errors and exit statuses."""

import atexit
import gc
import os
import re
import signal
import stat
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

import click

from hjtools.core.errors import HjError
from hjtools.io.source import FAILED


class _Signalled(BaseException):
    """Unwinds the stack, so that temporary files are removed before the process dies."""


def _raise(number: int, _: object) -> NoReturn:
    raise _Signalled(number)


def is_pipe(descriptor: int) -> bool:
    mode = os.fstat(descriptor).st_mode
    return stat.S_ISFIFO(mode) or stat.S_ISSOCK(mode)  # ksh joins commands by sockets


def report(command: str | None, message: str) -> None:
    """One line on stderr. It may quote input, whose control characters a terminal would obey."""
    line = " ".join(message.splitlines())
    shown = re.sub("[\0-\x08\x0b-\x1f\x7f-\x9f]", lambda control: repr(control[0])[1:-1], line)
    with suppress(OSError):  # a stderr that cannot be written must not hide the exit status
        click.echo(f"{command}: {shown}", err=True)


def _prepare_process() -> None:
    if sys.stderr is None:  # closed, as by 2>&-
        sys.stderr = Path(os.devnull).open("w", encoding="utf-8")  # noqa: SIM115
    # Our matrices are small; a BLAS thread pool would only spin on the other filters' cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Words are many tuples and no cycles, which the collector would walk in vain. Its last walk,
    # and freeing them one by one at exit, would add an eighth to a filter's time.
    gc.set_threshold(1_000_000)
    atexit.register(gc.freeze)
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) != signal.SIG_IGN:  # respect nohup
            signal.signal(number, _raise)


class Command(click.Command):
    """A command whose every failure is one line on stderr."""

    def main(self, args: Sequence[str] | None = None, *rest: Any, **extra: Any) -> NoReturn:
        _prepare_process()
        try:
            sys.exit(super().main(args, self.name, standalone_mode=False) or 0)
        except _Signalled as stop:
            self._exit(128 + stop.args[0])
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
        except MemoryError:
            self._fail("out of memory", 1)
        except Exception as error:  # a library's failure, such as CUDA's, or a bug of ours
            if sys.flags.dev_mode:
                sys.excepthook(type(error), error, error.__traceback__)
            self._fail(f"{type(error).__name__}: {error} (PYTHONDEVMODE=1 shows where)", 1)

    def _exit(self, status: int) -> NoReturn:
        sys.exit(status)

    def _fail(self, message: str, status: int) -> NoReturn:
        report(self.name, message)
        self._exit(status)


class Filter(Command):
    """A command whose output another may read, and so has to learn of its failure."""

    def _exit(self, status: int) -> NoReturn:
        # A shell reports only a pipe's last status, and the end of a stream looks like success.
        with suppress(OSError):
            if sys.stdout and is_pipe(1):
                if status >= 128 and sys.platform != "win32":
                    os.set_blocking(1, False)  # after a signal, do not wait for the reader
                os.write(1, f"{FAILED}{self.name} failed\n".encode())
        sys.exit(status)


class Group(Command, click.Group):
    pass
