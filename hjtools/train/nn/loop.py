"""The training loop, which every neural model shares."""

import math
import random
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Protocol

import torch
from torch import Tensor, nn
from torch.optim.swa_utils import AveragedModel

from hjtools.nn.precision import mixed_precision
from hjtools.train.nn.resume import Progress, Resumption
from hjtools.train.nn.settings import Settings

_AVERAGE_EVERY = 4  # steps
_WARM_UP = 0.06  # of a run with a pretrained encoder
_ENCODER_HEAD_RATE = 25  # new heads learn this much faster than a pretrained encoder


class Objective(Protocol):
    def batches(self, rng: random.Random) -> Sequence[Any]:
        """One epoch, in a random order."""
        ...

    def loss(self, network: nn.Module, batch: Any) -> Tensor: ...

    def correct(self, network: nn.Module, batch: Any) -> dict[str, Tensor]:
        """For each kind of decision, whether each one in the batch is right."""
        ...


@torch.no_grad()
def accuracies(network: nn.Module, dev: Objective) -> dict[str, float]:
    right: dict[str, list[bool]] = defaultdict(list)
    for batch in dev.batches(random.Random(0)):
        for name, marks in dev.correct(network, batch).items():
            right[name] += marks.tolist()
    return {name: round(sum(marks) / len(marks), 5) for name, marks in right.items() if marks}


def _optimiser(network: nn.Module, settings: Settings) -> torch.optim.Optimizer:
    groups = defaultdict(list)
    for name, weights in network.named_parameters():
        is_new = settings.encoder and "pretrained" not in name and not settings.decay_steps
        if weights.requires_grad:
            groups[_ENCODER_HEAD_RATE if is_new else 1].append(weights)
    return torch.optim.AdamW(
        [{"params": weights, "scale": scale} for scale, weights in groups.items()],
        betas=(0.9, 0.98),
        weight_decay=0.03,
        fused=True,
    )


def _rate(settings: Settings, step: int, done: float) -> float:
    if settings.decay_steps:
        return settings.learning_rate * math.pow(0.75, step / settings.decay_steps)
    if settings.encoder:
        return settings.learning_rate * min(0.02 + done / _WARM_UP, (1 - done) / (1 - _WARM_UP))
    warm_up = min(1.0, 0.1 + 50 * done)
    return settings.learning_rate * warm_up * (0.52 + 0.48 * math.cos(math.pi * done))


def _follow(means: Sequence[Tensor], weights: Sequence[Tensor], count: Tensor | int) -> None:
    """The average covers the last few hundred steps, or the last quarter of a short run."""
    share = max(0.01, 4 / (int(count) + 4))
    for mean, latest in zip(means, weights, strict=True):
        mean.lerp_(latest, share)


def train(
    network: nn.Module,
    data: Objective,
    dev: Objective,
    settings: Settings,
    resumption: Resumption,
    log: Callable[[str], None],
) -> Iterator[tuple[nn.Module, dict[str, float]]]:
    """Yield the averaged network and its dev scores whenever they are the best so far."""
    optimiser, average = (
        _optimiser(network, settings),
        AveragedModel(network, multi_avg_fn=_follow).eval(),
    )
    progress = resumption.load(network, average, optimiser)
    if progress.epoch:
        log(f"resuming after epoch {progress.epoch}")
    _, step, best = progress
    on_cuda = settings.device.startswith("cuda")
    scaler = torch.amp.GradScaler(enabled=on_cuda)
    network.train()
    for epoch in range(progress.epoch, settings.epochs):
        # Seeded by epoch, so that a resumed run is the run that it would have been.
        rng = random.Random(f"{settings.seed} {epoch}")
        torch.manual_seed(rng.getrandbits(32))
        batches = data.batches(rng)
        for count, batch in enumerate(batches):
            rate = _rate(settings, step, (epoch + count / len(batches)) / settings.epochs)
            for group in optimiser.param_groups:
                group["lr"] = rate * group["scale"]
            optimiser.zero_grad()
            with mixed_precision(settings.device):
                loss = data.loss(network, batch)
            torch.autograd.backward(scaler.scale(loss))
            scaler.unscale_(optimiser)
            nn.utils.clip_grad_norm_(network.parameters(), settings.clip)
            scaler.step(optimiser)
            scaler.update()
            step += 1
            if step % _AVERAGE_EVERY == 0 or count == len(batches) - 1:
                average.update_parameters(network)
        with mixed_precision(settings.device):
            scores = accuracies(average.module, dev)
        log(
            f"epoch {epoch + 1}: dev "
            + ", ".join(f"{name} {100 * s:.2f}" for name, s in scores.items())
        )
        if sum(scores.values()) >= best:
            best = sum(scores.values())
            yield average.module, scores
        if epoch + 1 < settings.epochs:
            resumption.save(network, average, optimiser, Progress(epoch + 1, step, best))
    resumption.clear()
