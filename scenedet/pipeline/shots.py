"""From a video to its shots."""

from dataclasses import replace
from typing import BinaryIO

from scenedet.features.backbone import SMALL
from scenedet.features.excerpt import Time
from scenedet.features.extraction import frame_tones
from scenedet.features.picture.embedding import embedder
from scenedet.features.recording import Recording
from scenedet.features.video import ANY_EMBEDDING, Needs
from scenedet.files import PathLike
from scenedet.media.video import Progress
from scenedet.pipeline.details import segmented_shots
from scenedet.pipeline.detector import Detector
from scenedet.shots.clean import Selection
from scenedet.tasks import SHOTS
from scenedet.timeline import Segmentation
from scenedet.transcript import Transcript


class ShotDetector(Detector):
    """Splits videos at their cuts, dissolves, fades and wipes.

    That needs no network for pictures. With `embed`, one runs on `device` to give the embeddings.
    A `selection` makes clean clips of them.
    """

    task = SHOTS

    def __init__(
        self, *, selection: Selection | None = None, embed: bool = False, device: str = "auto"
    ) -> None:
        self._needs, self._device = Needs(ANY_EMBEDDING, SMALL) if embed else Needs(), device
        self._selection = selection or Selection()
        self.settings = self._needs, self._selection

    def warm_up(self) -> None:
        if self._needs.embedding:
            embedder(SMALL, self._device)

    def _detect(self, recording: Recording) -> Segmentation:
        selection = self._selection
        tones = frame_tones(recording) if selection.clean else None
        result = segmented_shots(
            recording, self._needs, lambda video: selection.of(video.shots, video.frames, tones)
        )
        return replace(result, made_by={"model": SHOTS.name, "settings": selection.given()})


def detect_shots(
    path: PathLike | BinaryIO,
    *,
    selection: Selection | None = None,
    transcript: PathLike | Transcript | None = None,
    start: Time | None = None,
    end: Time | None = None,
    crop: str | None = None,
    workers: int | None = None,
    progress: Progress | None = None,
) -> Segmentation:
    """Split one video into shots. The arguments are those of a `ShotDetector` and of its call."""
    return ShotDetector(selection=selection)(
        path,
        transcript=transcript,
        start=start,
        end=end,
        crop=crop,
        workers=workers,
        progress=progress,
    )
