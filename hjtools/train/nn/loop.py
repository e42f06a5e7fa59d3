"""The training loop."""

import math
import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import torch
from safetensors.torch import load_file
from torch import Tensor
from torch.optim.swa_utils import AveragedModel

from hjtools.checkpoint import Checkpoint
from hjtools.chunk.labels import given
from hjtools.errors import DataError
from hjtools.nn.config import WEIGHTS, Config
from hjtools.nn.features import CFORM, CTYPE, FORM, LAST, LEMMA, TABLES, Vocabulary
from hjtools.nn.network import Network
from hjtools.nn.runtime import read_vocabulary
from hjtools.sentence import Sentence
from hjtools.train.nn.examples import Batch, Examples, count_vocabulary
from hjtools.train.nn.vectors import initialise_embeddings

_BATCH_WORDS = 700


@dataclass(frozen=True)
class Settings:
    task: str
    epochs: int
    layers: int
    hidden: int
    learning_rate: float = 3e-3
    dropout: float = 0.25
    min_count: int = 2
    seed: int = 0
    vectors: str | None = None
    device: str = "cpu"

    @property
    def parses(self) -> bool:
        return self.task != "luw"


def _new_config(train: Sequence[Sentence], settings: Settings) -> Config:
    words = {word for sentence in train for word in sentence.words}
    luw_pos = sorted({given(word).pos for word in words} - {""})
    relations = sorted({word.deprel for word in words} - {"_"}) if settings.parses else []
    if not luw_pos:
        raise DataError("the training data has no LUW layer (LUWBILabel and LUWPOS)")
    if settings.parses and not relations:
        raise DataError("the training data has no dependency layer (HEAD and DEPREL)")
    sizes = (64, 24, 48) if settings.parses else (48, 20, 40)
    return Config(luw_pos, relations, settings.layers, settings.hidden, *sizes)


def new_network(
    train: Sequence[Sentence], settings: Settings, init: Checkpoint | None
) -> tuple[Network, Vocabulary, Config]:
    """A fresh network, or that of `init` with rows added for the words that it lacks."""
    torch.manual_seed(settings.seed)
    config = Config(**init.manifest["config"]) if init else _new_config(train, settings)
    vocabulary = count_vocabulary(
        train, settings.min_count, read_vocabulary(init).tables if init else {}
    )
    network = Network(config, vocabulary.tables, settings.dropout)
    if init:
        weights = network.state_dict()
        for name, old in load_file(init.file(WEIGHTS)).items():
            weights[name][: len(old)] = old
            weights[name][len(old) :] = old[0]  # a new word starts as the unknown word
    elif settings.vectors:
        initialise_embeddings(network, vocabulary.tables, settings.vectors)
    return network.to(settings.device), vocabulary, config


def _hide_features(features: Tensor) -> Tensor:
    """Blank what users' input may lack: known words and spellings, lemmas, conjugation."""
    batch, length, _ = features.shape
    hidden = torch.zeros(batch, length, len(TABLES), dtype=torch.bool)
    word, sentence = torch.rand(batch, length, 1), torch.rand(batch, 1, 2)
    hidden[..., FORM : LEMMA + 1] |= word < 0.06
    hidden[..., FORM : LAST + 1] |= word > 0.94
    hidden[..., LEMMA : LEMMA + 1] &= word <= 0.94  # another spelling of a known lemma
    hidden[..., LEMMA] |= sentence[..., 0] < 0.08
    hidden[..., CFORM] |= sentence[..., 1] < 0.25
    hidden[..., CTYPE] |= sentence[..., 1] < 0.08
    return features.masked_fill(hidden.to(features.device), 0)


def _head_penalties(batch: Batch) -> Tensor:
    heads = torch.arange(batch.features.shape[1], device=batch.features.device)
    return -1e4 * ((heads < batch.first_head[..., None]) | (heads > batch.last_head[..., None]))


