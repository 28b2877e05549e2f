"""A batch of short generated videos on one core and on two: python -m benchmarks.batch [--ray]

Each figure is a whole `scenedet scenes` process with an empty cache, pinned to its cores.
"""

import argparse
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import scenedet
from benchmarks.runs import markdown
from scenedet.data.generated.footage import Location, film
from scenedet.data.generated.textures import palette
from scenedet.media.write.video import write_video
from scenedet.pipeline.batch.cluster import start_local

_SHOTS, _SHOT_FRAMES, _SMALL, _ZOOM = 6, 75, (160, 90), 4


def write_batch(folder: Path, count: int) -> None:
    """Copies of 18 s at 640x360. The cache tells copies apart, so each is worked on in full."""
    rng = np.random.default_rng(0)
    takes = (
        film(rng, Location.make(rng, palette(rng)), _SHOT_FRAMES, _SMALL, 0.12)
        for _ in range(_SHOTS)
    )
    frames = (frame.clip(0, 255).astype(np.uint8) for take in takes for frame in take)
    write_video(folder / "0.mp4", (frame.repeat(_ZOOM, 0).repeat(_ZOOM, 1) for frame in frames))
    for number in range(1, count):
        shutil.copy(folder / "0.mp4", folder / f"{number}.mp4")
        os.utime(folder / f"{number}.mp4", (number, number))


@contextmanager
def pinned(cores: int) -> Iterator[None]:
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, sorted(allowed)[:cores])
    try:
        yield
    finally:
        os.sched_setaffinity(0, allowed)


def seconds(videos: Path, cores: int, with_ray: bool) -> float:
    """A cluster is running before the command starts, so its start is not timed."""
    command = [str(Path(sys.executable).with_name("scenedet")), "scenes", str(videos)]
    with TemporaryDirectory() as scratch, pinned(cores):
        os.environ["SCENEDET_CACHE"] = os.environ["XDG_STATE_HOME"] = scratch
        command += ["--device", "cpu", "-o", f"{scratch}/{{name}}.json"]
        command += ["--ray", start_local(cores)] if with_ray else []
        try:
            start = time.perf_counter()
            subprocess.run(command, check=True, capture_output=True)
            return time.perf_counter() - start
        finally:
            if with_ray:
                sys.modules["ray"].shutdown()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--videos", type=int, default=80)
    parser.add_argument("--ray", action="store_true", help="measure through Ray as well")
    arguments = parser.parse_args()
    scenedet.SceneDetector(device="cpu").warm_up()
    rows = []
    with TemporaryDirectory() as folder:
        write_batch(Path(folder), arguments.videos)
        for with_ray in (False, True)[: 1 + arguments.ray]:
            one, two = (seconds(Path(folder), cores, with_ray) for cores in (1, 2))
            name = "Ray" if with_ray else "one process"
            rows.append([name, f"{one:.1f} s", f"{two:.1f} s", f"{one / two:.2f}"])
    print(markdown([f"{arguments.videos} videos", "one core", "two cores", "speed-up"], rows))


if __name__ == "__main__":
    main()
