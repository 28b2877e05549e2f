"""The feature cache. An entry is whole or absent, and its key covers all that it depends on."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from numpy.typing import NDArray
from platformdirs import user_cache_path
from safetensors import SafetensorError
from safetensors.numpy import load_file, save

from scenedet import __version__
from scenedet.errors import ScenedetError
from scenedet.files import replacing
from scenedet.media.container import require_file

_PROBES, _PROBE_BYTES = 16, 1 << 14


def cache_folder() -> Path:
    return Path(os.environ.get("SCENEDET_CACHE") or user_cache_path("scenedet") / "features")


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:32]


def file_identity(path: Path) -> str:
    """Size, times of change and samples of the content: hashing hours of video is too slow."""
    require_file(path)
    try:
        status, samples = path.stat(), hashlib.sha256()
        with path.open("rb") as file:
            for probe in range(_PROBES):
                file.seek(status.st_size * probe // _PROBES)
                samples.update(file.read(_PROBE_BYTES))
    except OSError as error:
        raise ScenedetError(f"cannot read {path}: {error.strerror}") from error
    return digest(status.st_size, status.st_mtime_ns, status.st_ctime_ns, samples.hexdigest())


def entry(kind: str, *key: object, suffix: str = ".safetensors") -> Path:
    return cache_folder() / f"{kind}-{digest(__version__, *key)}{suffix}"


def load(path: Path) -> dict[str, NDArray] | None:
    try:
        return load_file(path)
    except (OSError, SafetensorError):
        return None


def store(path: Path, arrays: dict[str, NDArray]) -> None:
    """A cache that cannot be written costs time on the next run, and must not cost this result."""
    with suppress(ScenedetError), replacing(path) as scratch:
        scratch.write_bytes(save({name: array.copy("C") for name, array in arrays.items()}))
