"""Looking at the lines to come, without keeping a coprocess waiting for its answers."""

import time
from collections import deque
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from hjtools.core.errors import DataError
from hjtools.io.source import PATIENCE, Source


class Line(NamedTuple):
    number: int
    text: str


class Lookahead:
    """An iterator over a source's numbered lines."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._unread = source.numbered()
        self._held: deque[Line] = deque()
        self._error: DataError | None = None
        self._patience = PATIENCE  # none, once the producer has paused for longer

    def __iter__(self) -> "Lookahead":
        return self

    def __next__(self) -> Line:
        if self._held:
            return self._held.popleft()
        if self._error:
            raise self._error
        return Line(*next(self._unread))

    def put_back(self, line: Line) -> None:
        self._held.appendleft(line)

    def skip(self, lines: int) -> None:
        for _ in range(lines):
            next(self)

    def be_patient(self, seconds: float = PATIENCE) -> None:
        """Wait again for a producer that has paused before, because much hangs on what follows."""
        self._patience = seconds

    def peek(self, must_wait: bool = False) -> Iterator[str]:
        """The lines to come. Unless `must_wait`, they end where the producer stops to listen."""
        deadline = time.monotonic() + self._patience
        for i in count():
            if i == len(self._held):
                if not must_wait and not self._source.arrives(max(0, deadline - time.monotonic())):
                    self._patience = 0
                    return
                if not self._hold():
                    return
            yield self._held[i].text

    def _hold(self) -> bool:
        if self._error:
            return False
        try:
            self._held.append(Line(*next(self._unread)))
        except StopIteration:
            return False
        except DataError as error:
            self._error = error  # raised in its turn, after the good lines before it
            return False
        return True
