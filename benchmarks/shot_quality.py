"""Shot detection beside PySceneDetect: on labelled videos, and on hard kinds made from two of them.

    python -m benchmarks.shot_quality [--data DIR] [--out DIR]

It needs the `ffmpeg` command. The videos that it makes stay in `--out`, and are used again.
"""

import argparse
import os
from collections.abc import Callable
from pathlib import Path

import scenedetect

import scenedet
from benchmarks.runs import ROOT, markdown
from benchmarks.shot_kinds import Kinds
from scenedet.formats.labels.transitions import read_transitions
from scenedet.metrics.transitions import Matches
from scenedet.timeline import Transition

_BUNNY, _TEARS = "ovsd/videos/big_buck_bunny.mp4", "clips/tears_of_steel_opening.mp4"
_TEST = [f"footage/{name}.mp4" for name in ("news", "promo", "interviews")]
_CUTS_ONLY = {_BUNNY: range(3480, 5880), _TEARS: range(214, 2400)}
_HEADING = ["transitions", "F1", "missed", "false", "PySceneDetect's F1"]


def ours(video: Path) -> list[int]:
    return [shot.start_frame for shot in scenedet.detect_shots(video).shots[1:]]


def peer(video: Path) -> list[int]:
    scenes = scenedetect.detect(str(video), scenedetect.AdaptiveDetector())
    return [start.frame_num for start, _ in scenes[1:]]


def labels_of(data: Path, video: str) -> list[Transition]:
    folder = "footage" if video in _TEST else "clips"
    return read_transitions(data / folder / f"{Path(video).stem}.transitions.csv") or []


def kinds_from(data: Path, out: Path) -> Kinds:
    out.mkdir(parents=True, exist_ok=True)
    return Kinds([(data / v, labels_of(data, v), frames) for v, frames in _CUTS_ONLY.items()], out)


def row(name: str, video: Path, truth: list[Transition], rate: float = 24) -> list[object]:
    """The truth counts frames at 24 a second, where the video has another `rate`."""

    def matches(detect: Callable[[Path], list[int]]) -> Matches:
        return Matches.of(truth, [round(frame * 24 / rate) for frame in detect(video)])

    found = matches(ours)
    count, errors = (
        len(found.hits) + len(found.misses),
        (len(found.misses), len(found.false_alarms)),
    )
    return [name, count, found.f1, *errors, matches(peer).f1]


def main(data: Path, out: Path) -> None:
    real = [row(Path(v).stem, data / v, labels_of(data, v)) for v in (_BUNNY, _TEARS, *_TEST)]
    print(markdown(["video", *_HEADING], real), flush=True)
    kinds = kinds_from(data, out)
    made = [row(*video) for video in kinds.videos()]
    made += [
        row(f"mixed, {name}", video, truth, rate) for name, video, truth, rate in kinds.copies()
    ]
    print(markdown(["kind", *_HEADING], made))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=os.environ.get("SCENEDET_DATA", "data"))
    parser.add_argument("--out", type=Path, default=ROOT / "outputs" / "shot_quality")
    main(**vars(parser.parse_args()))
