"""Parsing LUWs that are already fixed."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from hjtools.analysers.parse.eisner import best_heads, best_tree
from hjtools.core.layers import ROOT, Span
from hjtools.core.trees import is_hierarchical, is_projective_tree


def parse_luws(arcs: NDArray[np.float32], luws: Sequence[Span]) -> list[int]:
    """Heads from `arcs`, [words, heads]: the best tree inside each LUW, then the best over them."""
    heads = best_heads(arcs)
    if is_projective_tree(heads) and is_hierarchical(heads, luws):
        return heads
    starts = [start for start, _ in luws]
    # [words, LUWs]: an arc to any word of an LUW counts for that LUW.
    to_luw = np.logaddexp.reduceat(arcs, starts, axis=1)
    tops = starts.copy()
    for u, (start, end) in enumerate(luws):
        if end - start > 1:
            inside = arcs[start:end, start:end].copy()
            leaving = np.delete(to_luw[start:end], u, axis=1).max(axis=1, initial=-np.inf)
            np.fill_diagonal(inside, np.maximum(inside.diagonal(), leaving))
            tree = best_tree(inside)
            heads[start:end] = [start + head for head in tree]
            tops[u] = start + tree.index(ROOT)
    between = to_luw[tops]
    np.fill_diagonal(between, arcs[tops, tops])
    for top, head in zip(tops, best_tree(between), strict=True):
        heads[top] = ROOT if head == ROOT else tops[head]
    return heads
