"""From a video to its scenes."""

from dataclasses import replace
from typing import BinaryIO

from scenedet.errors import ScenedetError
from scenedet.features.backbone import SMALL, Backbone
from scenedet.features.excerpt import Time
from scenedet.features.picture.embedding import embedder
from scenedet.features.recording import Recording
from scenedet.features.video import Needs, VideoFeatures
from scenedet.files import PathLike
from scenedet.grouping.corrections import NO_CORRECTIONS, Corrections
from scenedet.grouping.limits import Limits
from scenedet.media.video import Progress
from scenedet.models.base import Segmenter
from scenedet.models.store import kind_of, load_segmenter
from scenedet.pipeline.corrections import (
    Corrected,
    corrections_in,
    on_own_clock,
    opened_corrections,
    with_titles_of,
)
from scenedet.pipeline.details import segmented_shots
from scenedet.pipeline.detector import Detector, model_identity
from scenedet.pipeline.titles import Titler, with_titles
from scenedet.tasks import SCENES
from scenedet.timeline import Segmentation
from scenedet.transcript import Transcript


class SceneDetector(Detector):
    """Splits videos into scenes.

    `model` is the shipped one, a folder that training wrote, or a model object. With `transcribe`,
    speech is recognised where a video has no subtitles. `titler` is a function of your own from a
    scene's text to its title. `backbone` replaces the network that describes the pictures,
    `backbone_weights` is a file to use in place of its download, and `device` (auto, cpu or cuda)
    is where it runs. `corrections` are fixed, and the other boundaries are placed around them:
    give a result that a person corrected, its JSON file, or `Corrections`. With `fast`, it decodes
    keyframes and the frames around each boundary alone, and lists only the shots that it saw.
    """

    task = SCENES

    def __init__(
        self,
        *,
        model: PathLike | Segmenter = "scenes",
        limits: Limits | None = None,
        corrections: Corrected | None = None,
        fast: bool = False,
        transcribe: bool = False,
        titler: Titler | None = None,
        backbone: Backbone | str | None = None,
        backbone_weights: PathLike | None = None,
        device: str = "auto",
    ) -> None:
        self._segmenter: Segmenter = load_segmenter(model, SCENES)
        self._model = SCENES.name if model == SCENES.name else kind_of(self._segmenter)
        self._needs = _from_pixels(self._segmenter.needs, backbone, backbone_weights)
        self._limits, self._transcribe = limits or Limits(), transcribe
        self._titler, self._device, self._fast = titler, device, fast
        network = self._needs.network.network_key if self._needs.embedding else None
        self.settings = model_identity(model), self._limits, transcribe, self._needs, network, fast
        self._corrected: Corrections | Segmentation = NO_CORRECTIONS
        if corrections:
            self._corrected = opened_corrections(corrections)
            self.settings += (self._corrected,)

    def warm_up(self) -> None:
        if self._needs.embedding:
            embedder(
                (self._needs.for_skimming if self._fast else self._needs).network, self._device
            )

    def _detect(self, recording: Recording) -> Segmentation:
        corrected = on_own_clock(self._corrected, recording.excerpt)
        offset = recording.excerpt.start if recording.excerpt else 0.0
        made_by: dict[str, object] = {
            "model": self._model,
            "features": None,
            "settings": self._limits.given(),
        }

        def segment(video: VideoFeatures) -> Segmentation:
            made_by["features"] = video.embedding_name
            if not self._corrected:
                return self._segmenter.segment(video, limits=self._limits)
            fixed = corrections_in(corrected, video, self._segmenter)
            made_by["corrections"] = fixed.later_by(offset).given()
            scenes = self._segmenter.segment(video, limits=self._limits, corrections=fixed)
            return replace(scenes, edited=True)

        result = segmented_shots(recording, self._needs, segment, self._fast)
        result = with_titles(result, self._titler)
        if isinstance(corrected, Segmentation):
            result = with_titles_of(corrected, result)
        return replace(result, made_by=made_by)


def detect_scenes(
    path: PathLike | BinaryIO,
    *,
    model: PathLike | Segmenter = "scenes",
    limits: Limits | None = None,
    corrections: Corrected | None = None,
    fast: bool = False,
    transcript: PathLike | Transcript | None = None,
    transcribe: bool = False,
    titler: Titler | None = None,
    backbone: Backbone | str | None = None,
    backbone_weights: PathLike | None = None,
    device: str = "auto",
    start: Time | None = None,
    end: Time | None = None,
    crop: str | None = None,
    workers: int | None = None,
    progress: Progress | None = None,
) -> Segmentation:
    """Split one video into scenes. The arguments are those of a `SceneDetector` and of its call."""
    detector = SceneDetector(
        model=model,
        limits=limits,
        corrections=corrections,
        fast=fast,
        transcribe=transcribe,
        titler=titler,
        backbone=backbone,
        backbone_weights=backbone_weights,
        device=device,
    )
    return detector(
        path,
        transcript=transcript,
        start=start,
        end=end,
        crop=crop,
        workers=workers,
        progress=progress,
    )


def _from_pixels(needs: Needs, backbone: Backbone | str | None, weights: PathLike | None) -> Needs:
    """Refuse, before any decoding, a model whose features a video cannot give."""
    if needs.keyframes:
        if backbone or weights:
            raise ScenedetError("a fine-tuned model holds its own network, and takes no other")
        return needs
    if isinstance(backbone, str):
        sized = Backbone() if needs.network == SMALL else needs.network  # SMALL suits one network.
        backbone = replace(sized, name=backbone, weights=None)
    backbone = backbone or needs.network
    if weights:
        backbone = replace(backbone, weights=str(weights))
    needs.check_embedding(backbone.label, "a video")
    return replace(needs, backbone=backbone)
