"""The network that training starts from."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import torch
from torch.nn.functional import normalize

from hjtools.analysers.chunk.labels import given
from hjtools.core.errors import DataError, UsageError
from hjtools.core.sentence import Sentence
from hjtools.nn.checkpoint import Checkpoint
from hjtools.nn.config import Config
from hjtools.nn.features import BUNSETSU_END, TABLES, Vocabulary, keys
from hjtools.nn.network import LstmEncoder, Network
from hjtools.nn.runtime import read_vocabulary
from hjtools.nn.weights import read_weights
from hjtools.train.nn.settings import Settings

_PAPER_POS_SIZE = 256


def _vocabulary(
    sentences: Sequence[Sentence], least: int, base: dict[str, list[str]]
) -> Vocabulary:
    """Keys that occur in `least` different sentences, after those of `base`."""
    found: dict[str, set[tuple[str, str]]] = defaultdict(set)
    keys_of = {word: keys(word) for word in {word for s in sentences for word in s.words}}
    for sentence in sentences:
        # By text, because a corpus may hold a sentence twice: as annotated, and as hj-suw cuts it.
        seen = found["".join(word.form for word in sentence.words)]
        seen.update(pair for w in sentence.words for pair in zip(TABLES, keys_of[w], strict=True))
        seen.add(("tags", sentence.comment("scheme")))
    counts = Counter(pair for seen in found.values() for pair in seen)
    tables = {name: ["", *base.get(name, ())] for name in TABLES}
    for name, key in [
        ("tags", BUNSETSU_END),
        *sorted(pair for pair, n in counts.items() if n >= least),
    ]:
        tables[name].append(key)
    return Vocabulary({name: list(dict.fromkeys(table)) for name, table in tables.items()})


def _config(corpus: Sequence[Sentence], settings: Settings, init: Checkpoint | None) -> Config:
    words = {word for sentence in corpus for word in sentence.words}
    orders, parses = settings.task == "reorder", settings.task == "depparse"
    luw_pos = [] if orders else sorted({given(word).pos for word in words} - {""})
    relations = sorted({word.deprel for word in words} - {"_"}) if parses else []
    if not luw_pos and not orders:
        raise DataError("the training data has no LUW layer (LUWBILabel and LUWPOS)")
    if parses and not relations:
        raise DataError("the training data has no dependency layer (HEAD and DEPREL)")
    if init:
        if "config" not in init.manifest:
            raise UsageError("--init cannot go on from a pair classifier")
        return Config(**init.manifest["config"])._replace(orders=orders)
    if settings.encoder:
        return Config(
            luw_pos,
            relations,
            0,
            0,
            0,
            0,
            _PAPER_POS_SIZE,
            orders,
            settings.encoder,
            settings.pooling,
            settings.pos_input,
        )
    sizes = (48, 20, 40) if settings.task == "luw" else (64, 24, 48)
    return Config(luw_pos, relations, settings.layers, settings.hidden, *sizes, orders)


def _copy_vectors(encoder: LstmEncoder, tables: dict[str, list[str]], name: str) -> None:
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


def new_network(corpus: Sequence[Sentence], settings: Settings, init: Checkpoint | None) -> Network:
    """A fresh network, or that of `init` with rows added for the words that it lacks."""
    config = _config(corpus, settings, init)
    vocabulary = _vocabulary(
        corpus, settings.min_count, read_vocabulary(init).tables if init else {}
    )
    network = Network(config, vocabulary, settings.dropout, init.whole_folder() if init else None)
    if init:
        weights = network.state_dict()
        for name, old in read_weights(init).items():
            if name in weights:  # a reordering network has no chunking head
                weights[name][: len(old)] = old
                weights[name][len(old) :] = old[0]  # a new word starts as the unknown word
    elif settings.vectors and isinstance(network.encoder, LstmEncoder):
        _copy_vectors(network.encoder, vocabulary.tables, settings.vectors)
    return network
