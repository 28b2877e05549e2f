"""From a video to its shots."""

from dataclasses import replace
from typing import BinaryIO

from scenedet.features.backbone import Backbone
from scenedet.features.picture.embedding import embedder
from scenedet.features.recording import Recording
from scenedet.features.video import ANY_EMBEDDING, Needs
from scenedet.files import PathLike
from scenedet.media.video import Progress
from scenedet.pipeline.details import segmented_shots
from scenedet.pipeline.detector import Detector
from scenedet.tasks import SHOTS
from scenedet.timeline import Segmentation
from scenedet.transcript import Transcript


class ShotDetector(Detector):
    """Splits videos at their cuts, dissolves, fades and wipes.

    That needs no network for pictures. With `embed`, one runs on `device` to give the embeddings.
    """

    task = SHOTS

    def __init__(self, *, embed: bool = False, device: str = "auto") -> None:
        self._needs, self._device = Needs(ANY_EMBEDDING if embed else None), device
        self.settings = (embed,)

    def warm_up(self) -> None:
        if self._needs.embedding:
            embedder(Backbone(), self._device)

    def _detect(self, recording: Recording) -> Segmentation:
        result = segmented_shots(recording, self._needs, lambda video: video.shots)
        return replace(result, made_by={"model": SHOTS.name})


def detect_shots(
    path: PathLike | BinaryIO,
    *,
    transcript: PathLike | Transcript | None = None,
    workers: int | None = None,
    progress: Progress | None = None,
) -> Segmentation:
    """Split one video into shots. The arguments are those of a call to a `ShotDetector`."""
    return ShotDetector()(path, transcript=transcript, workers=workers, progress=progress)
