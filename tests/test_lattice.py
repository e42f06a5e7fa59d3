from collections import Counter

import numpy as np
import pytest

from hjtools.analysers.suw.lattice import Lattice, marginals


def paths(words, begin, length):
    if begin == length:
        yield []
    for i, (start, end, *_) in words.items():
        if start == begin:
            yield from ([i, *rest] for rest in paths(words, end, length))


@pytest.mark.parametrize("seed", range(12))
def test_marginals_equal_the_sum_over_all_paths(seed):
    rng = np.random.default_rng(seed)
    matrix = rng.normal(size=(4, 3)).astype(np.float32)
    rows, lengths = [], rng.integers(1, 6, size=3)
    for sentence, length in enumerate(lengths):
        spans = [(at, at + 1) for at in range(length)]
        spans += [sorted(rng.choice(length + 1, 2, replace=False)) for _ in range(5)]
        rows += [(sentence, a, b, rng.integers(3), rng.integers(4)) for a, b in spans]
    rng.shuffle(rows)
    scores = rng.normal(size=len(rows)).astype(np.float32)
    found = marginals(Lattice(*np.array(rows).T, scores), matrix)

    log_partition, words, cells = 0.0, np.zeros(len(rows)), Counter()
    for sentence, length in enumerate(lengths):
        own = {i: row[1:] for i, row in enumerate(rows) if row[0] == sentence}
        weighed = []
        for path in paths(own, 0, length):
            rights, lefts = [0, *(own[i][3] for i in path)], [*(own[i][2] for i in path), 0]
            weight = np.exp(scores[path].sum() + matrix[rights, lefts].sum())
            weighed.append((path, np.ravel_multi_index((rights, lefts), matrix.shape), weight))
        total = sum(weight for *_, weight in weighed)
        log_partition += np.log(total)
        for path, used, weight in weighed:
            words[path] += weight / total
            for cell in used:
                cells[cell] += weight / total

    assert found.log_partition == pytest.approx(log_partition, abs=1e-3)
    assert found.words == pytest.approx(words, abs=1e-4)
    by_cell = np.bincount(found.cells, found.connections, matrix.size)
    assert by_cell == pytest.approx([cells[cell] for cell in range(matrix.size)], abs=1e-4)
