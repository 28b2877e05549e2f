"""The shots and scenes of real films, without their pictures."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from scenedet.errors import ScenedetError

Rhythm = list[NDArray]
"""For each scene of a film, the seconds of its shots."""


def read_rhythms(folder: Path) -> list[Rhythm]:
    """`shots/NAME.txt` and `scenes/NAME.txt` have a start and an end in seconds on each line."""
    rhythms = []
    for path in sorted(folder.glob("scenes/*.txt")):
        shots, scenes = _spans(folder / "shots" / path.name), _spans(path)
        owners = np.searchsorted(scenes[:, 1], shots.mean(1))
        rhythms.append(np.split(shots[:, 1] - shots[:, 0], np.flatnonzero(np.diff(owners)) + 1))
    if not rhythms:
        raise ScenedetError(f"{folder} has no scenes/NAME.txt to take the rhythm of films from")
    return rhythms


def _spans(path: Path) -> NDArray:
    try:
        spans = np.loadtxt(path, ndmin=2, usecols=(0, 1), encoding="utf-8-sig")
    except (OSError, ValueError) as error:
        raise ScenedetError(f"cannot read {path}: {error}") from error
    if not (len(spans) and (spans[:, 0] <= spans[:, 1]).all()):
        raise ScenedetError(f"{path} needs a start and a later end on each line")
    return spans
