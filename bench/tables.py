"""Printing tables whose corpora may not all be there."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from recipes import corpora


@contextmanager
def if_present(rows: str) -> Iterator[None]:
    """Around the making of `rows`: if their corpus is absent, a row says so in their place."""
    try:
        yield
    except FileNotFoundError as error:
        if not corpora.is_absence(error):
            raise
        print(f"| {rows}: not measured, since {error.filename} is absent |", flush=True)


def print_table(rows: Iterable[list[str]], name: str = "this table") -> None:
    """Each row as soon as it is made, so that `if_present` can put its own between them."""
    with if_present(f"The rest of {name}"):
        for i, row in enumerate(rows):
            print("|", " | ".join(row), "|", flush=True)
            if i == 0:
                print("|---" * len(row) + "|", flush=True)
    print()
