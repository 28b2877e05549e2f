"""The shipped scene model from pixels, on four videos, with other networks and with hue alone.

SCENEDET_DATA=DIR python -m benchmarks.pixels
"""

# ruff: noqa: RUF001
import os
from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks.runs import markdown
from scenedet.data.datasets.tables import read_spans
from scenedet.features.backbone import SMALL, Backbone
from scenedet.features.extraction import shot_features
from scenedet.features.recording import Recording
from scenedet.features.video import VideoFeatures
from scenedet.metrics.scenes import Comparison, middle_frames, segment_edges
from scenedet.models.base import Segmenter
from scenedet.models.baselines.blind import LongestShots, Periodic
from scenedet.models.boundary.model import Boundary
from scenedet.models.store import load_model

DATA = Path(os.environ.get("SCENEDET_DATA", "data"))
# The first frames of the scenes. Those of the footage are model-labelled, from a picture a shot.
MODEL_LABELLED = {
    "campus": [779, 1110, 1843, 2685, 3376, 3748, 4361, 4474],
    "show": [
        *(59, 127, 166, 200, 239, 359, 534, 720, 922, 1101, 1233, 1464, 1690, 2047, 2394),
        *(2721, 2822, 3174, 3357, 3404, 3621, 3791, 4001, 4116, 4307, 4538, 4691),
    ],
}
FILMS = {
    "ovsd/videos/big_buck_bunny.mp4": "big_buck_bunny",
    "clips/tears_of_steel_opening.mp4": "tears_of_steel",
}


def first_frames() -> dict[Path, list[int]]:
    starts = {}
    for video, film in FILMS.items():
        scenes = read_spans(DATA / "ovsd" / "scenes" / f"{film}_scenes.txt")
        starts[DATA / video] = [end for _, end in scenes][:-1]
    return starts | {DATA / "footage" / f"{name}.mp4": at for name, at in MODEL_LABELLED.items()}


def scores(model: Segmenter, video: VideoFeatures, starts: list[int]) -> list[float]:
    """The labels are moved to the nearest detected cut."""
    middles = middle_frames(segment_edges(video.shots))
    shots = np.unique(middles.searchsorted(starts))
    truth = video.shots.grouped(shots[shots < len(video)], np.zeros(len(video) - 1))
    found = Comparison.of(truth, model.segment(video), snap=False).metrics()
    return [found["m_iou"], found["f_co"], found["ap"]]


def main() -> None:
    shipped = load_model("scenes").segmenter
    assert isinstance(shipped, Boundary)
    by_hue = replace(shipped, channels=[c.replace("colour", "hue") for c in shipped.channels])
    by_hue.restore(shipped.weights)
    mobile = Backbone("timm/mobilenetv3_large_100.ra_in1k", None, 224, 128, 3)
    labels, rows = first_frames(), []
    for name, model, backbone in (
        ("periodic", Periodic(), SMALL),
        ("longest_shots", LongestShots(), SMALL),
        ("**the default**", shipped, SMALL),
        ("with hue for colour", by_hue, SMALL),
        ("with DINOv2 at 168×98", shipped, Backbone()),
        ("with MobileNetV3 at 224×128", shipped, mobile),
    ):
        needs = replace(shipped.needs, backbone=backbone)
        each = [
            scores(model, shot_features(Recording(path), needs)[0], starts)
            for path, starts in labels.items()
        ]
        mean = np.mean(each, 0)
        rows.append([name, *(f"{iou:.2f} / {f:.2f}" for iou, f, _ in (*each, mean)), mean[2]])
    print(markdown(["M_iou / F_co", *(path.stem for path in labels), "mean", "mean AP"], rows))


if __name__ == "__main__":
    main()
