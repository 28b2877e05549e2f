"""Features that a data set brings along, as `features/NAME/VIDEO.npy` with a row a shot."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from scenedet.errors import ScenedetError

# Folders with these names hold what the name says. Any other holds an embedding.
COLOURS, SOUND = ("hue", "rgb"), ("audio",)


def embedding_folders(root: Path) -> list[str]:
    folders = (path for path in (root / "features").glob("*") if path.is_dir())
    return sorted(f.name for f in folders if f.name not in COLOURS + SOUND and f.name[0] != ".")


def read_features(path: Path, shots: int) -> NDArray:
    """Mapped from disk, so that a large data set needs little memory."""
    try:
        rows = np.load(path, mmap_mode="r", allow_pickle=False)
    except (OSError, ValueError, EOFError) as error:
        reason = getattr(error, "strerror", None) or "it is not a NumPy array of numbers"
        raise ScenedetError(f"cannot read {path}: {reason}") from error
    if rows.ndim != 2 or len(rows) != shots or rows.dtype.kind not in "fiu":
        raise ScenedetError(
            f"{path} holds {rows.dtype} of shape {rows.shape}, "
            f"and should hold one row of numbers for each of {shots} shots"
        )
    if len(bad := np.flatnonzero(~np.isfinite(rows).all(1))):
        raise ScenedetError(f"{path}: row {bad[0]} holds NaN or infinity")
    return rows
