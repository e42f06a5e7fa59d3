"""Room in a trained network's heads for LUW POS and relations that it lacks.

A label that started from nothing would lie so far behind the model's confident choices that a
short run never brings it up. So each starts just behind the label that its words get today.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence

import torch
from torch import Tensor

from hjtools.analysers.chunk.labels import given
from hjtools.core.labels import labels_of
from hjtools.core.sentence import Sentence
from hjtools.nn.config import WINDOW, Config
from hjtools.nn.network import Network, relation_scores

_EXAMPLES = 20  # words that are enough to tell which label a new one is like
_BEHIND = 0.9  # of the weights of that label

Votes = dict[str, Counter[int]]
"""For each new label, how often its words get each old one."""


def _vote(votes: Votes, wanted: list[str], scores: Tensor, old: list[str]) -> None:
    """`scores` is [words, labels], with the old labels first."""
    for label, choice in zip(wanted, scores[:, : len(old)].argmax(-1).tolist(), strict=True):
        if label not in old:
            votes[label][choice] += 1


def _lacks_votes(votes: Votes, wanted: list[str], old: list[str]) -> bool:
    new = set(wanted) - {"", "_", *old}
    return any(votes[label].total() < _EXAMPLES for label in new)


def _copy_rows(head: torch.nn.Linear, labels: list[str], votes: Votes) -> None:
    for number, label in enumerate(labels):
        for nearest, _ in votes[label].most_common(1):
            for weights in (head.weight, head.bias):
                blocks = torch.unflatten(weights, 0, (-1, len(labels)))
                blocks[:, number] = _BEHIND * blocks[:, nearest]


@torch.no_grad()
def start_new_labels(network: Network, old: Config, corpus: Sequence[Sentence]) -> None:
    """`network` has the weights of a model whose labels were those of `old`."""
    pos_votes: Votes = defaultdict(Counter)
    relation_votes: Votes = defaultdict(Counter)
    network.eval()
    for sentence in corpus:
        words = sentence.tokens[:WINDOW]
        pos = [word.pos for word in given(sentence)[:WINDOW]]
        names = labels_of(sentence).relations or [""] * len(words)
        relations = list(names[:WINDOW]) if old.relations else []
        if not (
            _lacks_votes(pos_votes, pos, old.luw_pos)
            or _lacks_votes(relation_votes, relations, old.relations)
        ):
            continue
        labels, *parse = network(torch.from_numpy(network.featuriser(words))[None])
        _vote(pos_votes, pos, labels[0].view(len(words), 3, -1).amax(1), old.luw_pos)
        if parse:
            scores = relation_scores(parse[1], parse[0].argmax(-1))[0]
            _vote(relation_votes, relations, scores, old.relations)
    _copy_rows(network.chunk, network.config.luw_pos, pos_votes)
    if old.relations:
        _copy_rows(network.relations, network.config.relations, relation_votes)
    network.train()
