"""Sparse weights that domains partly share, trained by Adagrad and averaged."""

from collections.abc import Sequence

import numpy as np

from hjtools.analysers.suw.lattice import Floats, Ints


class Weights:
    """A feature's weight for a text is the sum of its weights in the text's domains.

    That is Daumé's feature augmentation: a period differs from the others only where its own
    corpus asks for it.
    """

    def __init__(self, domains: int, shape: tuple[int, ...], rate: float, decay: float) -> None:
        self.values = np.zeros((domains, *shape), np.float32)
        self._squares = np.ones_like(self.values)
        self._sum, self._summed = np.zeros_like(self.values), 0
        self._rate, self._decay = rate, decay

    def of(self, domains: Sequence[int], rows: Ints) -> Floats:
        total: Floats = self.values[domains[0]][rows]
        for domain in domains[1:]:
            total += self.values[domain][rows]
        return total

    def descend(self, domains: Sequence[int], features: Ints, gradients: Floats) -> None:
        """`features` index a domain's flattened weights, and may repeat."""
        distinct, position = np.unique(features, return_inverse=True)
        gradient = np.bincount(position.ravel(), gradients.ravel()).astype(np.float32)
        for domain in domains:
            values, squares = self.values[domain].ravel(), self._squares[domain].ravel()
            total = squares[distinct] + gradient**2
            squares[distinct] = total
            values[distinct] -= self._rate * gradient / np.sqrt(total)

    def shrink(self, epochs: float) -> None:
        """The L2 penalty for that share of an epoch. It is dense, so it is taken seldom."""
        for values, squares in zip(self.values, self._squares, strict=True):
            values /= 1 + np.float32(self._rate * self._decay * epochs) / np.sqrt(squares)

    def remember(self) -> None:
        self._sum += self.values
        self._summed += 1

    def average(self) -> None:
        self.values = self._sum / np.float32(self._summed)
