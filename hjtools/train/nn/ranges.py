"""Making int8 results independent of the batch.

ONNX Runtime scales each activation tensor by its least and greatest value, so a sentence would be
rounded differently beside other sentences. We give every word two extra inputs at the limits of
the input range, and every LSTM layer two extra units whose gates are wide open. After t steps
those hold ±tanh(t), the most that any unit can. Among sentences of one length the scales are then
always the same. Nothing reads the extra values, so the network's function is unchanged.
"""

from copy import deepcopy

import torch
from torch import Tensor, nn
from torch.nn.functional import pad

from hjtools.nn.bunsetsu_network import BunsetsuNetwork
from hjtools.nn.lstm import LstmEncoder
from hjtools.nn.network import Network

_OPEN = 30.0  # a gate's input that saturates it
_INPUT_DEVIATIONS = 8  # of the word table; inputs beyond are clipped, and are very rare


class _PinnedInputs(nn.Module):
    def __init__(self, limit: float) -> None:
        super().__init__()
        self._limit = limit

    def forward(self, inputs: Tensor) -> Tensor:
        limit = torch.zeros_like(inputs[..., :1]) + self._limit
        return torch.cat([inputs.clamp(-self._limit, self._limit), limit, -limit], -1)


def _pad_parts(tensor: Tensor, parts: int) -> Tensor:
    """Two zeros after each of the equal parts of the last axis."""
    return pad(torch.unflatten(tensor, -1, (parts, -1)), (0, 2)).flatten(-2)


def _widened(lstm: nn.LSTM) -> nn.LSTM:
    wide = nn.LSTM(
        lstm.input_size + 2,
        lstm.hidden_size + 2,
        lstm.num_layers,
        batch_first=True,
        bidirectional=True,
    )
    for name, old in lstm.named_parameters():
        if name.startswith("weight"):
            directions = 2 if name.startswith("weight_ih") and "_l0" not in name else 1
            new = _pad_parts(_pad_parts(old, directions).T, 4).T
        else:
            new = _pad_parts(old, 4)
            # torch orders the gates: input, forget, cell, output.
            new.view(4, -1)[:, -2:] = _OPEN / 2 * torch.tensor([[1, 1], [1, 1], [1, -1], [1, 1]])
        getattr(wide, name).copy_(new)
    return wide


class _PinnedLstm(nn.Module):
    """An LSTM that adds the extra values for itself, and drops them from its output."""

    def __init__(self, lstm: nn.LSTM, limit: float) -> None:
        super().__init__()
        self.pin, self.lstm, self._size = _PinnedInputs(limit), _widened(lstm), lstm.hidden_size

    def forward(self, inputs: Tensor) -> tuple[Tensor]:
        states = self.lstm(self.pin(inputs))[0]
        return (torch.cat([states[..., : self._size], states[..., self._size + 2 : -2]], -1),)


def _pin_each_layer(network: BunsetsuNetwork) -> None:
    limit = _INPUT_DEVIATIONS * float(network.words.weight.std())
    network.set_submodule("lower", _PinnedLstm(network.lower, limit))
    network.set_submodule("upper", _PinnedLstm(network.upper, 1.0))
    for name, layer in list(network.named_modules()):
        if isinstance(layer, nn.Linear) and name.endswith(("messages", "roles")):
            layer.weight = nn.Parameter(_pad_parts(layer.weight, 1))
            network.set_submodule(name, nn.Sequential(_PinnedInputs(1.0), layer))


@torch.no_grad()
def with_fixed_ranges(network: Network | BunsetsuNetwork) -> Network | BunsetsuNetwork:
    network = deepcopy(network).cpu().eval()
    if isinstance(network, BunsetsuNetwork):
        _pin_each_layer(network)
        return network.eval()
    encoder = network.encoder
    assert isinstance(encoder, LstmEncoder)
    for name, layer in network.named_modules():
        if isinstance(layer, nn.Linear) and name.endswith(("chunk", "relations", "roles")):
            layer.weight = nn.Parameter(_pad_parts(layer.weight, 2))
    encoder.prepare = _PinnedInputs(_INPUT_DEVIATIONS * float(encoder.words.weight.std()))
    encoder.lstm = _widened(encoder.lstm)
    return network.eval()
