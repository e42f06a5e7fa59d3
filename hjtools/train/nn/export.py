"""A trained network to the files of a checkpoint."""

import json
import logging
import tempfile
import warnings
from pathlib import Path

import torch
from onnxruntime.quantization import QuantType, quantize_dynamic

from hjtools.nn import bunsetsu_features, features
from hjtools.nn.bunsetsu_network import BunsetsuNetwork
from hjtools.nn.config import GRAPH, VOCABULARY
from hjtools.nn.network import Network
from hjtools.nn.pretrained import Pretrained
from hjtools.nn.weights import write_weights
from hjtools.train.nn.ranges import with_fixed_ranges


def export(network: torch.nn.Module, folder: Path) -> None:
    encoders = [module for module in network.modules() if isinstance(module, Pretrained)]
    write_weights(network, folder, in_bytes=not encoders)
    for encoder in encoders:
        encoder.save(folder)
    if isinstance(network, Network | BunsetsuNetwork):
        tables = json.dumps(network.vocabulary.tables, ensure_ascii=False, separators=(",", ":"))
        (folder / VOCABULARY).write_text(tables, encoding="utf-8")
        if not encoders:
            _export_graph(with_fixed_ranges(network), folder)


def _export_graph(network: Network | BunsetsuNetwork, folder: Path) -> None:
    columns = bunsetsu_features.TABLES if network.config.reads_bunsetsu else features.TABLES
    with tempfile.TemporaryDirectory() as work, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        torch.onnx.export(
            network,
            (torch.zeros(1, 7, len(columns), dtype=torch.int32),),
            Path(work, "float.onnx"),
            input_names=["features"],
            output_names=network.outputs,
            dynamic_axes={"features": {0: "sentences", 1: "words"}},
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
            # The inputs of these have no fixed range, and they are small.
            nodes_to_exclude=[
                f"/{scorer}/{layer}/MatMul"
                for scorer in ("draft", "arcs", "order")
                for layer in ("bilinear", "distance")
            ],
        )
