"""From a video to its scenes."""

from dataclasses import replace
from pathlib import Path

from scenedet import __version__
from scenedet.errors import ScenedetError
from scenedet.features import sound
from scenedet.features.backbone import Backbone
from scenedet.features.extraction import Extractor
from scenedet.features.pauses import pauses
from scenedet.features.video import Needs
from scenedet.files import PathLike
from scenedet.grouping.constrained import Pauses, within_limits
from scenedet.grouping.limits import Limits
from scenedet.media.transcript import read_transcript, transcript_beside
from scenedet.media.video import Progress
from scenedet.models.store import kind_of, load_model
from scenedet.timeline import Segmentation


def detect_scenes(
    path: PathLike,
    *,
    model: PathLike = "scenes",
    limits: Limits | None = None,
    transcript: PathLike | None = None,
    backbone: Backbone | str | None = None,
    backbone_weights: PathLike | None = None,
    device: str = "auto",
    workers: int | None = None,
    progress: Progress | None = None,
) -> Segmentation:
    """Split a video into scenes.

    `model` is the shipped one or a folder that training wrote. `transcript` defaults to a subtitle
    file of the video's name; it serves models with a text input, and splits inside long shots.
    `backbone` replaces the network that describes the pictures, `backbone_weights` is a file to use
    in place of its download, and `device` (auto, cpu or cuda) is where it runs.
    The rest is as in `detect_shots`.
    """
    path, limits = Path(path), limits or Limits()
    segmenter = load_model(model).segmenter
    needs = _from_pixels(segmenter.needs, backbone, backbone_weights, path)
    extractor = Extractor(device, workers, progress)
    video, timing = extractor.features(
        path, needs, transcript=Path(transcript) if transcript else None
    )
    result = segmenter.segment(video)

    def find_pauses() -> Pauses:
        beside = None if video.transcript else transcript_beside(path)
        return pauses(
            sound.band_levels(path), read_transcript(beside) if beside else video.transcript
        )

    if not limits.kept_by([scene.duration for scene in result.segments]):
        result = within_limits(
            result, limits, timing.edge_seconds, find_pauses, segmenter.scene_price
        )
    made_by = {
        "version": __version__,
        "model": "scenes" if model == "scenes" else kind_of(segmenter),
        "features": video.embedding_name,
        "settings": limits.given(),
        "words": video.transcript.source if video.transcript else None,
    }
    return replace(result, made_by={key: value for key, value in made_by.items() if value})


def _from_pixels(
    needs: Needs, backbone: Backbone | str | None, weights: PathLike | None, path: Path
) -> Needs:
    """Refuse, before any decoding, a model whose features this video cannot give."""
    if needs.keyframes:
        if backbone or weights:
            raise ScenedetError("a fine-tuned model holds its own network, and takes no other")
        return needs
    if isinstance(backbone, str):
        backbone = replace(needs.network, name=backbone, weights=None)
    backbone = backbone or needs.network
    if weights:
        backbone = replace(backbone, weights=str(weights))
    needs.check_embedding(backbone.label, path.name)
    return replace(needs, backbone=backbone)
