"""Beam search over the transition system, for the best chunking and tree together.

A hypothesis is ranked by the best total that it could still reach: its decisions so far, plus
each undecided word's best head among the words still open to it. Ranked by its decisions alone,
one that only put off its arcs would always lead.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hjtools.analysers.chunk.decode import decode
from hjtools.analysers.chunk.labels import INSIDE, NEW_LUW
from hjtools.analysers.chunk.layers import luw_spans
from hjtools.analysers.parse import BEAM
from hjtools.analysers.parse.doubt import Doubt
from hjtools.analysers.parse.eisner import best_heads
from hjtools.analysers.parse.transitions import POP_LUW, Action, State
from hjtools.core.layers import ROOT
from hjtools.core.trees import hierarchical, is_hierarchical, is_projective_tree

MARGIN = 2.0
"""Hypotheses this many nats behind the best are dropped, so the beam is seldom full."""

_ATTACHED = -1


class _Hypothesis(NamedTuple):
    rank: float
    estimate: float
    score: float
    state: State
    labels: tuple[int, ...]
    arcs: tuple[tuple[int, int], ...]
    wants: list[int]
    """Each undecided word's best possible head."""


class _Search:
    """Its tables are lists, because it reads them an item at a time."""

    def __init__(
        self, labels: NDArray[np.float32], arcs: NDArray[np.float32], margin: float
    ) -> None:
        self.length, self.tags, self.margin = len(arcs), labels.shape[1] // 3, margin
        # As regrets: 0 for each word's best choice.
        self.labels = labels - labels.max(axis=1, keepdims=True)
        arcs = arcs - arcs.max(axis=1, keepdims=True)
        self.arcs: list[list[float]] = arcs.tolist()
        self.best_heads: list[int] = arcs.argmax(axis=1).tolist()
        self.ranked_heads: list[list[int]] = (-arcs).argsort(axis=1).tolist()
        # [word, from]: its best head from there on, or the best word from there on to take it.
        later = np.maximum.accumulate(np.maximum(arcs, arcs.T)[:, ::-1], axis=1)[:, ::-1]
        self.later_arc: list[list[float]] = later.tolist()
        self.openings = self._openings()
        self.kept: dict[tuple[State, int | None], _Hypothesis] = {}

    def _openings(self) -> list[list[int]]:
        """For each word, the labels with which an LUW may plausibly start there."""
        scores = self.labels[:, : INSIDE * self.tags].copy()
        scores[0, NEW_LUW * self.tags :] = np.nan  # the first word starts a bunsetsu
        is_plausible = scores >= np.nanmax(scores, axis=1, keepdims=True) - self.margin
        openings: list[list[int]] = [[] for _ in scores]
        for word, label in np.argwhere(is_plausible).tolist():
            openings[word].append(label)
        return openings

    def redirect(self, wants: list[int], lost: int, start: int, end: int, next_word: int) -> float:
        """Give the words from `start` to `end` that wanted `lost` their next best head.

        Returns what that costs.
        """
        cost = 0.0
        while lost in wants[start:end]:
            word = wants.index(lost, start)
            for head in self.ranked_heads[word]:
                # Of the words to its right, one that has been passed takes no more left dependents.
                is_passed = word < head < next_word - 1
                if head == word or (head != lost and wants[head] != _ATTACHED and not is_passed):
                    break
            wants[word] = head
            cost += self.arcs[word][head] - self.arcs[word][lost]
        return cost

    def shift(self, old: _Hypothesis, state: State, action: Action, floor: float) -> None:
        suws, luws, word = state
        estimate, wants, doubt = old.estimate, old.wants, 0.0
        if stack := suws or luws:
            top = stack[-1]
            if top in wants[stack[0] : top]:
                wants = wants.copy()
                estimate += self.redirect(wants, top, stack[0], top, word + 1)
            if wants[top] < top:
                # It waits on the stack, which pays only if a later word takes it or attaches to it.
                doubt = self.later_arc[top][word]
        if estimate + doubt < floor:
            return
        inside = [INSIDE * self.tags + old.labels[-1] % self.tags] if suws else []
        for label in inside or self.openings[word]:
            gain = self.labels.item(word, label)
            total = estimate + gain
            if total + doubt >= floor:
                after, score, labels = state.after(action), old.score + gain, (*old.labels, label)
                self.keep(_Hypothesis(total + doubt, total, score, after, labels, old.arcs, wants))

    def extend(self, old: _Hypothesis, state: State, floor: float) -> None:
        """One shift or one arc further. PopLUW is taken along, so all paths have equal steps."""
        for action in state.actions(self.length):
            if action is POP_LUW:
                self.extend(old, state.after(action), floor)
            elif arc := state.arc(action):
                dependent, head = arc
                row = self.arcs[dependent]
                estimate = old.estimate + row[head] - row[old.wants[dependent]]
                if estimate >= floor:
                    wants = old.wants.copy()
                    wants[dependent] = _ATTACHED
                    estimate += self.redirect(wants, dependent, 0, self.length, state.next_word)
                    after, score, arcs = (
                        state.after(action),
                        old.score + row[head],
                        (*old.arcs, arc),
                    )
                    self.keep(
                        _Hypothesis(estimate, estimate, score, after, old.labels, arcs, wants)
                    )
            else:
                self.shift(old, state, action, floor)

    def keep(self, new: _Hypothesis) -> None:
        """Hypotheses in one state, with one open POS, have the same future: the best is enough."""
        key = new.state, new.labels[-1] % self.tags if new.state.suws else None
        if new.score > self.kept.setdefault(key, new).score:
            self.kept[key] = new

    def step(self, beam: list[_Hypothesis], floor: float) -> list[_Hypothesis]:
        self.kept.clear()
        for old in beam:
            self.extend(old, old.state, floor)
        ranked = sorted(self.kept.values(), reverse=True)
        return [new for new in ranked if new.rank >= ranked[0].rank - self.margin]

    def run(self, size: int) -> tuple[list[int], list[int]]:
        beam = [_Hypothesis(0.0, 0.0, 0.0, State(), (), (), self.best_heads)]
        for _ in range(2 * self.length - 1):
            # Most steps cost the leader nothing, and then its rank shows what is not worth making.
            beam = (self.step(beam, beam[0].rank - self.margin) or self.step(beam, -np.inf))[:size]

        def root(final: _Hypothesis) -> int:
            return (final.state.suws or final.state.luws)[0]

        winner = max(beam, key=lambda final: final.score + self.arcs[root(final)][root(final)])
        heads = dict(winner.arcs)
        return list(winner.labels), [heads.get(word, ROOT) for word in range(self.length)]


def best_analysis(
    labels: NDArray[np.float32], arcs: NDArray[np.float32], beam: int = BEAM, margin: float = MARGIN
) -> tuple[list[int], list[int]]:
    """Each word's label and head, from `labels`, [words, labels], and `arcs`, [words, heads]."""
    tags = labels.shape[1] // 3
    best_labels, heads = decode(labels), best_heads(arcs)
    if is_projective_tree(heads) and is_hierarchical(heads, luw_spans(best_labels, tags)):
        return best_labels, heads
    doubt = Doubt(labels, arcs, best_labels, heads, margin)
    best_labels, heads = doubt.resolved(*_Search(*doubt.scores(), margin).run(beam))
    return best_labels, hierarchical(heads, luw_spans(best_labels, tags))
