"""A modifier that may belong to either of two words, so that a move would choose a meaning."""

from collections.abc import Iterator, Sequence

import numpy as np

from hjtools.analysers.reorder.barriers import free_runs
from hjtools.analysers.reorder.decode import Matrix
from hjtools.analysers.reorder.rewrite import is_comma, with_comments
from hjtools.analysers.reorder.roles import Role, role_of
from hjtools.analysers.reorder.tree import phrase_of
from hjtools.core.comments import AMBIGUOUS
from hjtools.core.layers import ROOT
from hjtools.core.sentence import Sentence
from hjtools.nn.runtime import Scores

_PLAUSIBLE = 0.15  # the probability of each reading
_MODIFIERS = (Role.ATTRIBUTE, Role.ADVERB, Role.ARGUMENT)
_LEAST_PASSED = 2  # bunsetsu


def _doubts(
    sentence: Sentence, heads: Sequence[int], arcs: Scores, before: Matrix
) -> Iterator[str]:
    is_plausible = np.triu(arcs > np.log(_PLAUSIBLE), 1)
    for b in np.flatnonzero(is_plausible.sum(axis=1) > 1).tolist():
        ancestors = [b + 1]
        while heads[ancestors[-1]] != ROOT:
            ancestors.append(heads[ancestors[-1]])
        rivals = [head for head in ancestors if is_plausible[b, head]]
        if len(rivals) < 2:
            continue
        near, far, phrase = rivals[0], rivals[-1], phrase_of(b, heads)
        passed = range(b + 1, far)
        # With the far head, a writer would rather have put it after the phrase with the near one.
        holder = ancestors[ancestors.index(far) - 1]
        if len(passed) < max(_LEAST_PASSED, len(phrase) + 1) or before[b, holder] > 0:
            continue
        own, *others = (sentence.tokens[start:end] for start, end in sentence.phrasing.spans[b:far])
        if role_of(own) not in _MODIFIERS or any(is_comma(words[-1]) for words in (own, *others)):
            continue  # with a comma, the writer has shown which is meant
        is_free = free_runs(sentence, range(len(heads)))
        if is_free(phrase) and is_free(passed):
            yield f"{phrase.start + 1}-{b + 1}:{near + 1},{far + 1}"


def noted(sentence: Sentence, heads: Sequence[int], arcs: Scores, before: Matrix) -> Sentence:
    """The sentence, with a comment on its ambiguous modifiers if it has any."""
    doubts = " ".join(_doubts(sentence, heads, arcs, before))
    if doubts == sentence.comment(AMBIGUOUS):
        return sentence
    return with_comments(sentence, {AMBIGUOUS: doubts})
