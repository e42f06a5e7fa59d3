"""The errors that a user can fix. Each becomes one line on stderr."""

from collections.abc import Callable


def position(source: str, line: int) -> str:
    """Such as `genji.txt, line 3`; either part may be missing."""
    return ", ".join(filter(None, [source, f"line {line}" if line else ""]))


class HjError(Exception):
    """Base class; `status` is the exit status of a command that stops with it."""

    status = 1


class DataError(HjError):
    """Bad input, with its position if it has one."""

    def __init__(self, message: str, source: str = "", line: int = 0) -> None:
        place = position(source, line)
        super().__init__(f"{place}: {message}" if place else message)


class UsageError(HjError):
    """An option names something that is missing or cannot be used."""

    status = 2


OnError = Callable[[DataError], None]
"""What to do with a bad sentence. If it returns, the sentence is left out."""


def stop(error: DataError) -> None:
    raise error
