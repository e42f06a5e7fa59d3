"""Text in columns, for a terminal on which most Japanese characters are two cells wide."""

from collections.abc import Sequence

from wcwidth import wcswidth


def width(text: str) -> int:
    cells: int = wcswidth(text)
    return cells if cells >= 0 else len(text)


def table(rows: Sequence[Sequence[str]], alignment: str = "<") -> str:
    """Rows as lines. `alignment` has `<` or `>` for the first columns; the rest go right."""
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        gaps = (" " * (size - width(cell)) for cell, size in zip(row, widths, strict=True))
        sides = alignment.ljust(len(row), ">")
        cells = (
            cell + gap if side == "<" else gap + cell
            for cell, gap, side in zip(row, gaps, sides, strict=False)
        )
        lines.append("  ".join(cells).rstrip() + "\n")
    return "".join(lines)
