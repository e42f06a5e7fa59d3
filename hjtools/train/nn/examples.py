"""Chunking and parsing as an objective. Any label may be missing; what is given is learned."""

import random
import re
from collections.abc import Iterator, Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from hjtools.analysers.chunk.labels import Given, given, penalties
from hjtools.analysers.period import PeriodTracker
from hjtools.core.labels import labels_of
from hjtools.core.layers import ROOT
from hjtools.core.periods import PERIODS
from hjtools.core.sentence import Sentence
from hjtools.core.trees import hierarchical
from hjtools.nn.config import WINDOW
from hjtools.nn.features import Features
from hjtools.nn.network import Network, relation_scores
from hjtools.nn.subword import PIECES
from hjtools.train.nn.batching import equal_length_batches, head_penalties, hide_features
from hjtools.train.nn.settings import Settings

HEAD_RANGE = "HeadRange"
"""A note, `5-7`, for a word whose head is known only to be one of words 5 to 7."""
RIVAL_HEAD = "RivalHead"
"""A note, `9:0.3`, for a word whose head is word 9, rather than its HEAD, with probability 0.3."""

# The columns after a word's features. A rival's share is in percent.
_LABEL, _RIVAL, _RIVAL_SHARE, _FIRST_HEAD, _LAST_HEAD, _RELATION = range(-6, 0)


def _head_ranges(sentence: Sentence) -> list[tuple[int, int]]:
    """Columns of the arc scores, with the root on the diagonal; all where nothing is known."""
    heads = labels_of(sentence).heads or [None] * len(sentence.tokens)
    if sentence.tree:
        heads = hierarchical(sentence.tree.heads, sentence.luws)
    ranges = []
    for i, (word, head) in enumerate(zip(sentence.tokens, heads, strict=True)):
        if not sentence.tree and (among := word.note(HEAD_RANGE)):
            first, _, last = among.partition("-")
            ranges.append((int(first) - 1, int(last or first) - 1))
        elif head is None:
            ranges.append((0, len(heads) - 1))
        else:
            ranges.append((i, i) if head == ROOT else (head, head))
    return ranges


def _rivals(sentence: Sentence) -> list[tuple[int, int]]:
    """For each word, a column of the arc scores and the percent of belief that goes to it."""
    rivals = [(0, 0)] * len(sentence.tokens)
    for i, word in enumerate(sentence.tokens if len(rivals) <= WINDOW else ()):
        if note := word.note(RIVAL_HEAD):
            match = re.fullmatch(r"(\d+):(0\.\d+)", note)
            if not match or int(match[1]) > len(rivals):
                raise sentence.error(f"{RIVAL_HEAD}={note} is not a word and a share, as in 9:0.3")
            head = int(match[1])
            rivals[i] = head - 1 if head else i, round(100 * float(match[2]))
    return rivals


def _log_total(scores: Tensor) -> Tensor:
    """`logsumexp` over the last axis. On a CPU, torch's own is slow when most terms underflow."""
    best = scores.argmax(-1, keepdim=True)
    return (scores.gather(-1, best) - scores.log_softmax(-1).gather(-1, best))[..., 0]


def _count_subwords(window: Features) -> int:
    return int(np.count_nonzero(window[:, _LABEL - PIECES : _LABEL] >= 0))


