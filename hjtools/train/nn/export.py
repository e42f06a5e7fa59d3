"""A trained network to the files of a checkpoint."""

import json
import logging
import tempfile
import warnings
from copy import deepcopy
from pathlib import Path

import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from safetensors.torch import save

from hjtools.nn.config import GRAPH, VOCABULARY, WEIGHTS
from hjtools.nn.features import TABLES, Vocabulary
from hjtools.nn.network import Network


def export(network: Network, vocabulary: Vocabulary, folder: Path) -> None:
    network = deepcopy(network).cpu().eval()
    (folder / WEIGHTS).write_bytes(save({k: v.half() for k, v in network.state_dict().items()}))
    tables = json.dumps(vocabulary.tables, ensure_ascii=False, separators=(",", ":"))
    (folder / VOCABULARY).write_text(tables, encoding="utf-8")
    outputs = ["labels", "arcs", "factors"] if network.parser else ["labels"]
    with tempfile.TemporaryDirectory() as work, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        torch.onnx.export(
            network,
            (torch.zeros(1, 7, len(TABLES), dtype=torch.int32),),
            Path(work, "float.onnx"),
            input_names=["features"],
            output_names=outputs,
            dynamic_axes={"features": {1: "words"}},
            dynamo=False,  # the newer exporter unrolls the LSTM, which loses its int8 kernel
        )
        logging.getLogger().setLevel(logging.ERROR)
        # Seven-bit weights cannot overflow on CPUs without VNNI, so all CPUs compute the same.
        quantize_dynamic(
            Path(work, "float.onnx"),
            folder / GRAPH,
            weight_type=QuantType.QInt8,
            per_channel=True,
            reduce_range=True,
        )
