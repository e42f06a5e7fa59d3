"""hj-depparse."""

from itertools import pairwise
from pathlib import Path

import numpy as np

from hjtools.analysers.chunk.decode import decode
from hjtools.analysers.chunk.labels import (
    Given,
    given,
    has_bunsetsu_labels,
    has_luw_labels,
    penalties,
)
from hjtools.analysers.chunk.layers import Chunks, luw_spans
from hjtools.analysers.neural import NeuralFilter, Outputs
from hjtools.analysers.parse import BEAM, DEFAULT_METHOD, METHODS
from hjtools.analysers.parse.eisner import best_tree
from hjtools.analysers.parse.joint import best_analysis
from hjtools.analysers.parse.pipeline import parse_luws
from hjtools.analysers.parse.relations import arc_scores, labelled_tree
from hjtools.core.arguments import require_count
from hjtools.core.errors import UsageError
from hjtools.core.layers import ROOT, Phrasing, Span, spans
from hjtools.core.sentence import Sentence
from hjtools.core.token import Token
from hjtools.core.trees import hierarchical
from hjtools.grammar.luw import luws_of
from hjtools.grammar.ud import with_fitting_upos
from hjtools.nn.config import WINDOW
from hjtools.nn.runtime import Model, Scores


def _cut_quality(before: Token, word: Token, known: Given) -> tuple[bool, ...]:
    is_bound = word.xpos.startswith(("助", "接尾辞", "補助記号"))
    opens = not is_bound or word.xpos.startswith("補助記号-括弧開")
    after = (before.xpos.startswith(pos) for pos in ("補助記号-句点", "補助記号-読点", "助"))
    return known.luw != "I", known.bunsetsu != "I", opens, *after


def clause_windows(sentence: Sentence) -> list[Span]:
    """Cut a sentence that is too long for the network, at the strongest break late in a window."""
    words, starts = sentence.tokens, [0]
    known = given(sentence) if len(words) > WINDOW else []
    while len(words) - starts[-1] > WINDOW:
        places = range(starts[-1] + WINDOW, starts[-1] + WINDOW // 2, -1)
        starts.append(max(places, key=lambda i: _cut_quality(words[i - 1], words[i], known[i])))
    return spans(starts, len(words))


class Parser(NeuralFilter):
    """Adds or replaces the tree and the bunsetsu heads, and adds LUWs and bunsetsu if missing.

    `method` is `joint`, `pipeline` or `suw`; `beam` is the width of the joint search.
    """

    task = "depparse"

    def __init__(
        self,
        model: str | Path | None = None,
        device: str = "auto",
        threads: int = 1,
        method: str = DEFAULT_METHOD,
        beam: int = BEAM,
    ) -> None:
        if method not in METHODS:
            raise UsageError(f"no method {method!r}: name one of {', '.join(METHODS)}")
        require_count(beam, "beam")
        super().__init__(model, device, threads)
        self._method, self._beam = method, beam

    def _windows(self, sentence: Sentence) -> list[Span]:
        return clause_windows(sentence)

    def _analyse(self, scores: Scores, arcs: Scores) -> tuple[list[int], list[int]]:
        if self._method == "joint":
            return best_analysis(scores, arcs, self._beam)
        labels = decode(scores)
        luws = luw_spans(labels, scores.shape[1] // 3)
        if self._method == "pipeline":
            return labels, parse_luws(arcs, luws)
        # The flat baseline parses without the LUWs, and is then made to agree with them.
        return labels, hierarchical(best_tree(arcs), luws)

    def _decode(
        self, sentence: Sentence, model: Model, windows: list[Span], outputs: Outputs
    ) -> Sentence:
        words, config = sentence.tokens, model.config
        labels: list[int] = []
        heads: list[int] = []
        relation_scores: list[Scores] = []
        known = given(sentence) if has_luw_labels(sentence) or has_bunsetsu_labels(sentence) else []
        for start, end in windows:
            scores, arcs, factors = next(outputs)
            if known:
                scores = scores + penalties(known[start:end], config.luw_pos)
            window_labels, window_heads = self._analyse(scores, arcs)
            labels += window_labels
            heads += [ROOT if head == ROOT else start + head for head in window_heads]
            relation_scores.append(arc_scores(factors, window_heads))
        joins = []
        if len(windows) > 1:
            # Japanese is head-final, so each stretch hangs on the next.
            for root, following in pairwise([i for i, head in enumerate(heads) if head == ROOT]):
                heads[root] = following
                joins.append(root)
            heads = hierarchical(heads, sentence.luws)
        chunks = Chunks.of(labels, config.luw_pos)
        tree = labelled_tree(words, heads, np.concatenate(relation_scores), config.relations, joins)
        return sentence.replace(
            tokens=with_fitting_upos(words, tree),
            luws=sentence.luws or luws_of(words, chunks.luws, chunks.luw_pos),
            phrasing=Phrasing(sentence.phrasing.spans or chunks.bunsetsu, follows_tree=True),
            tree=tree,
        )