class Examples:
    def __init__(
        self,
        sentences: Sequence[Sentence],
        network: Network,
        settings: Settings,
        extra: Sequence[Sentence] = (),
    ) -> None:
        """Each epoch has all of `sentences`, and a draw of `extra`."""
        self._settings, self._network = settings, network
        self._kinds: dict[Given, int] = {}
        self._relations = {relation: i for i, relation in enumerate(network.config.relations)}
        self._hides = network.config.layers > 0  # the paper's model has no such features
        self._tracker = PeriodTracker()
        self._knows_periods = not set(PERIODS).isdisjoint(network.vocabulary.tables["tags"])
        self._windows = [window for s in sentences for window in self._windows_of(s)]
        self._extra = [window for s in extra for window in self._windows_of(s)]
        self._penalties = torch.from_numpy(penalties(list(self._kinds), network.config.luw_pos)).to(
            settings.device
        )

    def _scheme(self, sentence: Sentence) -> str:
        """A model that tells periods apart must learn a sentence under the one it will be given."""
        named = sentence.comment("scheme")
        return self._tracker.of(sentence) if self._knows_periods and not named else named

    def _windows_of(self, sentence: Sentence) -> Iterator[Features]:
        words, kinds, scheme = sentence.tokens, self._kinds, self._scheme(sentence)
        heads = _head_ranges(sentence) if self._relations else [(0, 0)] * len(words)
        names = labels_of(sentence).relations or [""] * len(words)
        rows = [
            (kinds.setdefault(known, len(kinds)), *rival, *head, self._relations.get(name, -1))
            for known, rival, head, name in zip(
                given(sentence), _rivals(sentence), heads, names, strict=True
            )
        ]
        for start in range(0, len(words), WINDOW):
            targets = np.array(rows[start : start + WINDOW], dtype=np.int32)
            targets[:, _FIRST_HEAD:_RELATION] -= start
            outside = (targets[:, _LAST_HEAD] < 0) | (targets[:, _FIRST_HEAD] >= len(targets))
            targets[outside, _FIRST_HEAD:] = (0, len(targets) - 1, -1)
            features = self._network.featuriser(words[start : start + WINDOW], scheme)
            yield np.hstack([features, targets])

    def batches(self, rng: random.Random) -> list[Tensor]:
        drawn = self._extra
        if drawn and self._settings.extra_words:
            share = self._settings.extra_words / sum(map(len, drawn))
            drawn = [window for window in drawn if rng.random() < share]
        subwords = _count_subwords if self._network.config.encoder else None
        return equal_length_batches([*self._windows, *drawn], self._settings, rng, subwords)

    def _unpack(self, batch: Tensor) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """Features, the penalties of labels and of heads, and relations (-1 if unknown)."""
        batch = batch.to(self._settings.device).long()
        heads = head_penalties(batch[..., _FIRST_HEAD], batch[..., _LAST_HEAD])
        return (
            batch[..., :_LABEL],
            self._penalties[batch[..., _LABEL]],
            heads,
            batch[..., _RELATION],
        )

    def loss(self, network: nn.Module, batch: Tensor) -> Tensor:
        """The negative log of the probability given to all that agrees with the annotation."""
        features, wrong_labels, wrong_heads, relations = self._unpack(batch)
        labels, *parse = network(hide_features(features) if self._hides else features)
        loss: Tensor = -_log_total(labels + wrong_labels).sum()
        if parse:
            arcs, known = parse[0] + wrong_heads, relations >= 0
            scores = relation_scores(parse[1], arcs.argmax(-1))[known]
            batch = batch.to(arcs.device).long()
            rivals = parse[0].gather(2, batch[..., _RIVAL, None])[..., 0]
            heads = _log_total(arcs).lerp(rivals, batch[..., _RIVAL_SHARE] / 100)
            loss = loss - heads.sum() + cross_entropy(scores, relations[known], reduction="sum")
        return loss / self._settings.batch_words

    def correct(self, network: nn.Module, batch: Tensor) -> dict[str, Tensor]:
        features, wrong_labels, wrong_heads, relations = self._unpack(batch)
        labels, *parse = network(features)
        is_right = wrong_labels.gather(2, labels.argmax(-1, keepdim=True))[..., 0] == 0
        result = {"label": is_right[wrong_labels.any(-1)]}
        if parse:
            heads = parse[0].argmax(-1)
            attached = wrong_heads.gather(2, heads[..., None])[..., 0] == 0
            labelled = attached & (relation_scores(parse[1], heads).argmax(-1) == relations)
            result |= {
                "head": attached[wrong_heads.any(-1)],
                "head and relation": labelled[relations >= 0],
            }
        return result
