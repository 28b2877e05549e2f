"""BERT as an 8-bit ONNX graph, in ONNX Runtime's own operators. `export` ships it without weights.

Its inputs are `input_ids` and `attention_mask`, padded on the right. Its outputs are the token
states after the last layer and after the middle one.
"""

import json
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from safetensors import safe_open

from scenedet.features.hub import WEIGHTS_FILE, model_folder
from scenedet.features.networks.graphs import FORMS

_OPSETS = {"": 17, "com.microsoft": 1}
_RUNTIME_OPERATORS = {"DynamicQuantizeMatMul", "Gelu", "MultiHeadAttention"}


def bert(model: str) -> bytes:
    folder = model_folder(model, "config.json", WEIGHTS_FILE)
    config = json.loads((folder / "config.json").read_bytes())
    with safe_open(folder / WEIGHTS_FILE, "numpy") as published:
        builder = _Builder(published.get_tensor, config)
        states = [builder.embedded("input_ids")]
        lengths = builder.lengths("attention_mask")
        for index in range(config["num_hidden_layers"]):
            states.append(builder.layer(states[-1], lengths, f"encoder.layer.{index}"))
    inputs = [
        helper.make_tensor_value_info(name, TensorProto.INT64, ["batch", "tokens"])
        for name in ("input_ids", "attention_mask")
    ]
    outputs = [
        helper.make_tensor_value_info(name, TensorProto.FLOAT, None)
        for name in (states[-1], states[len(states) // 2])
    ]
    graph = helper.make_graph(builder.nodes, "bert", inputs, outputs, builder.constants)
    opsets = [helper.make_opsetid(*each) for each in _OPSETS.items()]
    return helper.make_model(graph, opset_imports=opsets, ir_version=9).SerializeToString()


class _Builder:
    """Each method adds nodes, and returns the name of their result."""

    def __init__(self, read: Callable[[str], NDArray], config: dict[str, Any]) -> None:
        self._read, self._config = read, config
        self.nodes: list[Any] = []
        self.constants: list[TensorProto] = []

    def embedded(self, ids: str) -> str:
        words, places, kinds = (
            self._weights(f"embeddings.{name}_embeddings.weight", form)[0]
            for name, form in (("word", "half"), ("position", "float"), ("token_type", "float"))
        )
        tokens = self._node("Shape", ids, start=1)
        summed = self._node(
            "Sum",
            self._node("Cast", self._node("Gather", words, ids), to=TensorProto.FLOAT),
            self._node("Slice", places, self._constant(np.zeros(1, np.int64)), tokens),
            self._node("Gather", kinds, self._constant(np.zeros((), np.int64))),
        )
        return self._normalised(summed, "embeddings")

    def lengths(self, mask: str) -> str:
        counts = self._node("ReduceSum", mask, self._constant(np.ones(1, np.int64)), keepdims=0)
        return self._node("Cast", counts, to=TensorProto.INT32)

    def layer(self, states: str, lengths: str, name: str) -> str:
        parts = [
            self._dense(states, f"{name}.attention.self.{p}") for p in ("query", "key", "value")
        ]
        heads = self._config["num_attention_heads"]
        attended = self._node("MultiHeadAttention", *parts, "", lengths, num_heads=heads)
        states = self._residual(states, attended, f"{name}.attention.output")
        hidden = self._node("Gelu", self._dense(states, f"{name}.intermediate.dense"))
        return self._residual(states, hidden, f"{name}.output")

    def _residual(self, states: str, change: str, name: str) -> str:
        # ONNX Runtime would fuse an Add with the normalisation, into an operator that is slower.
        return self._normalised(
            self._node("Sum", self._dense(change, f"{name}.dense"), states), name
        )

    def _dense(self, values: str, name: str) -> str:
        matrix, bias = self._weights(f"{name}.weight", "matrix63"), self._weights(f"{name}.bias")
        return self._node("DynamicQuantizeMatMul", values, *matrix, "", *bias)

    def _normalised(self, values: str, name: str) -> str:
        gain, bias = (self._weights(f"{name}.LayerNorm.{part}")[0] for part in ("weight", "bias"))
        epsilon = self._config["layer_norm_eps"]
        return self._node("LayerNormalization", values, gain, bias, epsilon=epsilon)

    def _weights(self, name: str, form: str = "float") -> list[str]:
        return [self._constant(array) for array in FORMS[form](self._read(name))]

    def _constant(self, array: NDArray) -> str:
        self.constants.append(numpy_helper.from_array(array, name := f"c{len(self.constants)}"))
        return name

    def _node(self, operator: str, *inputs: str, **attributes: Any) -> str:
        domain, name = "com.microsoft" * (operator in _RUNTIME_OPERATORS), f"n{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, inputs, [name], domain=domain, **attributes))
        return name
