"""The relations of a tree's arcs: the network's best that Universal Dependencies allows."""

from collections.abc import Sequence

import numpy as np

from hjtools.core.layers import ROOT, Tree
from hjtools.core.token import Token
from hjtools.grammar import ud
from hjtools.nn.runtime import Scores

UNSPECIFIED = "dep"
"""The relation that is always allowed, whether or not the model has learned it."""


def arc_scores(factors: Scores, heads: list[int]) -> Scores:
    """[words, relations], from the network's `factors`."""
    scores: Scores = np.einsum("wkr,wkr->wr", factors[:, 0], factors[heads, 1])
    return scores


class _Choices:
    """Each word's best relation among those that it has not been refused."""

    def __init__(self, scores: Scores, names: Sequence[str]) -> None:
        self._scores, self._names = scores, names
        if "root" in names:
            scores[:, names.index("root")] = -np.inf
        self.relations = [names[i] for i in scores.argmax(axis=1).tolist()]

    def regret(self, word: int) -> float:
        """What the word would lose by its next best relation."""
        if self.relations[word] == UNSPECIFIED:
            return np.inf
        ranked = np.sort(self._scores[word])
        return float(ranked[-1] - ranked[:-1].max(initial=-1e9))

    def refuse(self, word: int) -> None:
        row = self._scores[word]
        row[row.argmax()] = -np.inf
        self.relations[word] = self._names[row.argmax()] if row.max() > -np.inf else UNSPECIFIED


def labelled_tree(
    tokens: Sequence[Token],
    heads: list[int],
    scores: Scores,
    names: Sequence[str],
    joins: Sequence[int] = (),
) -> Tree:
    """`scores` is [words, relations]. Of words in conflict, the least sure gives way.

    `joins` are the words whose arcs join the parts of a long sentence, and so have no scores.
    """
    choices = _Choices(scores, names)
    relations = choices.relations
    for word in joins:
        relations[word] = UNSPECIFIED
    relations[heads.index(ROOT)] = "root"
    while words := ud.conflict(tokens, heads, relations):
        choices.refuse(min(words, key=choices.regret))
    return ud.with_noun_modifiers(tokens, ud.with_outer_subjects(Tree(heads, relations)))
