"""hj-reorder."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np

from hjtools.analysers.chunk.chunker import BunsetsuChunker
from hjtools.analysers.neural import NeuralFilter, Outputs
from hjtools.analysers.parse.parser import Parser, clause_windows
from hjtools.analysers.period import PeriodTracker
from hjtools.analysers.reorder import DECODERS, MIN_GAIN, ambiguity, moves
from hjtools.analysers.reorder.barriers import free_runs
from hjtools.analysers.reorder.decode import Matrix, joint_order, topological_order
from hjtools.analysers.reorder.rewrite import rewrite
from hjtools.analysers.reorder.safety import is_safe
from hjtools.analysers.reorder.tree import ScoredTree, is_head_final_tree, likely_trees
from hjtools.core.errors import UsageError
from hjtools.core.layers import ROOT, Span
from hjtools.core.periods import MODERN
from hjtools.core.sentence import Sentence
from hjtools.nn import checkpoint
from hjtools.nn.features import Features
from hjtools.nn.runtime import Model, Scores, is_pair_classifier, load_pair_classifier

_MOST_PAIRED = 40  # bunsetsu; the paper's model takes one pass for each pair
_TREES = 8


def _ending_in(window: Span, bunsetsu: Sequence[Span]) -> range:
    first, last = (bisect_right(bunsetsu, at, key=lambda span: span.end) for at in window)
    return range(first, last)


def _units(window: Span, bunsetsu: Sequence[Span]) -> list[Span]:
    """The bunsetsu that end in a window, counted from its start."""
    inside = (bunsetsu[b] for b in _ending_in(window, bunsetsu))
    return [Span(max(start - window.start, 0), end - window.start) for start, end in inside]


def _by_bunsetsu(
    model: Model, outputs: Sequence[Scores], units: Sequence[Span]
) -> tuple[Scores, Matrix]:
    """Arcs and pair scores. A network that reads words gives them at each bunsetsu's last."""
    arcs, before = outputs
    if model.config.reads_bunsetsu:
        return arcs, before
    lasts = [unit.end - 1 for unit in units]
    arcs = np.logaddexp.reduceat(arcs[lasts], [unit.start for unit in units], axis=1)
    return arcs, before[lasts][:, lasts]


class Reorderer(NeuralFilter):
    """Puts bunsetsu in an easier order, if that is safe, and better by `min_gain` nats.

    With `min_gain` 0 it takes its best guess, safe or not. It adds bunsetsu if they are missing.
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
        self._parser = Parser(None, device, threads)

    def _windows(self, sentence: Sentence) -> list[Span]:
        bunsetsu = sentence.phrasing.spans
        if len(bunsetsu) < 3 or sentence.extra_rows:  # such rows could not follow their words
            return []
        return [w for w in clause_windows(sentence) if len(_ending_in(w, bunsetsu)) > 2]

    def _features(self, sentence: Sentence, model: Model, window: Span, period: str) -> Features:
        words = sentence.tokens[window.start : window.end]
        return model.encode_bunsetsu(words, _units(window, sentence.phrasing.spans))

    def _scores(
        self, sentence: Sentence, model: Model, window: Span, outputs: Sequence[Scores]
    ) -> tuple[Scores, Matrix]:
        units = _units(window, sentence.phrasing.spans)
        arcs, before = _by_bunsetsu(model, outputs, units)
        if not self._pairs:
            return arcs, before
        if len(units) > _MOST_PAIRED:
            return arcs, np.triu(np.ones_like(before), 1) - np.tril(np.ones_like(before), -1)
        words = sentence.tokens[window.start : window.end]
        return arcs, self._pairs.before(["".join(w.form for w in words[a:b]) for a, b in units])

    def _best_guess(
        self, sentence: Sentence, model: Model, windows: list[Span], outputs: Outputs
    ) -> Sentence:
        bunsetsu, given = sentence.phrasing.spans, sentence.bunsetsu_heads
        order, heads = list(range(len(bunsetsu))), [ROOT] * len(bunsetsu)
        for window in windows:
            arcs, before = self._scores(sentence, model, window, next(outputs))
            part = _ending_in(window, bunsetsu)
            is_given = len(part) == len(bunsetsu) and is_head_final_tree(given)
            trees = [ScoredTree(0.0, given)] if is_given else likely_trees(arcs, _TREES)
            is_free = free_runs(sentence, part)
            if self._decoder == "tree":
                best, tree = joint_order(before, trees, is_free)
            else:
                (best, gain), tree = topological_order(before, is_free), trees[0].heads
                if self._min_gain and gain < self._min_gain:
                    continue
            order[part.start : part.stop] = [part[b] for b in best]
            heads[part.start : part.stop - 1] = [part[head] for head in tree[:-1]]
        return sentence if order == sorted(order) else rewrite(sentence, order, heads)

    def _arcs(self, model: Model, sentence: Sentence) -> Scores:
        bunsetsu = sentence.phrasing.spans
        [outputs] = model.run([model.encode_bunsetsu(sentence.tokens, bunsetsu)])
        return _by_bunsetsu(model, outputs, bunsetsu)[0]

    def _parse(self, sentence: Sentence) -> list[int]:
        return self._parser.analyse([sentence], [MODERN])[0].bunsetsu_heads

    def _with_safe_moves(
        self, sentence: Sentence, model: Model, arcs: Scores, before: Matrix
    ) -> Sentence:
        heads = sentence.bunsetsu_heads
        if not is_head_final_tree(heads):
            heads = likely_trees(arcs, _TREES)[0].heads
        score = partial(self._arcs, model)
        wanted = [m for m in moves.proposed(sentence, heads, before) if m.gain >= self._min_gain]
        # Nested subjects are fault enough: lesser suspicions in such a sentence are mostly wrong.
        wanted = [move for move in wanted if move.unnests] or wanted
        chosen = [
            move
            for move in wanted
            if is_safe(move, sentence, heads, arcs, score=score, parse=self._parse)
        ]
        if chosen:
            return rewrite(sentence, moves.order_after(chosen, heads), heads)
        return ambiguity.noted(sentence, heads, arcs, before)

    def _decode(
        self, sentence: Sentence, model: Model, windows: list[Span], outputs: Outputs
    ) -> Sentence:
        if not self._min_gain or self._decoder != "tree":
            return self._best_guess(sentence, model, windows, outputs)
        own = [next(outputs) for _ in windows]
        if windows != [Span(0, len(sentence.tokens))]:  # no tree of a sentence in parts is certain
            return sentence
        arcs, before = self._scores(sentence, model, windows[0], own[0])
        return self._with_safe_moves(sentence, model, arcs, before)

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
