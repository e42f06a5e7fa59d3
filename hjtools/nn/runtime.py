"""The checkpoint loader: torch on CUDA when there is one, else int8 ONNX Runtime without torch."""

import ctypes
import json
import re
import sys
import warnings
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from importlib.util import find_spec
from typing import TYPE_CHECKING, TypeVar

import numpy as np
from numpy.typing import NDArray

from hjtools.core.errors import DataError, UsageError
from hjtools.core.layers import Span
from hjtools.core.token import Token
from hjtools.nn import checkpoint
from hjtools.nn.bunsetsu_features import BunsetsuVocabulary
from hjtools.nn.config import GRAPH, VOCABULARY, Config
from hjtools.nn.features import Features, Featuriser, Vocabulary

if TYPE_CHECKING:
    import torch

    from hjtools.nn.pair_classifier import PairClassifier

Scores = NDArray[np.float32]
Module = TypeVar("Module", bound="torch.nn.Module")


Runtime = Callable[[Features], list[Scores]]
"""The network's outputs for a batch of windows of one length."""

_BATCH_WORDS = {"cpu": 1024, "cuda": 65536}


class OnnxRuntime:
    def __init__(self, model: checkpoint.Checkpoint, threads: int) -> None:
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.log_severity_level = 3
        # The other filters of a pipe need the cores that idle threads would spin on.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        graph = model.file(GRAPH).read_bytes()
        self._session = onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])

    def __call__(self, batch: Features) -> list[Scores]:
        outputs: list[Scores] = self._session.run(None, {"features": batch})
        return outputs


def load_weights(
    network: Module, model: checkpoint.Checkpoint, device: str, threads: int
) -> Module:
    import torch

    from hjtools.nn.weights import read_weights

    torch.set_num_threads(threads)
    network.load_state_dict(read_weights(model))
    return network.to(device).eval()


class TorchRuntime:
    def __init__(self, model: checkpoint.Checkpoint, device: str, threads: int) -> None:
        from hjtools.nn.bunsetsu_network import BunsetsuNetwork
        from hjtools.nn.network import Network

        config, vocabulary = read_config(model), read_vocabulary(model)
        self.network: Network | BunsetsuNetwork = (
            BunsetsuNetwork(config, BunsetsuVocabulary(vocabulary.tables))
            if config.reads_bunsetsu
            else Network(config, vocabulary, trained=model.whole_folder())
        )
        self._device = device
        load_weights(self.network, model, device, threads)

    def __call__(self, batch: Features) -> list[Scores]:
        import torch

        with torch.inference_mode():
            outputs = self.network(torch.from_numpy(batch).to(self._device))
        return [output.cpu().numpy() for output in outputs]


def _cuda_devices() -> int:
    """Ask the driver first, because importing torch takes longer than most inputs do."""
    try:
        driver = ctypes.CDLL("nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1")
    except OSError:
        return 0
    if driver.cuInit(0) != 0 or not all(map(find_spec, ("torch", "safetensors"))):
        return 0
    try:
        import torch
    except (ImportError, OSError):  # its CUDA libraries are missing
        return 0
    with warnings.catch_warnings(action="ignore"):  # such as that the driver is too old
        return torch.cuda.device_count() if torch.cuda.is_available() else 0


def _cuda_computes() -> bool:
    """A GPU may be listed, and yet be full, held by another process or too old for this torch."""
    import torch

    try:
        with warnings.catch_warnings(action="ignore"):
            torch.ones(1, device="cuda").sum().item()
    except RuntimeError:
        return False
    return True


def choose_device(device: str) -> str:
    if device == "auto":
        return "cuda" if _cuda_devices() and _cuda_computes() else "cpu"
    if device == "cpu":
        return device
    if not (match := re.fullmatch(r"cuda(?::(\d+))?", str(device))):
        raise UsageError(f"no device {device!r}: name auto, cpu, cuda or cuda:N")
    if int(match[1] or 0) >= _cuda_devices():
        raise UsageError(f"{device} is not available: it needs a GPU, CUDA torch and safetensors")
    return device


def read_vocabulary(model: checkpoint.Checkpoint) -> Vocabulary:
    return Vocabulary(json.loads(model.file(VOCABULARY).read_bytes()))


def require_torch() -> None:
    if not all(map(find_spec, ("torch", "safetensors"))):
        raise UsageError("this needs torch: run `pip install '.[train]'` in the checkout")


def is_pair_classifier(found: checkpoint.Checkpoint) -> bool:
    """Whether it is the paper's model of order, a transformer with none of our networks' parts."""
    return found.manifest["task"] == "reorder" and VOCABULARY not in found.manifest["files"]


def load_pair_classifier(
    found: checkpoint.Checkpoint, device: str, threads: int
) -> "PairClassifier":
    require_torch()
    from hjtools.nn.pair_classifier import PairClassifier
    from hjtools.nn.pretrained import FOLDER

    network = PairClassifier(found.whole_folder() / FOLDER, is_trained=True)
    return load_weights(network, found, device, threads)


def read_config(found: checkpoint.Checkpoint) -> Config:
    try:
        return Config(**found.manifest["config"])
    except (KeyError, TypeError):
        path = found.folder / checkpoint.MANIFEST
        raise DataError(
            "this manifest is damaged: it does not describe a network", str(path)
        ) from None


class Model:
    """A loaded checkpoint."""

    def __init__(self, found: checkpoint.Checkpoint, device: str, threads: int) -> None:
        """`device` is a result of `choose_device`."""
        self.config = read_config(found)
        self.vocabulary = read_vocabulary(found)
        self.encode: Featuriser = self.vocabulary.encode
        self.runtime: Runtime
        if device == "cpu" and not self.config.encoder:
            self.runtime = OnnxRuntime(found, threads)
        else:
            require_torch()
            self.runtime = runtime = TorchRuntime(found, device, threads)
            self.encode = getattr(runtime.network, "featuriser", self.encode)
        # A transformer pads its subwords, which could change its rounding on a CPU.
        self.batch_words = (
            1 if device == "cpu" and self.config.encoder else _BATCH_WORDS[device.partition(":")[0]]
        )

    @cached_property
    def _bunsetsu_vocabulary(self) -> BunsetsuVocabulary:
        return BunsetsuVocabulary(self.vocabulary.tables)

    def encode_bunsetsu(self, words: Sequence[Token], bunsetsu: Sequence[Span]) -> Features:
        """The input of a reordering network, of either kind."""
        if self.config.reads_bunsetsu:
            return self._bunsetsu_vocabulary.encode(words, bunsetsu)
        return self.vocabulary.encode_bunsetsu(words, [span.end - 1 for span in bunsetsu])

    def run(self, windows: Sequence[Features]) -> Iterator[Sequence[Scores]]:
        """The outputs for each window, which do not depend on the other windows."""
        by_length = defaultdict(list)
        for i, window in enumerate(windows):
            by_length[len(window)].append(i)
        results: list[Sequence[Scores]] = [()] * len(windows)
        for length, group in by_length.items():
            size = max(1, self.batch_words // length)
            for batch in (group[at : at + size] for at in range(0, len(group), size)):
                outputs = self.runtime(np.array([windows[i] for i in batch]))
                for i, scores in zip(batch, zip(*outputs, strict=True), strict=True):
                    results[i] = scores
        return iter(results)
