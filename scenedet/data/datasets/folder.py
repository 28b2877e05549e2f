"""A user's own videos, with labels beside them, for any task."""

import logging
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from scenedet.data.datasets.labelled_files import LabelledFile, labelled_files
from scenedet.data.datasets.spoken_folder import SpokenFolder
from scenedet.data.datasets.tables import Spans
from scenedet.data.scene_corpus import SceneCorpus
from scenedet.errors import ScenedetError
from scenedet.features.extraction import shot_features
from scenedet.features.recording import Recording
from scenedet.features.video import Needs
from scenedet.formats import json_file
from scenedet.formats.labels.beside import labels_beside
from scenedet.formats.labels.reading import read_labels
from scenedet.pipeline.folders import programmes_in, videos_in
from scenedet.tasks import SCENES, SHOTS, STORIES, TRAINABLE, Task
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
) -> SceneFolder | SpokenFolder:
    """Without a `task`, the labels tell it. As in detection, spoken tasks transcribe unasked."""
    root = Path(root).expanduser()
    if not root.is_dir():
        raise ScenedetError(f"{root} is no folder: set data.root to the folder of your videos")
    if task and task not in TRAINABLE:
        raise ScenedetError(f"data.task must be one of {', '.join(TRAINABLE)}, not {task}")
    if (record := TRAINABLE[task] if task else _labelled_task(root)).is_spoken:
        return SpokenFolder(
            root, validation_share, transcribe is not False, task=record, **settings
        )
    return SceneFolder(
        root, validation_videos=validation_videos, transcribe=bool(transcribe), **settings
    )


@dataclass
class SceneFolder(SceneCorpus):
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
        shots = replace(video.shots, task=self.task.name)
        labels = read_labels(path, shots, edge_seconds=timing.edge_seconds)
        if labels.task == SHOTS.name:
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
        return labelled_files(self.root, self.task, self.uncorrected)


def _labelled_task(root: Path) -> Task:
    """What the JSON files say. Where they are silent, videos have scenes and the rest stories."""
    videos = videos_in(root)
    labels = filter(None, map(labels_beside, videos or programmes_in(root)))
    said = {json_file.read(path).task for path in labels if path.suffix.lower() == ".json"}
    if len(names := sorted(said & TRAINABLE.keys())) > 1:
        raise ScenedetError(f"{root} has labels of {' and of '.join(names)}: choose with data.task")
    return TRAINABLE[names[0]] if names else SCENES if videos else STORIES
