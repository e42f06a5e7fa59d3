"""The network that training starts from."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache

import torch
from torch.nn.functional import normalize

from hjtools.analysers.chunk.labels import given
from hjtools.core.errors import DataError
from hjtools.core.labels import labels_of
from hjtools.core.sentence import Sentence
from hjtools.nn.bunsetsu_network import BunsetsuNetwork
from hjtools.nn.checkpoint import Checkpoint
from hjtools.nn.config import Config
from hjtools.nn.features import TABLES, Vocabulary, keys
from hjtools.nn.lstm import LstmEncoder
from hjtools.nn.network import Network
from hjtools.nn.runtime import read_vocabulary
from hjtools.nn.weights import read_weights
from hjtools.train.nn.new_labels import start_new_labels
from hjtools.train.nn.settings import Settings

_PAPER_POS_SIZE = 256


def _vocabulary(
    sentences: Sequence[Sentence], least: int, base: dict[str, list[str]]
) -> Vocabulary:
    """Keys that occur in `least` different sentences, after those of `base`."""
    # By text, because a corpus may hold a sentence twice: as annotated, and as hj-suw cuts it.
    by_text = defaultdict(list)
    for sentence in sentences:
        by_text["".join(word.form for word in sentence.tokens)].append(sentence)
    entries_of = cache(lambda word: list(zip(TABLES, keys(word), strict=True)))
    counts: Counter[tuple[str, str]] = Counter()
    for copies in by_text.values():
        seen = {("tags", sentence.comment("scheme")) for sentence in copies}
        seen.update(*(entries_of(word) for sentence in copies for word in sentence.tokens))
        counts.update(seen)
    tables = {name: ["", *base.get(name, ())] for name in TABLES}
    for name, key in sorted(pair for pair, n in counts.items() if n >= least):
        tables[name].append(key)
    return Vocabulary({name: list(dict.fromkeys(table)) for name, table in tables.items()})


def _config(corpus: Sequence[Sentence], settings: Settings, init: Checkpoint | None) -> Config:
    parses = settings.task == "depparse"
    luw_pos = sorted({word.pos for s in corpus for word in given(s)} - {""})
    relations = (
        sorted({name for s in corpus for name in labels_of(s).relations} - {""}) if parses else []
    )
    if not luw_pos:
        raise DataError("the training data has no LUW layer (LUWBILabel and LUWPOS)")
    if parses and not relations:
        raise DataError("the training data has no dependency layer (HEAD and DEPREL)")
    if init:
        old = Config(**init.manifest["config"])
        return old._replace(
            luw_pos=list(dict.fromkeys([*old.luw_pos, *luw_pos])),
            relations=list(dict.fromkeys([*old.relations, *relations])),
        )
    if settings.encoder and not settings.layers:
        return Config(
            luw_pos,
            relations,
            0,
            0,
            0,
            0,
            _PAPER_POS_SIZE,
            encoder=settings.encoder,
            pooling=settings.pooling,
            pos_input=settings.pos_input,
        )
    sizes = (48, 20, 40) if settings.task == "luw" else (64, 24, 48)
    return Config(
        luw_pos, relations, settings.layers, settings.hidden, *sizes, encoder=settings.encoder
    )


def copy_vectors(
    encoder: LstmEncoder | BunsetsuNetwork, tables: dict[str, list[str]], name: str
) -> None:
    """Each word starts as the mean of its subwords, reduced to our size by principal components."""
    from hjtools.nn.pretrained import Pretrained

    pretrained = Pretrained(name)
    subwords = pretrained.model.get_input_embeddings().weight.detach()
    for table, embedding in (("words", encoder.words), ("characters", encoder.characters)):
        vectors = normalize(
            torch.stack([subwords[pretrained.pieces(key)].mean(0) for key in tables[table]])
        )
        vectors -= vectors.mean(0)
        axes = torch.linalg.svd(vectors, full_matrices=False).Vh[: embedding.embedding_dim]
        reduced = vectors @ axes.T
        embedding.weight.data[:, : len(axes)] = 0.5 * reduced / reduced.std()


def copy_weights(
    network: torch.nn.Module, config: Config, trained: dict[str, torch.Tensor]
) -> None:
    weights = network.state_dict()
    label_counts = {"chunk": len(config.luw_pos), "relations": len(config.relations)}
    for name, old in trained.items():
        if count := label_counts.get(name.partition(".")[0]):
            # These heads have several blocks of rows, with a row in each for every label.
            blocks = torch.unflatten(old, 0, (-1, count))
            new = torch.unflatten(weights[name], 0, (len(blocks), -1))
            new[:, :count] = blocks
        else:
            weights[name][: len(old)] = old
            weights[name][len(old) :] = old[0]  # a new word starts as the unknown word


def new_network(corpus: Sequence[Sentence], settings: Settings, init: Checkpoint | None) -> Network:
    """A fresh network, or that of `init` with rows added for the words and labels that it lacks."""
    config = _config(corpus, settings, init)
    vocabulary = _vocabulary(
        corpus, settings.min_count, read_vocabulary(init).tables if init else {}
    )
    network = Network(config, vocabulary, settings.dropout, init.whole_folder() if init else None)
    if init:
        old = Config(**init.manifest["config"])
        copy_weights(network, old, read_weights(init))
        start_new_labels(network, old, corpus)
    elif settings.vectors and isinstance(network.encoder, LstmEncoder):
        copy_vectors(network.encoder, vocabulary.tables, settings.vectors)
    return network
