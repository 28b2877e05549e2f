"""What `scenes --fast` loses against the full path. Needs the data sets in $SCENEDET_DATA.

    python -m benchmarks.fast sampled|pixels

`sampled` gives each frame its shot's features, and draws the packets' signs by chance. `pixels`
runs the command on Big Buck Bunny, saved with other keyframes by the `ffmpeg` command.
"""

import os
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

import scenedet
from benchmarks.runs import ROOT, markdown
from scenedet.data.datasets.ovsd import Ovsd
from scenedet.data.datasets.planet_earth import PlanetEarth
from scenedet.features.skim import Skim, sampled_frames
from scenedet.features.video import Needs, VideoFeatures
from scenedet.models.store import load_model
from scenedet.shots.events import Boundary
from scenedet.timeline import Transition

DATA, OUT = Path(os.environ.get("SCENEDET_DATA", "data")), ROOT / "outputs" / "fast"
KEYFRAMES = {
    "every 1 s": (1, False),
    "every 4 s": (4, False),
    "every 10 s": (10, False),
    "at cuts, and after 10 s": (10, True),
}
_SIGNED_SHARE, _FALSE_SIGNS = 0.8, 0.2  # for each cut, as `cut_signs` gives on real files


def skim_of(video: VideoFeatures, seconds: float, at_cuts: bool) -> Skim:
    rng, frames = np.random.default_rng(0), video.frames
    cuts = np.array([shot.start_frame for shot in video.shots.shots[1:]])
    signs = np.zeros(len(frames) - 1)
    signs[rng.integers(1, len(signs), round(_FALSE_SIGNS * len(cuts)))] = 1
    signs[signed := cuts[rng.random(len(cuts)) < _SIGNED_SHARE]] = 2
    numbers, keys = np.arange(len(signs)), np.r_[0, signed if at_cuts else []].astype(int)
    since = numbers - keys[keys.searchsorted(numbers, "right") - 1]
    samples = sampled_frames(frames, since % round(seconds / frames[1]) == 0, signs)
    arrays = {n: rows[cuts.searchsorted(samples, "right")] for n, rows in video.arrays.items()}

    def look(spans: Sequence[range]) -> list[Boundary]:
        inside = (cut for cut in cuts.tolist() if any(cut in span[1:] for span in spans))
        return [Boundary(cut, Transition("cut", cut, cut)) for cut in inside]

    return Skim(replace(video, arrays=arrays, frame_seconds=frames), samples, signs, look)


def sampled() -> str:
    model, columns = load_model("scenes").segmenter, []
    for corpus in (PlanetEarth(DATA / "planet_earth"), Ovsd(DATA / "ovsd")):
        scores = []
        for video in (corpus.load(name, model.needs) for name in corpus.names):
            skims = (skim_of(video.features, *each) for each in KEYFRAMES.values())
            results = model.segment(video.features), *(s.scenes(model.segment) for s in skims)
            scores.append([video.compare(each).metrics()["m_iou"] for each in results])
        columns.append(np.mean(scores, 0).tolist())
    rows = zip(["the full path", *KEYFRAMES], *columns, strict=True)
    return markdown(["keyframes", "Planet Earth", "OVSD"], rows)


def pixels() -> str:
    film = Ovsd(DATA / "ovsd", frame_rate=24).load("big_buck_bunny", Needs())
    original = DATA / "ovsd" / "videos" / f"{film.name}.mp4"
    videos = {"as published": original}
    for name, options in {
        "every 2 s": "-g 48 -sc_threshold 0",
        "every 10 s": "-g 240 -sc_threshold 0",
        "every frame": "-g 1",
    }.items():
        videos[name] = OUT / f"{name}.mp4"
        if not videos[name].exists():
            OUT.mkdir(parents=True, exist_ok=True)
            encoder = f"-c:a copy -c:v libx264 -preset superfast {options}".split()
            subprocess.run(
                ["ffmpeg", "-v", "error", "-i", original, *encoder, videos[name]], check=True
            )
    rows = []
    for name, video in videos.items():
        full, fast = (scenedet.detect_scenes(video, fast=each) for each in (False, True))
        starts = [scene.start_frame for scene in fast.segments[1:]]
        exact = len({*starts} & {shot.start_frame for shot in full.shots})
        scores = (film.compare(each).metrics()["m_iou"] for each in (full, fast))
        rows.append([name, *scores, f"{exact} of {len(starts)}"])
    return markdown(["keyframes", "full", "fast", "boundaries on the full path's frame"], rows)


if __name__ == "__main__":
    tables = {"sampled": sampled, "pixels": pixels}
    if len(sys.argv) != 2 or sys.argv[1] not in tables:
        raise SystemExit(__doc__)
    print(tables[sys.argv[1]]())
