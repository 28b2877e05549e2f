"""From a video to its shots."""

from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

from scenedet.features.backbone import Backbone
from scenedet.features.extraction import Extractor
from scenedet.features.picture.embedding import embedder
from scenedet.features.video import ANY_EMBEDDING, Needs
from scenedet.files import PathLike
from scenedet.media.source import Source
from scenedet.media.video import Progress
from scenedet.pipeline.details import asked_words, described, words_if_readable
from scenedet.pipeline.detector import Detector
from scenedet.timeline import Segmentation


class ShotDetector(Detector):
    """Splits videos at their cuts, dissolves, fades and wipes.

    That needs no network for pictures. With `embed`, one runs on `device` to give the embeddings.
    """

    task = "shots"

    def __init__(self, *, embed: bool = False, device: str = "auto") -> None:
        self._needs, self._device = Needs(ANY_EMBEDDING if embed else None), device
        self.settings = (embed,)

    def warm_up(self) -> None:
        if self._needs.embedding:
            embedder(Backbone(), self._device)

    def _detect(
        self,
        source: Source,
        transcript: Path | None,
        workers: int | None,
        progress: Progress | None,
    ) -> Segmentation:
        words = asked_words(source, transcript)
        video, timing = Extractor(self._device, workers, progress).features(source, self._needs)
        rows = video.arrays.get("embedding")
        return described(
            replace(video.shots, made_by={"model": "shots"}),
            words or words_if_readable(source),
            edge_seconds=timing.edge_seconds,
            embeddings=None if rows is None else (video.edge_seconds, rows),
        )


def detect_shots(
    path: PathLike | BinaryIO,
    *,
    transcript: PathLike | None = None,
    workers: int | None = None,
    progress: Progress | None = None,
) -> Segmentation:
    """Split one video into shots. The arguments are those of a call to a `ShotDetector`."""
    return ShotDetector()(path, transcript=transcript, workers=workers, progress=progress)
