"""A checkpoint's weights for torch, in a safetensors file."""

from pathlib import Path

import torch
from safetensors.torch import load_file, save

from hjtools.nn.checkpoint import Checkpoint
from hjtools.nn.config import WEIGHTS

_SCALE = ":scale"


def write_weights(network: torch.nn.Module, folder: Path, in_bytes: bool) -> None:
    """In half precision, or with `in_bytes` each matrix as int8 with a scale for each row."""
    tensors = {}
    for name, tensor in network.state_dict().items():
        tensor = tensor.cpu().contiguous()
        if in_bytes and tensor.dim() == 2:
            scale = (tensor.abs().amax(1, keepdim=True) / 127).half().clamp(min=1e-6)
            tensors[name + _SCALE] = scale
            tensors[name] = (tensor / scale).round().clamp(-127, 127).to(torch.int8)
        else:
            tensors[name] = tensor.half()
    (folder / WEIGHTS).write_bytes(save(tensors))


def read_weights(model: Checkpoint) -> dict[str, torch.Tensor]:
    tensors = {name: tensor.float() for name, tensor in load_file(model.file(WEIGHTS)).items()}
    return {
        name: tensor * tensors.get(name + _SCALE, 1)
        for name, tensor in tensors.items()
        if not name.endswith(_SCALE)
    }
