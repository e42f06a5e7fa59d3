"""Taking a stream in bounded lists.

Each stage of a filter then runs with its own tables in the CPU's cache, and a network gets
batches.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from hjtools.core.errors import HjError

Item = TypeVar("Item")
IsReady = Callable[[], bool]
"""Whether the next item can be had without waiting for its producer."""


def always_ready() -> bool:
    return True


def buffered(
    items: Iterable[Item], size_of: Callable[[Item], int], limit: int, is_ready: IsReady
) -> Iterator[list[Item]]:
    buffer, size = [], 0
    try:
        for item in items:
            buffer.append(item)
            size += size_of(item)
            if size >= limit or not is_ready():
                yield buffer
                buffer, size = [], 0
    except HjError:
        yield buffer  # what came before bad input is not lost
        raise
    yield buffer
