"""Find the video that a result was made from, and tell it from strangers of the same name."""

from collections import defaultdict
from functools import cached_property
from pathlib import Path

import numpy as np

from scenedet.errors import ScenedetError
from scenedet.features.extraction import shot_features
from scenedet.features.recording import Recording
from scenedet.features.video import Needs
from scenedet.media.decode.frame_index import frame_index
from scenedet.media.source import content_checksum
from scenedet.pipeline.folders import files_in
from scenedet.timeline import Segmentation

_LENGTH_SECONDS, _CUT_SECONDS = 0.5, 0.25
_LEAST_SHARED_CUTS = 0.6  # A heavy re-encoding loses some, and a stranger shares few by chance.


class VideoFolder:
    """A folder and those below it, listed once however many results look in it."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def named(self, name: str) -> list[Path]:
        return self._files.get(name, [])

    @cached_property
    def _files(self) -> dict[str, list[Path]]:
        files = defaultdict(list)
        for path in files_in(self.path):
            files[path.name].append(path)
        return files


def is_original(result: Segmentation, path: Path) -> bool:
    """By its content. Results that lack its checksum have only their length and rate to go by."""
    recording = Recording(path)
    if not result.made_by or recording.is_transcript:
        return True
    if result.video_checksum:
        return result.video_checksum == content_checksum(path)
    if not (result.frame_rate and recording.has_picture):
        return not (result.frame_rate or recording.has_picture)
    index = frame_index(path)
    is_as_long = abs(index.edge_seconds[-1] - result.duration) <= _LENGTH_SECONDS
    return is_as_long and abs(index.frame_rate / result.frame_rate - 1) < 0.01


def check_copy(result: Segmentation, recording: Recording) -> None:
    """A file that the user names may be a re-encoded copy: as long, and with the same cuts."""
    if not isinstance(recording.source, Path) or is_original(result, recording.source):
        return
    duration, cuts = _outline(recording)
    if abs(duration - result.duration) > _LENGTH_SECONDS:
        difference = f"it lasts {duration:.1f} s, not {result.duration:.1f} s"
    elif result.shots and recording.has_picture and _shared(result, cuts) < _LEAST_SHARED_CUTS:
        difference = "its cuts are elsewhere"
    else:
        return
    raise ScenedetError(f"{recording.label} is no copy of {result.source}: {difference}")


def _outline(recording: Recording) -> tuple[float, np.ndarray]:
    if not recording.has_picture:
        return recording.sound.seconds, np.zeros(0)
    shots = shot_features(recording, Needs())[0].shots
    return shots.duration, np.array([shot.start for shot in shots.shots[1:]])


def _shared(result: Segmentation, cuts: np.ndarray) -> float:
    own = np.array([shot.start for shot in result.shots[1:]])
    near = cuts.searchsorted(own - _CUT_SECONDS) < cuts.searchsorted(own + _CUT_SECONDS)
    total = len(own) + len(own if result.partial_shots else cuts)
    return 2 * near.sum() / total if total else 1.0
