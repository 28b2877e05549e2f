"""From a video to its scenes."""

from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

from scenedet.errors import ScenedetError
from scenedet.features.backbone import Backbone
from scenedet.features.extraction import Extractor
from scenedet.features.picture.embedding import embedder
from scenedet.features.sound import levels as sound
from scenedet.features.sound.pauses import pauses
from scenedet.features.text.transcripts import find_words
from scenedet.features.video import Needs
from scenedet.files import PathLike
from scenedet.grouping.constrained import within_limits
from scenedet.grouping.limits import Limits
from scenedet.media.source import Source
from scenedet.media.video import Progress
from scenedet.models.base import Segmenter
from scenedet.models.store import kind_of, load_segmenter
from scenedet.pipeline.details import asked_words, described, words_if_readable
from scenedet.pipeline.detector import Detector, model_identity
from scenedet.timeline import Segmentation


class SceneDetector(Detector):
    """Splits videos into scenes.

    `model` is the shipped one, a folder that training wrote, or a model object. With `transcribe`,
    speech is recognised where a video has no subtitles. `backbone` replaces the network that
    describes the pictures, `backbone_weights` is a file to use in place of its download, and
    `device` (auto, cpu or cuda) is where it runs.
    """

    task = "scenes"

    def __init__(
        self,
        *,
        model: PathLike | Segmenter = "scenes",
        limits: Limits | None = None,
        transcribe: bool = False,
        backbone: Backbone | str | None = None,
        backbone_weights: PathLike | None = None,
        device: str = "auto",
    ) -> None:
        self._segmenter = load_segmenter(model, Segmenter)  # type: ignore[type-abstract]
        self._model = "scenes" if model == "scenes" else kind_of(self._segmenter)
        self._needs = _from_pixels(self._segmenter.needs, backbone, backbone_weights)
        self._limits, self._transcribe = limits or Limits(), transcribe
        self._extractor = Extractor(device)
        network = self._needs.network.network_key if self._needs.embedding else None
        self.settings = model_identity(model), self._limits, transcribe, self._needs, network

    def warm_up(self) -> None:
        if self._needs.embedding:
            embedder(self._needs.network, self._extractor.device)

    def _detect(
        self,
        source: Source,
        transcript: Path | None,
        workers: int | None,
        progress: Progress | None,
    ) -> Segmentation:
        extractor = replace(self._extractor, workers=workers, progress=progress)
        words = asked_words(source, transcript, self._transcribe)
        video, timing = extractor.features(source, replace(self._needs, words=False))
        if self._needs.words:
            video = replace(video, transcript=words or find_words(source))
        words = words or video.transcript or words_if_readable(source)
        result = self._segmenter.segment(video)
        if not self._limits.kept_by([scene.duration for scene in result.segments]):
            result = within_limits(
                result,
                self._limits,
                timing.edge_seconds,
                lambda: pauses(sound.band_levels(source), words),
                self._segmenter.scene_price,
            )
        made_by = {
            "model": self._model,
            "features": video.embedding_name,
            "settings": self._limits.given(),
        }
        rows = video.arrays.get("embedding")
        return described(
            replace(result, made_by=made_by),
            words,
            edge_seconds=timing.edge_seconds,
            embeddings=None if rows is None else (video.edge_seconds, rows),
        )


def detect_scenes(
    path: PathLike | BinaryIO,
    *,
    model: PathLike | Segmenter = "scenes",
    limits: Limits | None = None,
    transcript: PathLike | None = None,
    transcribe: bool = False,
    backbone: Backbone | str | None = None,
    backbone_weights: PathLike | None = None,
    device: str = "auto",
    workers: int | None = None,
    progress: Progress | None = None,
) -> Segmentation:
    """Split one video into scenes. The arguments are those of a `SceneDetector` and of its call."""
    detector = SceneDetector(
        model=model,
        limits=limits,
        transcribe=transcribe,
        backbone=backbone,
        backbone_weights=backbone_weights,
        device=device,
    )
    return detector(path, transcript=transcript, workers=workers, progress=progress)


def _from_pixels(needs: Needs, backbone: Backbone | str | None, weights: PathLike | None) -> Needs:
    """Refuse, before any decoding, a model whose features a video cannot give."""
    if needs.keyframes:
        if backbone or weights:
            raise ScenedetError("a fine-tuned model holds its own network, and takes no other")
        return needs
    if isinstance(backbone, str):
        backbone = replace(needs.network, name=backbone, weights=None)
    backbone = backbone or needs.network
    if weights:
        backbone = replace(backbone, weights=str(weights))
    needs.check_embedding(backbone.label, "a video")
    return replace(needs, backbone=backbone)
