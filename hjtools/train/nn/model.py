"""From corpora to a neural checkpoint."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, replace
from pathlib import Path

import torch

from hjtools.core.sentence import Sentence
from hjtools.io.formats import conllu
from hjtools.nn import checkpoint
from hjtools.nn.pair_classifier import PairClassifier
from hjtools.nn.pretrained import Pretrained
from hjtools.train.nn.examples import Examples
from hjtools.train.nn.export import export
from hjtools.train.nn.initial import new_network
from hjtools.train.nn.initial_reorder import new_bunsetsu_network
from hjtools.train.nn.loop import Objective, train
from hjtools.train.nn.pairs import ShuffledPairs
from hjtools.train.nn.resume import Resumption
from hjtools.train.nn.settings import Settings
from hjtools.train.nn.shuffles import Shuffles


def _fingerprint(sentences: Sequence[Sentence], *rest: object) -> str:
    digest = hashlib.sha256(repr(rest).encode())
    for text in conllu.write(sentences):
        digest.update(text.encode())
    return digest.hexdigest()


def _prepare(
    corpus: Sequence[Sentence],
    extra: Sequence[Sentence],
    dev: Sequence[Sentence],
    settings: Settings,
    init: checkpoint.Checkpoint | None,
) -> tuple[torch.nn.Module, Objective, Objective, dict[str, object]]:
    if settings.task == "reorder" and settings.encoder:
        return (
            PairClassifier(settings.encoder),
            ShuffledPairs(corpus, settings),
            ShuffledPairs(dev, settings),
            {},
        )
    if settings.task == "reorder":
        orderer = new_bunsetsu_network(corpus, settings, init)
        return (
            orderer,
            Shuffles(corpus, orderer.vocabulary, settings),
            Shuffles(dev, orderer.vocabulary, settings),
            {"config": orderer.config._asdict()},
        )
    network = new_network([*corpus, *extra], settings, init)
    return (
        network,
        Examples(corpus, network, settings, extra),
        Examples(dev, network, settings),
        {"config": network.config._asdict()},
    )


def train_model(
    corpus: Sequence[Sentence],
    dev: Sequence[Sentence],
    folder: Path,
    settings: Settings,
    *,
    extra: Sequence[Sentence] = (),
    init: checkpoint.Checkpoint | None = None,
    card: Mapping[str, object] | None = None,
    log: Callable[[str], None] = lambda message: None,
) -> None:
    """Train, and keep the best epoch so far in `folder`. `card` goes into the manifest."""
    torch.manual_seed(settings.seed)
    network, data, dev_data, details = _prepare(corpus, extra, dev, settings, init)
    for module in network.modules() if settings.freeze_embeddings else ():
        if isinstance(module, Pretrained):
            module.freeze(settings.frozen_depth)
    weights = sum(tensor.numel() for tensor in network.parameters() if tensor.requires_grad)
    log(f"{sum(len(s.tokens) for s in [*corpus, *extra]):,} words, {weights:,} weights to train")
    fingerprint = _fingerprint(
        [*corpus, *extra, *dev], replace(settings, device=""), init and init.manifest
    )
    run = train(
        network.to(settings.device), data, dev_data, settings, Resumption(folder, fingerprint), log
    )
    for best, scores in run:
        with checkpoint.staged(folder) as new:
            export(best, new)
            record = {
                **(card or {}),
                "settings": asdict(settings),
                "dev_accuracy": scores,
                **details,
            }
            checkpoint.write_manifest(new, settings.task, record)
