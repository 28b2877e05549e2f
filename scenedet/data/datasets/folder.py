"""A user's own videos, with labels beside them, for either task."""

import logging
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from scenedet.data.corpus import Corpus
from scenedet.data.datasets.labelled_files import LabelledFile, labelled_files
from scenedet.data.datasets.story_folder import StoryFolder
from scenedet.data.datasets.tables import Spans
from scenedet.errors import ScenedetError
from scenedet.features.extraction import shot_features
from scenedet.features.recording import Recording
from scenedet.features.video import Needs
from scenedet.formats import json_file
from scenedet.formats.labels.beside import labels_beside
from scenedet.formats.labels.reading import read_labels
from scenedet.pipeline.folders import videos_in
from scenedet.transcript import Transcript

log = logging.getLogger(__name__)
_SUSPECT_SHOTS, _SUSPECT_SHARE = 8, 0.9


def for_task(
    root: Path,
    task: str | None = None,
    *,
    transcribe: bool | None = None,
    validation_videos: int = 1,
    validation_share: float = 0.25,
    **settings: Any,
) -> "SceneFolder | StoryFolder":
    """Without a `task`, the labels tell it. As in detection, only stories transcribe unasked."""
    root = Path(root).expanduser()
    if not root.is_dir():
        raise ScenedetError(f"{root} is no folder: set data.root to the folder of your videos")
    task = task or _labelled_task(root)
    if task == "stories":
        return StoryFolder(root, validation_share, transcribe=transcribe is not False, **settings)
    if task != "scenes":
        raise ScenedetError(f"data.task must be scenes or stories, not {task}")
    return SceneFolder(
        root, validation_videos=validation_videos, transcribe=bool(transcribe), **settings
    )


@dataclass
class SceneFolder(Corpus):
    """The shots are detected, so a labelled boundary may lie inside one."""

    features: str = "pixels"
    shots: str = "detected"
    transcribe: bool = False
    uncorrected: bool = False

    name = "folder"
    labelled_in_shots = False
    how_to_get = "Put film.json, film.csv or film.chapters.txt beside film.mp4."
    manual = "docs/own-data.md"

    def __post_init__(self) -> None:
        super().__post_init__()
        # Corrected videos are dear, and of a few none can be spared.
        self.validation_videos = min(self.validation_videos, len(self.names) // 5)

    def find_names(self) -> list[str]:
        return list(self._files)

    def shot_spans(self, name: str) -> None:
        return None

    def scene_ends(self, name: str, spans: Spans | None, frames: int) -> list[list[int]]:
        source, path = self._files[name]
        assert path
        video, timing = shot_features(Recording(source), Needs())
        shots = replace(video.shots, task="scenes")
        labels = read_labels(path, shots, edge_seconds=timing.edge_seconds)
        if labels.task == "shots":
            raise ScenedetError(f"{path} holds shots, not scenes: start from `scenedet scenes`")
        ends = [segment.end_frame or 0 for segment in labels.segments]
        if len(video) >= _SUSPECT_SHOTS and _SUSPECT_SHARE * len(video) <= len(ends):
            log.warning("%s makes nearly every shot a scene: is it a list of shots?", path)
        return [ends]

    def video(self, name: str) -> Path:
        return self._files[name].source

    def words(self, name: str) -> Transcript | None:
        return Recording(self.video(name), transcribe=self.transcribe).words

    @cached_property
    def _files(self) -> dict[str, LabelledFile]:
        return labelled_files(self.root, "scenes", uncorrected=self.uncorrected)


def _labelled_task(root: Path) -> str:
    videos = videos_in(root)
    labels = filter(None, map(labels_beside, videos))
    tasks = {json_file.read(path).task for path in labels if path.suffix.lower() == ".json"}
    if {"scenes", "stories"} <= tasks:
        raise ScenedetError(f"{root} has labels of scenes and of stories: choose with data.task")
    return "stories" if "stories" in tasks or not videos else "scenes"
