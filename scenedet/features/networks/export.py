"""Write the shipped graphs again: `python -m scenedet.features.networks.export [NAME]...`

Each starts as the whole network, from its one definition. An array leaves it only if a form of a
published tensor equals it to the bit, so a filled graph is that network again.
"""

import hashlib
import json
import sys
from collections.abc import Callable
from functools import partial

import onnx
from numpy.typing import NDArray
from safetensors import safe_open

from scenedet.features.backbone import SMALL, Backbone
from scenedet.features.hub import WEIGHTS_FILE, model_folder
from scenedet.features.networks.bert import bert
from scenedet.features.networks.graphs import FILLING_FILE, FORMS, checksum, laid_out
from scenedet.features.networks.tracing import traced
from scenedet.weights import GRAPHS

_MOST_GRAPH_BYTES = 1_000_000
_BACKBONES = [Backbone(), SMALL]
_TEXT_ENCODERS = ["sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"]
NETWORKS: dict[str, tuple[str, Callable[[], bytes]]] = {
    **{each.graph_name: (each.name, partial(traced, each)) for each in _BACKBONES},
    **{m.partition("/")[2]: (m, partial(bert, m)) for m in _TEXT_ENCODERS},
}


def write_graph(name: str) -> None:
    model, defined = NETWORKS[name]
    weights = model_folder(model, WEIGHTS_FILE) / WEIGHTS_FILE
    network = onnx.load_from_string(defined())
    held = {_content(onnx.numpy_helper.to_array(each)): each for each in network.graph.initializer}
    tensors = []
    with safe_open(weights, "numpy") as published:
        for key in sorted(published.keys()):
            tensor = published.get_tensor(key)
            forms = FORMS if tensor.ndim == 2 and tensor.dtype.kind == "f" else ["float"]
            tensors += [(key, form) for form in forms if _content(FORMS[form](tensor)[0]) in held]
    for offset, array in laid_out(weights, tensors):
        if emptied := held.pop(_content(array), None):
            emptied.raw_data = b""
            onnx.external_data_helper.set_external_data(emptied, FILLING_FILE, offset, array.nbytes)
            for field in ("raw_data", "float_data", "int32_data"):
                emptied.ClearField(field)
    for node in network.graph.node:
        node.ClearField("doc_string")  # the paths of the machine that traced it
    if network.ByteSize() > _MOST_GRAPH_BYTES:
        largest = max(network.graph.initializer, key=lambda each: each.ByteSize())
        raise SystemExit(f"{name} still holds weights: no published tensor gives {largest.name}")
    (GRAPHS / f"{name}.onnx").write_bytes(network.SerializeToString())
    recipe = {"model": model, "sha256": checksum(weights), "tensors": tensors}
    (GRAPHS / f"{name}.json").write_text(json.dumps(recipe).replace("], [", "],\n[") + "\n")


def _content(array: NDArray) -> tuple[object, ...]:
    return array.dtype, array.shape, hashlib.sha256(array.tobytes()).digest()


if __name__ == "__main__":
    for chosen in sys.argv[1:] or NETWORKS:
        write_graph(chosen)
