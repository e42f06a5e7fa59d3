"""hj-reorder."""

from bisect import bisect_right
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from hjtools.analysers.chunk.chunker import BunsetsuChunker
from hjtools.analysers.neural import NeuralFilter, Outputs
from hjtools.analysers.parse.eisner import best_tree
from hjtools.analysers.parse.parser import clause_windows
from hjtools.analysers.period import PeriodTracker
from hjtools.analysers.reorder import DECODERS, MIN_GAIN
from hjtools.analysers.reorder.barriers import free_runs
from hjtools.analysers.reorder.decode import Matrix, topological_order, tree_order
from hjtools.analysers.reorder.rewrite import rewrite
from hjtools.analysers.reorder.tree import is_head_final_tree
from hjtools.core.errors import UsageError
from hjtools.core.labels import labels_of
from hjtools.core.layers import Span
from hjtools.core.periods import MODERN
from hjtools.core.sentence import Sentence
from hjtools.nn import checkpoint
from hjtools.nn.features import Features
from hjtools.nn.runtime import Model, Scores, is_pair_classifier, load_pair_classifier

_MOST_PAIRED = 40  # bunsetsu; the paper's model takes one pass for each pair


def _ending_in(window: Span, bunsetsu: Sequence[Span]) -> range:
    first, last = (bisect_right(bunsetsu, at, key=lambda span: span.end) for at in window)
    return range(first, last)


def _last_words(window: Span, bunsetsu: Sequence[Span]) -> list[int]:
    """Where in a window bunsetsu end."""
    return [bunsetsu[b].end - 1 - window.start for b in _ending_in(window, bunsetsu)]


def head_final_tree(arcs: Scores, last_words: list[int]) -> list[int]:
    """The best bunsetsu tree, from the arcs of each bunsetsu's last word to any word."""
    starts = [0, *(word + 1 for word in last_words[:-1])]
    scores = np.logaddexp.reduceat(arcs[last_words], starts, axis=1)
    scores[np.tril_indices(len(scores))] = -1e6
    scores[-1, -1] = 0
    return best_tree(scores)


class Reorderer(NeuralFilter):
    """Puts bunsetsu in an easier order, if that is better by `min_gain` nats. Adds them if missing.

    Sentences of older periods pass through, unless `model` is named.
    """

    task = "reorder"

    def __init__(
        self,
        model: str | Path | None = None,
        device: str = "auto",
        threads: int = 1,
        decoder: str = DECODERS[0],
        min_gain: float = MIN_GAIN,
    ) -> None:
        if decoder not in DECODERS:
            raise UsageError(f"no decoder {decoder!r}: name one of {', '.join(DECODERS)}")
        found = checkpoint.find(model or MODERN, self.task)
        is_pairwise = is_pair_classifier(found)
        # The paper's model scores no arcs, so the bundled one still does that.
        super().__init__(MODERN if is_pairwise else model or MODERN, device, threads)
        self._pairs = load_pair_classifier(found, self._device, threads) if is_pairwise else None
        self._is_named, self._decoder, self._min_gain = bool(model), decoder, min_gain
        self._chunk = BunsetsuChunker(None, device, threads)

    def _windows(self, sentence: Sentence) -> list[Span]:
        # Rows that span or stand between words cannot follow them.
        is_fixed = len(sentence.phrasing.spans) < 3 or sentence.extra_rows
        return [] if is_fixed else clause_windows(sentence)

    def _features(self, sentence: Sentence, model: Model, window: Span, period: str) -> Features:
        words = sentence.tokens[window.start : window.end]
        return model.vocabulary.encode_bunsetsu(words, _last_words(window, sentence.phrasing.spans))

    def _order(
        self, sentence: Sentence, units: Sequence[Span], before: Matrix, heads: list[int]
    ) -> tuple[list[int], float]:
        words = sentence.tokens[units[0].start : units[-1].end]
        luw_marks = labels_of(sentence).luw[units[0].start : units[-1].end]
        units = [Span(start - units[0].start, end - units[0].start) for start, end in units]
        if self._pairs:
            if len(units) > _MOST_PAIRED:
                return list(range(len(units))), 0.0
            before = self._pairs.before(["".join(w.form for w in words[a:b]) for a, b in units])
        is_free = free_runs(words, units, luw_marks)
        if self._decoder == "tree":
            return tree_order(before, heads, is_free)
        return topological_order(before, is_free)

    def _decode(
        self, sentence: Sentence, model: Model, windows: list[Span], outputs: Outputs
    ) -> Sentence:
        bunsetsu, own_tree = sentence.phrasing.spans, sentence.bunsetsu_heads
        order, heads = list(range(len(bunsetsu))), [-1] * len(bunsetsu)
        for window in windows:
            arcs, before = next(outputs)
            part, last_words = (
                _ending_in(window, bunsetsu),
                _last_words(window, sentence.phrasing.spans),
            )
            if len(part) < 3:
                continue
            is_given = len(windows) == 1 and is_head_final_tree(own_tree)
            tree = own_tree if is_given else head_final_tree(arcs, last_words)
            units = bunsetsu[part.start : part.stop]
            best, gain = self._order(sentence, units, before[last_words][:, last_words], tree)
            if gain >= self._min_gain or not self._min_gain:
                order[part.start : part.stop] = [part[b] for b in best]
                heads[part.start : part.stop - 1] = [part[head] for head in tree[:-1]]
        return sentence if order == sorted(order) else rewrite(sentence, order, heads)

    def _period(self, sentence: Sentence, tracker: PeriodTracker) -> str:
        period = tracker.of(sentence)
        if period in checkpoint.bundled_names("luw"):
            return period
        return MODERN if self._is_named else ""

    def analyse(self, sentences: Sequence[Sentence], periods: Sequence[str]) -> list[Sentence]:
        result = list(sentences)
        wanted = [i for i, period in enumerate(periods) if self._is_named or period == MODERN]
        lacking = [i for i in wanted if not result[i].phrasing.spans]
        for step, chosen in ((self._chunk.analyse, lacking), (super().analyse, wanted)):
            done = step([result[i] for i in chosen], [periods[i] for i in chosen])
            for i, sentence in zip(chosen, done, strict=True):
                result[i] = sentence
        return result
