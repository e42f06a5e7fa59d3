"""The best projective tree with one root (Eisner, 1996)."""

import numpy as np
from numpy.typing import NDArray

from hjtools.core.layers import ROOT
from hjtools.core.trees import is_projective_tree


def best_heads(arcs: NDArray[np.float32]) -> list[int]:
    """Each word's best head alone. `arcs` is [dependents, heads], with the root on the diagonal."""
    return [
        ROOT if head == word else head for word, head in enumerate(arcs.argmax(axis=1).tolist())
    ]


def best_tree(arcs: NDArray[np.float32]) -> list[int]:
    """Heads from `arcs`, [dependents, heads], with the root on the diagonal."""
    heads = best_heads(arcs)
    if is_projective_tree(heads):
        return heads
    n = len(arcs)
    # Charts are [word, width]. A "right" span has its head at its left end and faces right. Each
    # complete span is kept under both its ends, so that every step is a sum of two slices.
    right, right_by_end, left, left_by_start, arc_right, arc_left = np.zeros((6, n, n))
    for w in range(1, n):
        m = n - w
        joined = (right[:m, :w] + left[w:, w - 1 :: -1]).max(axis=1)
        arc_right[:m, w] = joined + arcs.diagonal(-w)
        arc_left[w:, w] = joined + arcs.diagonal(w)
        right[:m, w] = right_by_end[w:, w] = (
            arc_right[:m, 1 : w + 1] + right_by_end[w:, w - 1 :: -1]
        ).max(axis=1)
        left[w:, w] = left_by_start[:m, w] = (
            arc_left[w:, 1 : w + 1] + left_by_start[:m, w - 1 :: -1]
        ).max(axis=1)

    root = int((left_by_start[0] + right_by_end[-1, ::-1] + arcs.diagonal()).argmax())
    heads[root] = ROOT
    spans = [(root, 0), (root, n - 1)]  # complete spans: the head, and the far end
    while spans:
        head, end = spans.pop()
        w = abs(end - head)
        if not w:
            continue
        if head < end:
            totals = arc_right[head, 1 : w + 1] + right_by_end[end, w - 1 :: -1]
            child = head + 1 + int(totals.argmax())
        else:
            totals = arc_left[head, 1 : w + 1] + left_by_start[end, w - 1 :: -1]
            child = head - 1 - int(totals.argmax())
        heads[child] = head
        i, j = sorted((head, child))
        split = i + int((right[i, : j - i] + left[j, j - i - 1 :: -1]).argmax())
        spans += [(child, end), (i, split), (j, split + 1)]
    return heads
