"""Run a backbone on pictures.

On the CPU it runs in ONNX Runtime with 8-bit matrix products, which is faster than torch. The
default network never needs torch. Any other needs it once, to be traced.
"""

import ctypes
import logging
import sys
from collections.abc import Callable
from functools import lru_cache, partial
from importlib.util import find_spec
from threading import Lock

from numpy.typing import NDArray

from scenedet.errors import ScenedetError, needing_packages
from scenedet.features.backbone import Backbone
from scenedet.features.networks.graphs import GRAPH_FILE, Files, Graph, checksum
from scenedet.features.networks.runtime import prepared_session, shipped_session

DEVICES = ("auto", "cpu", "cuda")
Embedder = Callable[[NDArray], NDArray]
_BY_FILE = "give its weights as a file with --backbone-weights"
_loading = Lock()
log = logging.getLogger(__name__)


def embedder(backbone: Backbone, device: str) -> Embedder:
    """A function from (n, height, width, 3) bytes to (n, size) floats, which threads may share."""
    with _loading:
        return _loaded(backbone, backbone.network_key, device)


@lru_cache(2)
def _loaded(backbone: Backbone, network_key: str, device: str) -> Embedder:
    if device == "cuda" or (device == "auto" and _has_cuda()):
        return _on_cuda(backbone)
    return _on_cpu(backbone)


def _has_cuda() -> bool:
    """Ask the driver first, so that machines without one never import torch."""
    try:
        driver = ctypes.CDLL("nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1")
    except OSError:
        return False
    if not find_spec("torch") or driver.cuInit(0):
        return False
    import torch

    return torch.cuda.is_available()


def _on_cuda(backbone: Backbone) -> Embedder:
    with needing_packages("the device cuda"):
        import torch

        from scenedet.features.picture.encoder import Encoder

    if not torch.cuda.is_available():
        raise ScenedetError("torch finds no CUDA device here")
    encoder, turn = Encoder(backbone).cuda(), Lock()

    def embed(pictures: NDArray) -> NDArray:
        with turn, torch.inference_mode():
            return encoder(torch.from_numpy(pictures).cuda()).cpu().numpy()

    return embed


def _on_cpu(backbone: Backbone) -> Embedder:
    if (graph := Graph.shipped(backbone.graph_name)) and backbone.weights is None:
        session = shipped_session(graph.name, otherwise=_BY_FILE)
    else:
        session = prepared_session(backbone.network_key, partial(_prepare, backbone, graph))
    return lambda pictures: session.run(None, {"pictures": pictures})[0]


def _prepare(backbone: Backbone, graph: Graph | None) -> Files:
    if graph and (file := backbone.weights_file) and checksum(file) == graph.sha256:
        return graph.filled(file)
    with needing_packages(f"the network {backbone.label}"):
        from scenedet.features.networks.tracing import traced

    log.info("preparing %s for this machine, once", backbone.name)
    return {GRAPH_FILE: traced(backbone)}
