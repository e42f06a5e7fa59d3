"""The state of a run after its last whole epoch, kept beside the checkpoint until the run ends."""

import json
from pathlib import Path
from typing import NamedTuple

import torch
from safetensors import safe_open
from safetensors.torch import load_file, save_file
from torch import nn


class Progress(NamedTuple):
    epoch: int = 0
    step: int = 0
    best: float = -1.0


class Resumption:
    def __init__(self, checkpoint: Path, fingerprint: str) -> None:
        """Only a run with the same `fingerprint`, of its data and settings, is taken up again."""
        self._checkpoint = checkpoint.resolve()
        self._path = self._checkpoint.with_name(self._checkpoint.name + ".resume")
        self._fingerprint = fingerprint

    def save(
        self,
        network: nn.Module,
        average: nn.Module,
        optimiser: torch.optim.Optimizer,
        progress: Progress,
    ) -> None:
        parts = {
            "network": network.state_dict(),
            "average": average.state_dict(),
            **optimiser.state_dict()["state"],
        }
        tensors = {
            f"{part}/{name}": tensor.clone()
            for part, state in parts.items()
            for name, tensor in state.items()
        }
        partial = self._path.with_suffix(".partial")
        save_file(
            tensors, partial, {"fingerprint": self._fingerprint, "progress": json.dumps(progress)}
        )
        partial.replace(self._path)

    def load(
        self, network: nn.Module, average: nn.Module, optimiser: torch.optim.Optimizer
    ) -> Progress:
        if not (self._path.is_file() and self._checkpoint.is_dir()):
            return Progress()
        with safe_open(self._path, "pt") as file:
            metadata = file.metadata()
        if metadata["fingerprint"] != self._fingerprint:
            return Progress()
        parts: dict[str, dict[str, torch.Tensor]] = {}
        for key, tensor in load_file(self._path).items():
            part, _, name = key.partition("/")
            parts.setdefault(part, {})[name] = tensor
        network.load_state_dict(parts.pop("network"))
        average.load_state_dict(parts.pop("average"))
        optimiser.load_state_dict(
            {**optimiser.state_dict(), "state": {int(i): state for i, state in parts.items()}}
        )
        return Progress(*json.loads(metadata["progress"]))

    def clear(self) -> None:
        self._path.unlink(missing_ok=True)
