"""From a video to its shots."""

from dataclasses import replace
from pathlib import Path

from scenedet import __version__
from scenedet.features.extraction import Extractor
from scenedet.features.video import Needs
from scenedet.files import PathLike
from scenedet.media.video import Progress
from scenedet.timeline import Segmentation


def detect_shots(
    path: PathLike, *, workers: int | None = None, progress: Progress | None = None
) -> Segmentation:
    """Split a video at its cuts, dissolves, fades and wipes.

    `workers` is the number of cores to use, by default all that are allowed. `progress` is called
    with the frames read so far and an estimate of their total.
    """
    video, _ = Extractor(workers=workers, progress=progress).features(Path(path), Needs())
    return replace(video.shots, made_by={"version": __version__, "model": "shots"})
