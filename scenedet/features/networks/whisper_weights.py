"""Write a Whisper checkpoint as an 8-bit CTranslate2 model, a tensor at a time.

CTranslate2's own converter needs torch and Transformers, and holds the whole model in memory. A
test compares the two files. CTranslate2 promises to read the models of its earlier releases.
"""

import json
import shutil
import struct
from collections.abc import Callable, Iterator
from itertools import product
from pathlib import Path
from typing import Any

import ml_dtypes  # noqa: F401  (with it, NumPy reads checkpoints in bfloat16)
import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open
from tokenizers import Tokenizer

from scenedet.features.hub import WEIGHTS_FILE

SOURCE_FILES = ("config.json", "generation_config.json", "tokenizer.json", WEIGHTS_FILE)
_FILE_VERSION, _LAYOUT, _LAYOUT_REVISION = 6, "WhisperSpec", 3
_TYPES = ("float32", "int8", "int16")
_GELU = 3
_Variables = Iterator[tuple[str, NDArray]]


def convert(source: Path, folder: Path) -> None:
    config, generation = (json.loads((source / name).read_bytes()) for name in SOURCE_FILES[:2])
    if config.get("model_type") != "whisper":
        raise ValueError(f"its model_type is {config.get('model_type')}")
    folder.mkdir(parents=True, exist_ok=True)
    with safe_open(source / WEIGHTS_FILE, "numpy") as file:
        tensors = _Checkpoint(lambda name: file.get_tensor(f"model.{name}"))
        _write_model(folder / "model.bin", tensors.variables(config))
    ids = Tokenizer.from_file(str(source / "tokenizer.json")).get_vocab()
    tokens = sorted(ids, key=ids.__getitem__)[: config["vocab_size"]]
    tokens += [f"<|{0.02 * step:.2f}|>" for step in range(config["vocab_size"] - len(tokens))]
    (folder / "vocabulary.json").write_text(json.dumps(tokens))
    (folder / "config.json").write_text(json.dumps(_decoding(config, generation, ids)))
    # Whisper's models hear alike, but for their number of bands.
    bands = {"feature_size": config["num_mel_bins"]}
    (folder / "preprocessor_config.json").write_text(json.dumps(bands))
    shutil.copyfile(source / "tokenizer.json", folder / "tokenizer.json")


def _decoding(config: dict[str, Any], generation: dict[str, Any], ids: dict[str, int]) -> object:
    layers, heads = config["decoder_layers"], config["decoder_attention_heads"]
    later_heads = list(product(range(layers // 2, layers), range(heads)))
    return {
        "suppress_ids": generation.get("suppress_tokens"),
        "suppress_ids_begin": generation.get("begin_suppress_tokens"),
        "lang_ids": list(range(ids["<|startoftranscript|>"] + 1, ids["<|translate|>"])),
        "alignment_heads": generation.get("alignment_heads") or later_heads,
    }


class _Checkpoint:
    """Gives the tensors that Transformers stored under the names that CTranslate2 expects."""

    def __init__(self, read: Callable[[str], NDArray]) -> None:
        self._read = lambda name: read(name).astype(np.float32, copy=False)

    def variables(self, config: dict[str, Any]) -> _Variables:
        yield "decoder/activation", np.array(_GELU, np.int8)
        yield "decoder/scale_embeddings", np.array(0, np.int8)
        yield from _quantised("decoder/embeddings", self._read("decoder.embed_tokens.weight"))
        for name in ("conv1", "conv2"):
            yield from self._linear(f"encoder/{name}", f"encoder.{name}")
        for side in ("encoder", "decoder"):
            yield f"{side}/num_heads", np.array(config[f"{side}_attention_heads"], np.int16)
            positions = self._read(f"{side}.embed_positions.weight")
            yield f"{side}/position_encodings/encodings", positions
            yield from self._norm(side, f"{side}.layer_norm")
            for index in range(config[f"{side}_layers"]):
                yield from self._layer(f"{side}/layer_{index}", f"{side}.layers.{index}")

    def _layer(self, new: str, old: str) -> _Variables:
        yield from self._attention(f"{new}/self_attention", f"{old}.self_attn", "q k v", "out")
        if new.startswith("decoder"):
            yield from self._attention(f"{new}/attention", f"{old}.encoder_attn", "q", "k v", "out")
        yield from self._norm(f"{new}/ffn", f"{old}.final_layer_norm")
        yield from self._linear(f"{new}/ffn/linear_0", f"{old}.fc1")
        yield from self._linear(f"{new}/ffn/linear_1", f"{old}.fc2")

    def _attention(self, new: str, old: str, *groups: str) -> _Variables:
        """The projections of a group become one matrix."""
        yield from self._norm(new, f"{old}_layer_norm")
        for index, group in enumerate(groups):
            parts = (f"{old}.{part}_proj" for part in group.split())
            yield from self._linear(f"{new}/linear_{index}", *parts)

    def _linear(self, new: str, *parts: str) -> _Variables:
        weights = [self._read(f"{part}.weight") for part in parts]
        yield from _quantised(new, np.concatenate(weights))
        no_bias = np.zeros(len(weights[0]), np.float32)
        biases = [no_bias if p.endswith("k_proj") else self._read(f"{p}.bias") for p in parts]
        yield f"{new}/bias", np.concatenate(biases)

    def _norm(self, new: str, old: str) -> _Variables:
        yield f"{new}/layer_norm/gamma", self._read(f"{old}.weight")
        yield f"{new}/layer_norm/beta", self._read(f"{old}.bias")


def _quantised(name: str, weights: NDArray) -> _Variables:
    """In -127 to 127, with a scale for each output. It overwrites `weights`."""
    rows = weights.reshape(len(weights), -1)
    largest = np.maximum(rows.max(1), -rows.min(1))
    scales = 127 / np.where(largest > 1e-30, largest, np.float32(127))
    rows *= scales[:, None]
    yield f"{name}/weight", np.rint(rows, out=rows).astype(np.int8).reshape(weights.shape)
    yield f"{name}/weight_scale", scales


def _write_model(path: Path, variables: _Variables) -> None:
    def text(name: str) -> bytes:
        return struct.pack("H", len(name) + 1) + name.encode() + b"\0"

    with path.open("wb") as file:
        file.write(struct.pack("I", _FILE_VERSION) + text(_LAYOUT))
        file.write(struct.pack("I", _LAYOUT_REVISION))
        count_offset, count = file.tell(), 0
        file.write(bytes(4))
        for name, array in variables:
            kind, size = _TYPES.index(array.dtype.name), array.nbytes
            file.write(text(name))
            file.write(struct.pack(f"=B{array.ndim}IBI", array.ndim, *array.shape, kind, size))
            file.write(array.data)
            count += 1
        # One name stands for another: the output layer shares the embeddings' weights.
        file.write(struct.pack("I", 1))
        file.write(text("decoder/projection/weight") + text("decoder/embeddings/weight"))
        file.seek(count_offset)
        file.write(struct.pack("I", count))
