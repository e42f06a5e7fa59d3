"""Beam search over the transition system, for the best chunking and tree together.

A hypothesis is ranked by the best total that it could still reach: its decisions so far, plus
each undecided word's best head among the words still open to it. Ranked by its decisions alone,
one that only put off its arcs would always lead.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hjtools.analysers.chunk.decode import decode
from hjtools.analysers.chunk.labels import INSIDE, NEW_BUNSETSU
from hjtools.analysers.chunk.layers import luw_starts
from hjtools.analysers.parse import BEAM
from hjtools.analysers.parse.doubt import Doubt
from hjtools.analysers.parse.eisner import best_heads
from hjtools.analysers.parse.transitions import Action, State
from hjtools.core.layers import ROOT, Span, spans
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
    def __init__(
        self, labels: NDArray[np.float32], arcs: NDArray[np.float32], margin: float
    ) -> None:
        self.length, self.tags, self.margin = len(arcs), labels.shape[1] // 3, margin
        # As regrets: 0 for each word's best choice.
        self.labels = labels - labels.max(axis=1, keepdims=True)
        self.arcs = arcs - arcs.max(axis=1, keepdims=True)
        # [word, from]: its best head from there on, and the best word from there on to take it.
        self.later_head = np.maximum.accumulate(self.arcs[:, ::-1], axis=1)[:, ::-1]
        self.later_dependent = np.maximum.accumulate(self.arcs[::-1], axis=0)[::-1].T
        self._openings: dict[int, list[int]] = {}

    def openings(self, word: int) -> list[int]:
        """The labels with which an LUW may plausibly start at a word."""
        if word not in self._openings:
            scores = self.labels[word, : (INSIDE if word else NEW_BUNSETSU + 1) * self.tags]
            self._openings[word] = np.flatnonzero(scores >= scores.max() - self.margin).tolist()
        return self._openings[word]

    def redirect(self, wants: list[int], lost: int, words: range, next_word: int) -> float:
        """Give those of `words` that wanted `lost` their next best head; return the cost."""
        cost = 0.0
        while lost in wants[words.start : words.stop]:
            word = wants.index(lost, words.start)
            row = self.arcs[word]
            # Of the words to its right, one that has been passed takes no more left dependents.
            wants[word] = next(
                head
                for head in (-row).argsort().tolist()
                if head == word
                or (head != lost and wants[head] != _ATTACHED and not word < head < next_word - 1)
            )
            cost += row.item(wants[word]) - row.item(lost)
        return cost

    def shifts(
        self, old: _Hypothesis, action: Action, state: State, floor: float
    ) -> Iterator[_Hypothesis]:
        word = old.state.next_word
        is_inside = action is Action.SH_SUW
        labels = (
            [INSIDE * self.tags + old.labels[-1] % self.tags] if is_inside else self.openings(word)
        )
        estimate, wants, doubt = old.estimate, old.wants, 0.0
        if stack := old.state.suws or old.state.luws:
            top = stack[-1]
            if top in wants[stack[0] : top]:
                wants = wants.copy()
                estimate += self.redirect(wants, top, range(stack[0], top), word + 1)
            if wants[top] < top:
                # It waits on the stack, which pays only if a later word takes it or attaches to it.
                doubt = min(
                    0.0, max(self.later_head.item(top, word), self.later_dependent.item(top, word))
                )
        for label in labels:
            gain = self.labels.item(word, label)
            if estimate + gain + doubt >= floor:
                total = estimate + gain
                yield _Hypothesis(
                    total + doubt,
                    total,
                    old.score + gain,
                    state,
                    (*old.labels, label),
                    old.arcs,
                    wants,
                )

    def successors(self, old: _Hypothesis, floor: float) -> Iterator[_Hypothesis]:
        """One shift or one arc further. PopLUW is taken along, so all paths have equal steps."""
        for action in old.state.actions(self.length):
            state, arc = old.state.after(action)
            if arc:
                dependent, head = arc
                gain = self.arcs.item(dependent, head)
                estimate = old.estimate + gain - self.arcs.item(dependent, old.wants[dependent])
                if estimate >= floor:
                    wants = old.wants.copy()
                    wants[dependent] = _ATTACHED
                    estimate += self.redirect(wants, dependent, range(self.length), state.next_word)
                    yield _Hypothesis(
                        estimate,
                        estimate,
                        old.score + gain,
                        state,
                        old.labels,
                        (*old.arcs, arc),
                        wants,
                    )
            elif action is Action.POP_LUW:
                yield from self.successors(old._replace(state=state), floor)
            else:
                yield from self.shifts(old, action, state, floor)

    def step(self, beam: list[_Hypothesis], floor: float) -> list[_Hypothesis]:
        # Hypotheses in one state, with one open POS, have the same future: keep the best.
        best: dict[tuple[State, int], _Hypothesis] = {}
        for old in beam:
            for new in self.successors(old, floor):
                key = new.state, new.labels[-1] % self.tags if new.state.suws else -1
                if key not in best or new.score > best[key].score:
                    best[key] = new
        ranked = sorted(best.values(), reverse=True)
        return [new for new in ranked if new.rank >= ranked[0].rank - self.margin]

    def run(self, size: int) -> tuple[list[int], list[int]]:
        beam = [_Hypothesis(0.0, 0.0, 0.0, State(), (), (), self.arcs.argmax(axis=1).tolist())]
        for _ in range(2 * self.length - 1):
            # Most steps cost the leader nothing, and then its rank shows what is not worth making.
            beam = (self.step(beam, beam[0].rank - self.margin) or self.step(beam, -np.inf))[:size]

        def root(final: _Hypothesis) -> int:
            return (final.state.suws or final.state.luws)[0]

        winner = max(beam, key=lambda final: final.score + self.arcs.item(root(final), root(final)))
        heads = dict(winner.arcs)
        return list(winner.labels), [heads.get(word, ROOT) for word in range(self.length)]


def _luws(labels: list[int], tags: int) -> list[Span]:
    return spans(luw_starts(labels, tags), len(labels))


def best_analysis(
    labels: NDArray[np.float32], arcs: NDArray[np.float32], beam: int = BEAM, margin: float = MARGIN
) -> tuple[list[int], list[int]]:
    """Each word's label and head, from `labels`, [words, labels], and `arcs`, [words, heads]."""
    tags = labels.shape[1] // 3
    best_labels, heads = decode(labels), best_heads(arcs)
    if is_projective_tree(heads) and is_hierarchical(heads, _luws(best_labels, tags)):
        return best_labels, heads
    doubt = Doubt(labels, arcs, best_labels, heads, margin)
    best_labels, heads = doubt.resolved(*_Search(*doubt.scores(), margin).run(beam))
    return best_labels, hierarchical(heads, _luws(best_labels, tags))
