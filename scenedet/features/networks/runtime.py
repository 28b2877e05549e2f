"""Prepare each network once, in the user's cache folder, and load it into ONNX Runtime."""

import logging
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from platformdirs import user_cache_path

from scenedet.errors import ScenedetError
from scenedet.features import cache
from scenedet.features.networks.graphs import GRAPH_FILE, Files, Graph, checksum
from scenedet.files import holding, replacing
from scenedet.version import __version__

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

log = logging.getLogger(__name__)


def networks_folder() -> Path:
    return user_cache_path("scenedet") / "networks"


def session(path: Path, threads: int = 1) -> InferenceSession:
    """Threads may share it. One thread suits callers that run a batch on each core."""
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.log_severity_level = 4  # It would print what it raises.
    return onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])


def shipped_session(name: str, threads: int = 1, otherwise: str = "") -> InferenceSession:
    """The graph of that name with its published weights. `otherwise` is as in `model_folder`."""
    graph = Graph.shipped(name)
    assert graph, f"no graph is named {name}"

    def filled() -> Files:
        weights = graph.published_weights(otherwise)
        if checksum(weights) != graph.sha256:
            raise ScenedetError(f"{weights.resolve()} is damaged: delete it, to download it again")
        return graph.filled(weights)

    return prepared_session(cache.digest(graph.sha256, checksum(graph.path)), filled, threads)


def prepared_session(key: str, prepare: Callable[[], Files], threads: int = 1) -> InferenceSession:
    """`prepare` is called only if the network that is stored for `key` is missing or damaged."""
    folder = networks_folder() / f"{key}-{__version__}"
    if stored := _stored_session(folder, threads):
        return stored
    with cache.locked(folder):
        if stored := _stored_session(folder, threads):
            return stored
        files = prepare()
        with suppress(ScenedetError):
            return session(_written(files, folder), threads)
    # A cache that cannot be written costs time on each run, and must not cost the result.
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        return session(_written(files, Path(scratch)), threads)


def converted(
    name: str, what: str, source: Callable[[], Path], convert: Callable[[Path, Path], None]
) -> Path:
    """The stored folder `name`. If it is missing, `convert` fills it from the folder `source()`."""
    if not (folder := networks_folder() / name).is_dir():
        published = source()
        try:
            with holding(folder.with_suffix(".lock")):
                if not folder.is_dir():
                    log.info("preparing %s for this machine, once", what)
                    # The next try overwrites what a killed one left.
                    convert(published, scratch := folder.with_suffix(".partial"))
                    scratch.rename(folder)
        except Exception as error:  # Safetensors, Tokenizers and the disk share no error class.
            reason = str(error).strip().partition("\n")[0][:150]
            raise ScenedetError(f"cannot prepare {what}: {reason}") from error
    return folder


def _written(files: Files, folder: Path) -> Path:
    for name, content in files.items():
        with replacing(folder / name) as scratch:
            scratch.write_bytes(content)
    return folder / GRAPH_FILE


def _stored_session(folder: Path, threads: int) -> InferenceSession | None:
    with suppress(Exception):  # ONNX Runtime's errors share no base class.
        return session(folder / GRAPH_FILE, threads)
    return None
