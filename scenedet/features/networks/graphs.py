"""Networks that ship as an ONNX graph without weights, and are filled from the publisher's file.

A graph expects its weights in a file beside it. Its recipe lists the published tensors in that
file's order, each with the form in which it is stored. `export` writes graphs and recipes.
"""

import hashlib
import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

from scenedet.features.hub import WEIGHTS_FILE, model_folder
from scenedet.weights import GRAPHS

GRAPH_FILE, FILLING_FILE = "network.onnx", "weights.bin"
_ALIGNMENT_BYTES = 64
Files = dict[str, bytes]  # a network, by the names of its files


def _matrix(weights: NDArray, most: int) -> tuple[NDArray, ...]:
    """A linear layer: transposed, in whole numbers up to `most`, and a scale for each output.

    With half of the range of 8 bits, processors without VNNI cannot overflow.
    """
    scales = np.abs(weights).max(1) / np.float32(most)
    scales[scales < np.finfo(np.float32).tiny] = 1
    return np.rint(weights / scales[:, None]).astype(np.int8).T, scales


FORMS: dict[str, Callable[[NDArray], tuple[NDArray, ...]]] = {
    "float": lambda tensor: (tensor,),
    "half": lambda tensor: (tensor.astype(np.float16),),
    "matrix63": partial(_matrix, most=63),
    "matrix64": partial(_matrix, most=64),  # to the bit, what ONNX Runtime's quantiser gives
}


@dataclass(frozen=True)
class Graph:
    """It fits only the file with this `sha256`, since it may hold small arrays derived from it."""

    name: str
    model: str
    sha256: str
    tensors: list[tuple[str, str]]

    @classmethod
    def shipped(cls, name: str) -> Self | None:
        recipe = GRAPHS / f"{name}.json"
        return cls(name, **json.loads(recipe.read_bytes())) if recipe.is_file() else None

    @property
    def path(self) -> Path:
        return GRAPHS / f"{self.name}.onnx"

    def published_weights(self, otherwise: str = "") -> Path:
        return model_folder(self.model, WEIGHTS_FILE, otherwise=otherwise) / WEIGHTS_FILE

    def filled(self, weights: Path) -> Files:
        """The whole network, from a file whose checksum is `sha256`."""
        filling = BytesIO()
        for offset, array in laid_out(weights, self.tensors):
            filling.seek(offset)
            filling.write(array.data)
        return {FILLING_FILE: filling.getvalue(), GRAPH_FILE: self.path.read_bytes()}


def laid_out(weights: Path, tensors: Iterable[tuple[str, str]]) -> Iterator[tuple[int, NDArray]]:
    """Each array of a filling, and its offset in bytes."""
    offset = 0
    with safe_open(weights, "numpy") as published:
        for name, form in tensors:
            for array in FORMS[form](published.get_tensor(name)):
                yield offset, np.ascontiguousarray(array)
                offset += array.nbytes + -array.nbytes % _ALIGNMENT_BYTES


def checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
