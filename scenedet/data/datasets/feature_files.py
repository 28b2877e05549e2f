"""Features that a data set brings along, as `features/NAME/VIDEO.npy` with a row a shot."""

from pathlib import Path
from tokenize import TokenError

import numpy as np
from numpy.typing import NDArray

from scenedet.data.datasets.tables import Spans, file_named
from scenedet.errors import ScenedetError

# Folders with these names hold what the name says. Any other holds an embedding.
COLOURS, SOUND = ("hue", "rgb"), ("audio",)


class FeatureFiles:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._first_read: dict[str, tuple[Path, int]] = {}

    def embeddings(self) -> list[str]:
        names = (path.name for path in self._folder.glob("[!.]*") if path.is_dir())
        return sorted(name for name in names if name.lower() not in COLOURS + SOUND)

    def has(self, kind: str, video: str) -> bool:
        return self._path(kind, video).exists()

    def read(self, kind: str, video: str, shots: Spans) -> NDArray:
        """Mapped from disk, so that a large data set needs little memory."""
        path = self._path(kind, video)
        try:
            rows = np.lib.format.open_memmap(path, "r")
        except (OSError, ValueError, TypeError, OverflowError, SyntaxError, TokenError) as error:
            reason = getattr(error, "strerror", None) or "it is not a whole NumPy array of numbers"
            raise ScenedetError(f"cannot read {path}: {reason}") from error
        if (
            rows.ndim != 2
            or len(rows) != len(shots)
            or not rows.size
            or rows.dtype.kind not in "fiu"
        ):
            raise ScenedetError(
                f"{path} holds {rows.dtype} of shape {rows.shape}, and should hold one row of "
                f"numbers for each of the {len(shots)} shots in {shots.path}"
            )
        first, width = self._first_read.setdefault(kind, (path, rows.shape[1]))
        if rows.shape[1] != width:
            raise ScenedetError(
                f"{path} has {rows.shape[1]} numbers a shot, but {first} has {width}"
            )
        with np.errstate(over="ignore"):  # Models compute in 32 bits.
            faults = {"NaN or infinity": ~np.isfinite(rows.astype(np.float32, copy=False))}
        if kind in COLOURS:
            faults["a negative number, which no histogram does"] = rows < 0
        for fault, is_bad in faults.items():
            if len(bad := np.flatnonzero(is_bad.any(1))):
                raise ScenedetError(f"{path}: row {bad[0]} holds {fault}")
        return rows

    def _path(self, kind: str, video: str) -> Path:
        return file_named(file_named(self._folder, kind), f"{video}.npy")
