"""Read the predictions of another system, which may give less than ours do."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np

from scenedet.errors import ScenedetError
from scenedet.formats import json_file
from scenedet.tasks import SCENES, SHOTS, TRAINABLE
from scenedet.timeline import Segmentation


def task_in(folder: Path) -> str | None:
    """The task of the first prediction, for a data set that serves any. Shots count as scenes."""
    for path in sorted(folder.rglob("*.json")):
        with suppress(ScenedetError):
            return TRAINABLE.get(json_file.read(path).task, SCENES).name
    return None


def read_prediction(path: Path, truth: Segmentation) -> Segmentation:
    """Shots that have only seconds are placed on the frames of the labels."""
    found = json_file.read(path)
    if found.task not in (truth.task, SHOTS.name):
        raise ScenedetError(f"{path} has {found.task}, and the data set has {truth.task}")
    for number, shot in enumerate(found.shots, 1):
        if shot.score is not None and not 0 <= shot.score <= 1:
            raise ScenedetError(f"{path}: shot {number} scores {shot.score}, not from 0 to 1")
    if truth.shots and found.shots and not any(shot.start_frame for shot in found.shots):
        known = np.array([(0, 0), *((shot.end, shot.end_frame) for shot in truth.shots)]).T
        spans = np.interp([(shot.start, shot.end) for shot in found.shots], *known).round()
        shots = (
            replace(shot, start_frame=int(first), end_frame=int(stop))
            for shot, (first, stop) in zip(found.shots, spans, strict=True)
        )
        found = replace(found, shots=tuple(shots))
    return found
