"""The network that hj-reorder's training starts from."""

from collections import Counter
from collections.abc import Sequence

from hjtools.core.errors import UsageError
from hjtools.core.sentence import Sentence
from hjtools.nn.bunsetsu_features import COMMA, NO_COMMA, TABLES, BunsetsuVocabulary, bunsetsu_keys
from hjtools.nn.bunsetsu_network import BunsetsuNetwork
from hjtools.nn.checkpoint import Checkpoint
from hjtools.nn.config import Config
from hjtools.nn.runtime import is_pair_classifier, read_config, read_vocabulary
from hjtools.nn.weights import read_weights
from hjtools.train.nn.initial import copy_vectors, copy_weights
from hjtools.train.nn.settings import Settings

_VECTOR_SIZE = 48


def _vocabulary(
    sentences: Sequence[Sentence], least: int, base: dict[str, list[str]]
) -> BunsetsuVocabulary:
    """Keys that occur `least` times, after those of `base`."""
    counts: dict[str, Counter[str]] = {name: Counter() for name in TABLES}
    for sentence in sentences:
        rows = [bunsetsu_keys(sentence.tokens[start:end]) for start, end in sentence.phrasing.spans]
        for name, column in zip(TABLES, zip(*rows, strict=True), strict=False):
            counts[name].update(column if name == "tags" else set(column))
    first = {"words": [""], "characters": [""], "tags": ["", COMMA, NO_COMMA], **base}
    common = {name: sorted(k for k, n in counts[name].items() if n >= least) for name in first}
    return BunsetsuVocabulary(
        {name: [*dict.fromkeys(first[name] + common[name])] for name in first}
    )


def _copy_word_vectors(network: BunsetsuNetwork, init: Checkpoint) -> None:
    """That is all that a network over words has in common with one over bunsetsu."""
    vectors = read_weights(init)["encoder.words.weight"][:, :_VECTOR_SIZE]
    known = dict(zip(read_vocabulary(init).tables["words"], vectors, strict=True))
    for row, word in enumerate(network.vocabulary.tables["words"]):
        if word in known:
            network.words.weight.data[row, : vectors.shape[1]] = known[word]


def new_bunsetsu_network(
    corpus: Sequence[Sentence], settings: Settings, init: Checkpoint | None
) -> BunsetsuNetwork:
    """A fresh network, or that of `init` with rows added for the words that it lacks."""
    if init and (is_pair_classifier(init) or read_config(init).encoder):
        raise UsageError("--init cannot go on from a model with an encoder")
    if init and (config := read_config(init)).reads_bunsetsu:
        vocabulary = _vocabulary(corpus, settings.min_count, read_vocabulary(init).tables)
        network = BunsetsuNetwork(config, vocabulary, settings.dropout)
        copy_weights(network, config, read_weights(init))
        return network
    sizes = (_VECTOR_SIZE, _VECTOR_SIZE, _VECTOR_SIZE)
    config = Config(
        [], [], settings.layers, settings.hidden, *sizes, orders=True, reads_bunsetsu=True
    )
    network = BunsetsuNetwork(config, _vocabulary(corpus, settings.min_count, {}), settings.dropout)
    if init:
        _copy_word_vectors(network, init)
    elif settings.vectors:
        copy_vectors(network, network.vocabulary.tables, settings.vectors)
    return network
