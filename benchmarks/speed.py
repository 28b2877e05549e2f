"""Whole-process time and memory on any videos, beside PySceneDetect and bare decoding.

    python -m benchmarks.speed VIDEO... [--sizes] [--repeats N]

`--sizes` also measures each video re-encoded to 720p, and its first half to 1080p with B-frames.
"""

import argparse
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import av

from benchmarks.runs import markdown

BIN = Path(sys.executable).parent
_BARE_DECODE = """import av, sys
container = av.open(sys.argv[1])
container.streams.video[0].thread_type = "AUTO"
for frame in container.decode(video=0): pass"""
# Height, B-frames, share of the video.
_SIZES = ((720, 0, 1.0), (1080, 3, 0.5))


def measured(command: list[str | Path], cache: Path) -> tuple[float, float]:
    """Seconds and peak gigabytes."""
    start = time.perf_counter()
    environment = os.environ | {"SCENEDET_CACHE": str(cache)}
    process = subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL)
    _, process.returncode, usage = os.wait4(process.pid, 0)
    if process.returncode:
        raise SystemExit(f"{command} failed")
    return time.perf_counter() - start, usage.ru_maxrss / (1e9 if sys.platform == "darwin" else 1e6)


def resized(video: Path, folder: Path) -> Iterator[Path]:
    for height, b_frames, share in _SIZES:
        path = folder / f"{video.stem}_{height}p.mp4"
        with av.open(video) as source, av.open(path, "w") as target:
            old = source.streams.video[0]
            options = {"preset": "veryfast", "crf": "23", "bf": str(b_frames)}
            new = target.add_stream("libx264", old.guessed_rate, options)
            new.width, new.height = round(height * old.width / old.height / 2) * 2, height
            new.thread_type = "FRAME"
            for index, frame in enumerate(
                islice(source.decode(old), int(share * old.frames) or None)
            ):
                frame.pts, frame.time_base = index, 1 / new.codec_context.framerate
                frame.pict_type = av.video.frame.PictureType.NONE
                target.mux(new.encode(frame))
            target.mux(new.encode())
        yield path


def rows_for(video: Path, repeats: int, folder: Path) -> Iterator[list[object]]:
    """The commands take turns, so that a change in the machine's load hits all of them."""
    commands: dict[str, list[str | Path]] = {
        "PySceneDetect, cuts": [BIN / "scenedetect", "-q", "-i", video, "detect-adaptive"],
        "bare decoding": [sys.executable, "-c", _BARE_DECODE, video],
        "scenedet shots": [BIN / "scenedet", "shots", video],
        "scenedet scenes": [BIN / "scenedet", "scenes", video],
        "again, --detail 2": [BIN / "scenedet", "scenes", video, "--detail", "2"],
    }
    results: dict[str, list[tuple[float, float]]] = {name: [] for name in commands}
    for repeat in range(repeats):
        for name, command in commands.items():
            if not name.startswith("again"):
                cache = folder / f"{video.name}-{repeat}-{name}"
            results[name].append(measured(command, cache))
    seconds = {name: median(run[0] for run in runs) for name, runs in results.items()}
    peer, bare, *_ = seconds.values()
    for name, taken in seconds.items():
        gigabytes = max(run[1] for run in results[name])
        figures = taken, peer / taken, taken / bare, gigabytes
        yield [video.name, name, *(f"{figure:.2f}" for figure in figures)]


def main(videos: list[Path], sizes: bool, repeats: int) -> None:
    with TemporaryDirectory() as name:
        folder = Path(name)
        measured([BIN / "scenedet", "scenes", videos[0]], folder)  # exports the network, once
        starts = (measured([BIN / "scenedet", "--help"], folder)[0] for _ in range(repeats))
        print(f"scenedet --help: {median(starts):.2f} s\n", flush=True)
        videos += [path for video in videos if sizes for path in resized(video, folder)]
        rows = [row for video in videos for row in rows_for(video, repeats, folder)]
    print(
        markdown(["video", "command", "seconds", "speed ÷ peer's", "time ÷ decoding", "GB"], rows)
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("videos", type=Path, nargs="+")
    parser.add_argument("--sizes", action="store_true")
    parser.add_argument("--repeats", type=int, default=3)
    main(**vars(parser.parse_args()))
