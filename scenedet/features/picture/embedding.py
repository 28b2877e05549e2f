"""Run a backbone on pictures.

On the CPU it runs in ONNX Runtime with 8-bit matrix products, from an export that is made once.
That is faster than torch, and spares every later run the seconds that importing torch takes.
"""

import ctypes
import logging
import sys
import warnings
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock
from typing import Any

from numpy.typing import NDArray
from platformdirs import user_cache_path

from scenedet.errors import ScenedetError
from scenedet.features import cache
from scenedet.features.backbone import Backbone
from scenedet.files import replacing
from scenedet.version import __version__

DEVICES = ("auto", "cpu", "cuda")
Embedder = Callable[[NDArray], NDArray]
_loading = Lock()
log = logging.getLogger(__name__)


def embedder(backbone: Backbone, device: str) -> Embedder:
    """A function from (n, height, width, 3) bytes to (n, size) floats, which threads may share."""
    with _loading:
        return _loaded(backbone, backbone.network_key, device)


@lru_cache(2)
def _loaded(backbone: Backbone, network_key: str, device: str) -> Embedder:
    if device != "cpu" and _has_cuda():
        return _on_cuda(backbone)
    if device == "cuda":
        raise ScenedetError("torch finds no CUDA device here")
    name = f"{network_key}-{__version__}.onnx"
    return _on_cpu(backbone, user_cache_path("scenedet") / "networks" / name)


def _has_cuda() -> bool:
    """Ask the driver first, so that machines without one never import torch."""
    try:
        driver = ctypes.CDLL("nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1")
    except OSError:
        return False
    if driver.cuInit(0):
        return False
    import torch

    return torch.cuda.is_available()


def _on_cuda(backbone: Backbone) -> Embedder:
    import torch

    from scenedet.features.picture.encoder import Encoder

    encoder, turn = Encoder(backbone).cuda(), Lock()

    def embed(pictures: NDArray) -> NDArray:
        with turn, torch.inference_mode():
            return encoder(torch.from_numpy(pictures).cuda()).cpu().numpy()

    return embed


def _on_cpu(backbone: Backbone, path: Path) -> Embedder:
    if (session := _stored_session(path)) is None:
        with cache.locked(path):
            if (session := _stored_session(path)) is None:
                session = _session(network := _exported(backbone))
                with suppress(ScenedetError), replacing(path) as scratch:  # as in `cache.store`
                    scratch.write_bytes(network)
    return lambda pictures: session.run(None, {"pictures": pictures})[0]


def _stored_session(path: Path) -> Any:
    """None if the export is missing or damaged."""
    with suppress(Exception):  # ONNX Runtime's errors share no base class.
        return _session(path)
    return None


def _session(network: Path | bytes) -> Any:
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # The caller runs one batch on each core.
    return onnxruntime.InferenceSession(network, options, ["CPUExecutionProvider"])


def _exported(backbone: Backbone) -> bytes:
    import torch
    from onnxruntime.quantization import quantize_dynamic

    from scenedet.features.picture.encoder import Encoder

    log.info("preparing %s for this machine, once", backbone.name)
    example = torch.zeros(2, backbone.height, backbone.width, 3, dtype=torch.uint8)
    logging.getLogger().addFilter(quiet := lambda record: "quantization" not in record.pathname)
    try:
        with TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
            exact, small = Path(folder) / "exact.onnx", Path(folder) / "small.onnx"
            torch.onnx.export(
                Encoder(backbone),
                (example,),
                exact,
                input_names=["pictures"],
                dynamic_axes={"pictures": {0: "batch"}},
                dynamo=False,  # the tracing exporter takes a fraction of the time
            )
            # With the reduced range, processors without VNNI cannot overflow.
            quantize_dynamic(exact, small, ["MatMul"], per_channel=True, reduce_range=True)
            return small.read_bytes()
    except OSError as error:
        raise ScenedetError(
            f"cannot prepare {backbone.name} in the temporary folder: {error.strerror}"
        ) from error
    finally:
        logging.getLogger().removeFilter(quiet)
