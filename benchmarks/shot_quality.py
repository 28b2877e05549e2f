"""Shot detection beside PySceneDetect: on labelled clips, and on their footage spliced anew.

    python -m benchmarks.shot_quality VIDEO[=TRANSITIONS.csv]...

The CSV has `first_frame,last_frame,kind`, with kinds cut, gradual and unsure. A video without one
is only spliced, from the shots that scenedet finds in it.
"""

import argparse
import csv
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

import av
import numpy as np
import scenedetect
from numpy.typing import NDArray

import scenedet
from benchmarks.runs import markdown
from scenedet.data.generated.editing import Editor
from scenedet.media.write.video import write_video
from scenedet.metrics.transitions import Matches, f1
from scenedet.timeline import Transition

_SIZE = (320, 180)
_LEAST_TAKE_FRAMES, _MOST_TAKE_FRAMES = 30, 110
_TAKES_PER_FILM = 150
CONDITIONS = {"as filmed": (1.0, 0), "darkened to 20%": (0.2, 0), "letterboxed": (1.0, 24)}


def ours(video: Path) -> dict[int, str]:
    shots = scenedet.detect_shots(video).shots
    return {shot.start_frame: shot.transition.kind for shot in shots if shot.transition}


def peer(video: Path) -> dict[int, str]:
    scenes = scenedetect.detect(str(video), scenedetect.AdaptiveDetector())
    return {start.frame_num: "cut" for start, _ in scenes[1:]}


DETECTORS: dict[str, Callable[[Path], dict[int, str]]] = {"scenedet": ours, "PySceneDetect": peer}


def read_labels(path: Path) -> list[Transition]:
    with path.open(newline="") as file:
        return [
            Transition(row["kind"], int(row["first_frame"]), int(row["last_frame"]) + 1)
            for row in csv.DictReader(file)
        ]


def clean_takes(video: Path, labels: list[Transition]) -> Iterator[NDArray]:
    """The start of each stretch between two labels."""
    edges = [Transition("cut", 0, 0), *labels, Transition("cut", 1 << 40, 1 << 40)]
    spans = [(before.end_frame + 2, after.start_frame - 2) for before, after in pairwise(edges)]
    takes: list[list[NDArray]] = [[] for _ in spans]
    with av.open(video) as container:
        for index, frame in enumerate(container.decode(video=0)):
            for take, (start, end) in zip(takes, spans, strict=True):
                if start <= index < min(end, start + _MOST_TAKE_FRAMES):
                    take.append(frame.reformat(*_SIZE, "rgb24").to_ndarray())
    return (np.stack(take) for take in takes if len(take) >= _LEAST_TAKE_FRAMES)


def splice(takes: list[NDArray], path: Path, seed: int, gain: float, bar: int) -> Editor:
    """Takes in random order. One in ten is cut down to a few frames."""
    rng = np.random.default_rng(seed)
    order = rng.integers(1, len(takes), _TAKES_PER_FILM).cumsum() % len(takes)
    chosen = (takes[i][: rng.integers(3, 10) if rng.random() < 0.1 else None] for i in order)
    editor = Editor(rng, gradual_frames=(8, 48))
    frames = (
        np.pad((frame * gain).round().astype(np.uint8), ((bar, bar), (0, 0), (0, 0)))
        for piece in editor.frames(chosen)
        for frame in piece
    )
    write_video(path, frames, 24, options={"preset": "veryfast"})
    return editor


def spliced_scores(editor: Editor, found: dict[int, str]) -> list[object]:
    """A false alarm counts against the kind that the detector gave it."""
    matches = Matches.of(editor.transitions, found)
    hits = Counter(label.kind == "cut" for label, _ in matches.hits)
    errors = Counter(label.kind == "cut" for label in matches.misses)
    errors.update(found[frame] == "cut" for frame in matches.false_alarms)
    at_flashes = sum(any(-2 <= f - at <= 5 for at in editor.flashes) for f in matches.false_alarms)
    named = sum(label.kind == found[frame] for label, frame in matches.hits)
    return [
        f1(hits[True], errors[True]),
        f1(hits[False], errors[False]),
        f"{at_flashes} in {len(editor.flashes)}",
        named / max(len(matches.hits), 1),
    ]


def main(pairs: list[str], seed: int) -> None:
    clips = []
    rows: list[list[object]] = []
    for video_name, _, labels_name in (pair.partition("=") for pair in pairs):
        video = Path(video_name)
        if not labels_name:
            clips.append(
                (video, [s.transition for s in scenedet.detect_shots(video).shots if s.transition])
            )
            continue
        clips.append((video, labels := read_labels(Path(labels_name))))
        for name, detect in DETECTORS.items():
            matches = Matches.of(labels, detect(video))
            rows.append([video.stem, name, matches.f1, *map(len, vars(matches).values())])
    print(markdown(["clip", "detector", "F1", "hits", "misses", "false"], rows), flush=True)

    takes = [take for video, labels in clips for take in clean_takes(video, labels)]
    if len(takes) < 2:
        raise SystemExit("splicing needs two shots of over a second")
    heading = ["spliced film", "detector", "F1 cuts", "F1 gradual", "false at flashes"]
    rows = []
    with TemporaryDirectory() as folder:
        for index, (condition, (gain, bar)) in enumerate(CONDITIONS.items()):
            path = Path(folder) / f"{index}.mp4"
            editor = splice(takes, path, seed + index, gain, bar)
            rows += [[condition, n, *spliced_scores(editor, d(path))] for n, d in DETECTORS.items()]
    print(markdown([*heading, "kind right"], rows))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pairs", nargs="+", metavar="VIDEO[=TRANSITIONS.csv]")
    parser.add_argument("--seed", type=int, default=0)
    main(**vars(parser.parse_args()))
