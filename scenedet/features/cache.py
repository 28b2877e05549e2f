"""The feature cache. An entry is whole or absent, and its key covers all that it depends on."""

import hashlib
import io
import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.numpy import load_file, save

from scenedet.errors import ScenedetError
from scenedet.features.cache_space import cache_folder as cache_folder
from scenedet.features.cache_space import cap_bytes as cap_bytes
from scenedet.features.cache_space import clear as clear
from scenedet.features.cache_space import note_stored as note_stored
from scenedet.features.cache_space import note_used as note_used
from scenedet.features.cache_space import size_bytes as size_bytes
from scenedet.files import holding, replacing
from scenedet.media.source import Source, content_checksum, open_bytes
from scenedet.version import __version__

_LAYOUT = 8  # raised when the same version would store something else
_READ_BYTES = 1 << 20


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:32]


def file_identity(source: Source) -> str:
    """The times of change, and a checksum of samples of the content.

    A file object that is no file on disk has no times of change, so all of it is hashed.
    """
    with open_bytes(source) as file:
        raw = getattr(file if isinstance(source, Path) else source, "raw", source)
        if isinstance(raw, io.FileIO):
            status = os.fstat(raw.fileno())
            return digest(status.st_mtime_ns, status.st_ctime_ns, content_checksum(source))
        content = hashlib.sha256()
        while piece := file.read(_READ_BYTES):
            content.update(piece)
    return digest(content.hexdigest())


def entry(kind: str, *key: object, suffix: str = ".safetensors") -> Path:
    return cache_folder() / f"{kind}-{digest(__version__, _LAYOUT, *key)}{suffix}"


def load(path: Path) -> dict[str, NDArray] | None:
    try:
        arrays = load_file(path)
    except OSError, SafetensorError:
        return None
    note_used(path)
    return arrays


def store(path: Path, arrays: dict[str, NDArray]) -> None:
    """A cache that cannot be written costs time on the next run, and must not cost this result."""
    with suppress(ScenedetError), replacing(path) as scratch:
        contiguous = {name: np.asarray(array, order="C") for name, array in arrays.items()}
        scratch.write_bytes(save(contiguous))
    note_stored(path)


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Load, compute and store an entry in this block, and other processes will wait and load it."""
    with ExitStack() as stack:
        with suppress(OSError):  # In a cache that cannot be written, each works for itself.
            stack.enter_context(holding(path.with_name(f".{path.name}.lock")))
        yield


def cached(path: Path, compute: Callable[[], dict[str, NDArray]]) -> dict[str, NDArray]:
    """The entry, which is computed once however many processes ask for it."""
    if (arrays := load(path)) is None:
        with locked(path):
            if (arrays := load(path)) is None:
                store(path, arrays := compute())
    return arrays
