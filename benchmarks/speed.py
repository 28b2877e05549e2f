"""Whole-process time and memory on any videos, beside PySceneDetect and bare decoding.

    python -m benchmarks.speed VIDEO... [--variants] [--repeats N]

`--variants` also measures the first video at 720p, its first half at 1080p with B-frames, and
memory when it is looped to three hours or scaled to 4K.
"""

import argparse
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.runs import markdown
from benchmarks.variants import looped, resized

BIN = Path(sys.executable).parent
_BARE_DECODE = """import av, sys
container = av.open(sys.argv[1])
container.streams.video[0].codec_context.thread_type = "AUTO"
for frame in container.decode(video=0): pass"""


def measured(command: list[str | Path], cache: Path) -> tuple[float, float]:
    """Seconds and peak gigabytes."""
    start = time.perf_counter()
    environment = os.environ | {"SCENEDET_CACHE": str(cache)}
    process = subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL)
    _, process.returncode, usage = os.wait4(process.pid, 0)
    if process.returncode:
        raise SystemExit(f"{command} failed")
    return time.perf_counter() - start, usage.ru_maxrss / (1e9 if sys.platform == "darwin" else 1e6)


def rows_for(video: Path, repeats: int, folder: Path) -> Iterator[list[object]]:
    """The commands take turns, so that a change in the machine's load hits all of them."""
    commands: dict[str, list[str | Path]] = {
        "PySceneDetect, cuts": [BIN / "scenedetect", "-q", "-i", video, "detect-adaptive"],
        "bare decoding": [sys.executable, "-c", _BARE_DECODE, video],
        "scenedet shots": [BIN / "scenedet", "shots", video],
        "scenedet scenes": [BIN / "scenedet", "scenes", video],
        "again, --detail 2": [BIN / "scenedet", "scenes", video, "--detail", "2"],
        "scenedet scenes --fast": [BIN / "scenedet", "scenes", video, "--fast"],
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


def apart(make: Callable[..., Path], *arguments: object, **keywords: object) -> Path:
    """Encode in another process, as each command would inherit this one's peak memory."""
    with ProcessPoolExecutor(1) as pool:
        return pool.submit(make, *arguments, **keywords).result()


def memory_rows(video: Path, folder: Path) -> Iterator[list[object]]:
    for path in (
        video,
        apart(looped, video, folder, hours=3),
        apart(resized, video, folder, 2160, share=0.05),
    ):
        seconds, gigabytes = measured([BIN / "scenedet", "scenes", path], folder / "memory")
        yield [path.name, f"{seconds:.1f}", f"{gigabytes:.2f}"]


def main(videos: list[Path], variants: bool, repeats: int) -> None:
    with TemporaryDirectory() as name:
        folder, first = Path(name), videos[0]
        measured([BIN / "scenedet", "scenes", first], folder)  # exports the network, once
        for arguments in (["--help"], ["shots", first]):
            starts = (measured([BIN / "scenedet", *arguments], folder)[0] for _ in range(repeats))
            print(f"scenedet {arguments[0]}, with nothing to decode: {median(starts):.2f} s")
        if variants:
            videos += [
                apart(resized, first, folder, 720, b_frames=0),
                apart(resized, first, folder, 1080, share=0.5),
            ]
        rows = [row for video in videos for row in rows_for(video, repeats, folder)]
        heading = ["video", "command", "seconds", "speed ÷ peer's", "time ÷ decoding", "GB"]
        print(markdown(heading, rows), flush=True)
        if variants:
            print(markdown(["scenedet scenes", "seconds", "GB"], memory_rows(first, folder)))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("videos", type=Path, nargs="+")
    parser.add_argument("--variants", action="store_true")
    parser.add_argument("--repeats", type=int, default=3)
    main(**vars(parser.parse_args()))