def _relation_scores(factors: Tensor, heads: Tensor) -> Tensor:
    """[batch, words, relations] for the arcs to `heads`, [batch, words]."""
    rows = torch.arange(len(heads), device=heads.device)[:, None]
    return (factors[:, :, 0] * factors[rows, heads, 1]).sum(2)


def _loss(outputs: Sequence[Tensor], batch: Batch) -> Tensor:
    """The negative log of the probability given to all that agrees with the annotation."""
    loss = -(outputs[0] + batch.penalties).logsumexp(-1).sum()
    if len(outputs) > 1:
        loss = loss - (outputs[1] + _head_penalties(batch)).logsumexp(-1).sum()
        known = batch.relation >= 0
        heads = (outputs[1].detach() + _head_penalties(batch)).argmax(-1)
        scores = _relation_scores(outputs[2], heads)[known]
        loss = loss + torch.nn.functional.cross_entropy(
            scores, batch.relation[known], reduction="sum"
        )
    return loss / _BATCH_WORDS


@torch.no_grad()
def _accuracies(network: Network, dev: Examples, device: str) -> dict[str, float]:
    """How often each word's best label, head and relation are right, among those annotated."""
    right: dict[str, list[Tensor]] = {"label": [], "head": [], "head and relation": []}
    for batch in dev.batches(4 * _BATCH_WORDS, random.Random(0), device):
        labels, *parse = network(batch.features)
        is_right = batch.penalties.gather(2, labels.argmax(-1, keepdim=True))[..., 0] == 0
        right["label"].append(is_right[batch.penalties.any(-1)])
        if parse:
            heads = parse[0].argmax(-1)
            attached = (batch.first_head <= heads) & (heads <= batch.last_head)
            labelled = attached & (_relation_scores(parse[1], heads).argmax(-1) == batch.relation)
            right["head"].append(attached[_head_penalties(batch).any(-1)])
            right["head and relation"].append(labelled[batch.relation >= 0])
    joined = {name: torch.cat(parts) for name, parts in right.items() if parts}
    return {
        name: round(float(all_.float().mean()), 5) for name, all_ in joined.items() if len(all_)
    }


def train(
    network: Network, data: Examples, dev: Examples, settings: Settings, log: Callable[[str], None]
) -> Iterator[tuple[Network, dict[str, float]]]:
    """Yield the averaged network and its dev scores whenever they are the best so far."""
    rng = random.Random(settings.seed)
    optimiser = torch.optim.AdamW(
        network.parameters(), betas=(0.9, 0.98), weight_decay=0.03, fused=True
    )
    # The average follows the last few hundred steps; at first, fewer.
    average = AveragedModel(
        network, avg_fn=lambda mean, new, n: mean.lerp(new, max(0.01, 4 / (int(n) + 4)))
    )
    averaged: Network = average.eval().module  # type: ignore[assignment]
    best, seen, steps = -1.0, 0, 0
    for epoch in range(1, settings.epochs + 1):
        for batch in data.batches(_BATCH_WORDS, rng, settings.device):
            progress = seen / (data.words * settings.epochs)
            rate = min(1.0, 0.1 + 50 * progress) * (0.52 + 0.48 * math.cos(math.pi * progress))
            optimiser.param_groups[0]["lr"] = settings.learning_rate * rate
            optimiser.zero_grad()
            _loss(network(_hide_features(batch.features)), batch).backward()  # type: ignore[no-untyped-call]
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimiser.step()
            seen += batch.relation.numel()
            if steps % 4 == 0 or data.words < 100 * _BATCH_WORDS:
                average.update_parameters(network)
            steps += 1
        scores = _accuracies(averaged, dev, settings.device)
        log(
            f"epoch {epoch}: dev "
            + ", ".join(f"{name} {100 * s:.2f}" for name, s in scores.items())
        )
        if sum(scores.values()) >= best:
            best = sum(scores.values())
            yield averaged, scores
