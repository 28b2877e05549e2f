"""Write Flan-T5, with low-rank changes, as an 8-bit CTranslate2 model, without torch."""

import json
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import Activation, TransformerSpec
from numpy.typing import NDArray
from safetensors import safe_open
from tokenizers import Tokenizer

from scenedet.features.hub import WEIGHTS_FILE

_Read = Callable[[str], NDArray]


def convert(source: Path, changes: Mapping[str, NDArray], folder: Path) -> None:
    """The matrix `NAME.weight` gains the product of `NAME.up` and `NAME.down` in `changes`."""
    config = json.loads((source / "config.json").read_bytes())
    spec = TransformerSpec.from_config(
        (config["num_layers"], config["num_decoder_layers"]),
        config["num_heads"],
        activation=Activation.GELUTanh,
        ffn_glu=True,
        relative_attention_bias=True,
        rms_norm=True,
    )
    with safe_open(source / WEIGHTS_FILE, "numpy") as file:

        def read(name: str) -> NDArray:
            weights = file.get_tensor(f"{name}.weight")
            if f"{name}.up" in changes:
                weights += np.matmul(changes[f"{name}.up"], changes[f"{name}.down"], dtype="f4")
            return weights

        spec.encoder.embeddings[0].weight = spec.decoder.embeddings.weight = read("shared")
        spec.decoder.projection.weight = read("lm_head")
        for side in ("encoder", "decoder"):
            _fill(getattr(spec, side), side, read, config["relative_attention_max_distance"])
    tokenizer = Tokenizer.from_file(str(source / "tokenizer.json"))
    tokens = [tokenizer.id_to_token(at) or f"<{at}>" for at in range(config["vocab_size"])]
    spec.register_source_vocabulary(tokens)
    spec.register_target_vocabulary(tokens)
    spec.config.bos_token = spec.config.decoder_start_token = "<pad>"
    spec.validate()
    spec.optimize("int8")
    folder.mkdir(parents=True, exist_ok=True)
    spec.save(str(folder))
    tokenizer.save(str(folder / "tokenizer.json"))


def _fill(stack: Any, side: str, read: _Read, most_distance: int) -> None:
    stack.scale_embeddings, stack.layer_norm.gamma = False, read(f"{side}.final_layer_norm")
    places = read(f"{side}.block.0.layer.0.SelfAttention.relative_attention_bias")
    for index, layer in enumerate(stack.layer):
        name = f"{side}.block.{index}.layer"
        _attention(layer.self_attention, f"{name}.0", "SelfAttention", read, "qkv", "o")
        layer.self_attention.relative_attention_bias = places
        layer.self_attention.relative_attention_max_distance = np.int32(most_distance)
        if side == "decoder":
            _attention(layer.attention, f"{name}.1", "EncDecAttention", read, "q", "kv", "o")
        last = f"{name}.{1 + (side == 'decoder')}"
        layer.ffn.layer_norm.gamma = read(f"{last}.layer_norm")
        for new, old in (("linear_0", "wi_0"), ("linear_0_noact", "wi_1"), ("linear_1", "wo")):
            getattr(layer.ffn, new).weight = read(f"{last}.DenseReluDense.{old}")


def _attention(spec: Any, name: str, kind: str, read: _Read, *groups: str) -> None:
    """The projections of a group become one matrix."""
    spec.queries_scale, spec.layer_norm.gamma = 1.0, read(f"{name}.layer_norm")
    for linear, group in zip(spec.linear, groups, strict=True):
        linear.weight = np.concatenate([read(f"{name}.{kind}.{part}") for part in group])
