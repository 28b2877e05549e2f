"""The shipped scene model from pixels, on Big Buck Bunny, with each of several networks.

SCENEDET_DATA=DIR python -m benchmarks.pixels
"""

# ruff: noqa: RUF001
import os
from pathlib import Path

import scenedet
from benchmarks.runs import markdown
from scenedet.data.datasets.ovsd import Ovsd
from scenedet.features.backbone import Backbone
from scenedet.features.video import Needs
from scenedet.models.baselines.blind import LongestShots, Periodic

FILM, FRAME_RATE = "big_buck_bunny", 24
NETWORKS = [
    ("**DINOv2-small, 168×98** (the default)", Backbone()),
    ("DINOv2-small, 168×98", Backbone(frames_per_shot=1)),
    ("DINOv2-small, 168×98", Backbone(frames_per_shot=3)),
    ("MobileNetV3, 224×128", Backbone("timm/mobilenetv3_large_100.ra_in1k", None, 224, 128, 3)),
    ("ResNet-50, 224×128", Backbone("timm/resnet50.a1_in1k", None, 224, 128, 3)),
]


def main() -> None:
    root = Path(os.environ.get("SCENEDET_DATA", "data")) / "ovsd"
    film = Ovsd(root, frame_rate=FRAME_RATE).load(FILM, Needs())

    def cells(found: scenedet.Segmentation) -> list[float]:
        scores = film.compare(found).metrics()
        return [scores[key] for key in ("m_iou", "f_co", "scenes")]

    video = root / "videos" / f"{FILM}.mp4"
    rows: list[list[object]] = [
        [name, network.frames_per_shot, *cells(scenedet.detect_scenes(video, backbone=network))]
        for name, network in NETWORKS
    ]
    for name, blind in (("periodic", Periodic()), ("longest_shots", LongestShots())):
        rows.append(
            [f"`{name}`, on the data set's shots", "", *cells(blind.segment(film.features))]
        )
    print(markdown(["network", "frames a shot", "M_iou", "F_co", "scenes"], rows))


if __name__ == "__main__":
    main()
