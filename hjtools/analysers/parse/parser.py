"""hj-depparse."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from pathlib import Path

import numpy as np

from hjtools.analysers.chunk.decode import decode
from hjtools.analysers.chunk.labels import given, has_labels, penalties
from hjtools.analysers.chunk.layers import Chunks, with_bunsetsu, with_luws
from hjtools.analysers.parse import BEAM, DEFAULT_METHOD, METHODS
from hjtools.analysers.parse.eisner import best_tree
from hjtools.analysers.parse.hierarchy import bunsetsu_heads, head_words, hierarchical
from hjtools.analysers.parse.joint import best_analysis
from hjtools.analysers.parse.pipeline import parse_luws
from hjtools.core.errors import UsageError
from hjtools.core.sentence import BUNSETSU_HEAD, LUW_LABEL, Sentence, Span, Word, spans
from hjtools.io.misc import CACHE_SIZE
from hjtools.nn.config import WINDOW
from hjtools.nn.filter import NeuralFilter, Outputs
from hjtools.nn.runtime import Model, Scores


def _cut_quality(before: Word, word: Word) -> tuple[bool, ...]:
    opens = word.xpos.startswith("補助記号-括弧開") or not word.xpos.startswith(
        ("助", "接尾辞", "補助記号")
    )
    after = (before.xpos.startswith(pos) for pos in ("補助記号-句点", "補助記号-読点", "助"))
    return given(word).luw != "I", given(word).bunsetsu != "I", opens, *after


def clause_windows(words: Sequence[Word]) -> list[Span]:
    """Cut a sentence that is too long for the network, at the strongest break late in a window."""
    starts = [0]
    while len(words) - starts[-1] > WINDOW:
        places = range(starts[-1] + WINDOW, starts[-1] + WINDOW // 2, -1)
        starts.append(max(places, key=lambda i: _cut_quality(words[i - 1], words[i])))
    return spans(starts, len(words))


def _relations(factors: Scores, heads: list[int], names: Sequence[str]) -> list[str]:
    scores = np.einsum("wkr,wkr->wr", factors[:, 0], factors[heads, 1])
    if "root" in names:
        scores[:, names.index("root")] = -np.inf
    return [names[i] for i in scores.argmax(axis=1).tolist()]


@lru_cache(CACHE_SIZE)
def _with_bunsetsu_head(word: Word, head: int) -> Word:
    return word.with_misc({BUNSETSU_HEAD: str(head + 1)})


def _annotate(
    sentence: Sentence, chunks: Chunks, heads: list[int], relations: list[str]
) -> Sentence:
    words = sentence.words if sentence.starts(LUW_LABEL) else with_luws(sentence.words, chunks)
    bunsetsu = sentence.bunsetsu or chunks.bunsetsu
    tops = head_words(heads, bunsetsu)
    words = with_bunsetsu(words, bunsetsu, tops, next(top for top in tops if heads[top] == top))
    for (start, _), head in zip(bunsetsu, bunsetsu_heads(heads, bunsetsu), strict=True):
        words[start] = _with_bunsetsu_head(words[start], head)
    rows = zip(words, heads, relations, range(len(words)), strict=True)
    return sentence.with_words(
        [
            word.attached(head + 1, relation) if head != i else word.attached(0, "root")
            for word, head, relation, i in rows
        ]
    )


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
        super().__init__(model, device, threads)
        self._method, self._beam = method, beam

    def _windows(self, sentence: Sentence) -> list[Span]:
        return clause_windows(sentence.words)

    def _analyse(
        self, scores: Scores, arcs: Scores, inventory: list[str]
    ) -> tuple[list[int], list[int]]:
        if self._method == "joint":
            return best_analysis(scores, arcs, self._beam)
        labels = decode(scores)
        luws = Chunks.of(labels, inventory).luws
        # The flat baseline parses without the LUWs, and is then made to agree with them.
        return labels, parse_luws(arcs, luws) if self._method == "pipeline" else hierarchical(
            best_tree(arcs), luws
        )

    def _decode(
        self, sentence: Sentence, model: Model, windows: list[Span], outputs: Outputs
    ) -> Sentence:
        words, config = sentence.words, model.config
        labels: list[int] = []
        heads: list[int] = []
        relations: list[str] = []
        for start, end in windows:
            scores, arcs, factors = next(outputs)
            if has_labels(words[start:end]):
                scores = scores + penalties(list(map(given, words[start:end])), config.luw_pos)
            window_labels, window_heads = self._analyse(scores, arcs, config.luw_pos)
            labels += window_labels
            heads += [start + head for head in window_heads]
            relations += _relations(factors, window_heads, config.relations)
        if len(windows) > 1:
            # Japanese is head-final, so each stretch hangs on the next.
            for root, following in pairwise([i for i, head in enumerate(heads) if head == i]):
                heads[root], relations[root] = following, "dep"
            heads = hierarchical(heads, spans(sentence.starts(LUW_LABEL), len(words)))
        return _annotate(sentence, Chunks.of(labels, config.luw_pos), heads, relations)
