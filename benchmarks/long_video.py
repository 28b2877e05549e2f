"""Time and peak memory on one and ten hours of video, and refusals past the limits.

    python -m benchmarks.long_video [--hours 1 10] [--command scenes]

The video is a generated minute with sound, 64 x 36 at 10 frames a second, whose packets are
repeated. So small a picture shows the costs that grow with length; decoding adds a constant rate.
"""

import argparse
import os
import resource
import subprocess
import sys
import time
from fractions import Fraction
from pathlib import Path
from tempfile import TemporaryDirectory

import av
import numpy as np

from benchmarks.runs import markdown
from benchmarks.variants import looped
from scenedet.data.generated.footage import Location, film
from scenedet.data.generated.textures import palette
from scenedet.formats import json_file
from scenedet.media.audio import SAMPLE_RATE
from scenedet.media.write.video import write_video

_RATE, _SIZE = 10, (64, 36)
_SHOTS, _SHOT_FRAMES = 6, 100
_REFUSAL_BYTES, _REFUSAL_CPU_SECONDS = 2 << 30, 10
_MAIN = "from scenedet.cli.app import main; main()"
# A process inherits its parent's peak memory, so a small one stands between.
_METER = """import resource, subprocess, sys
subprocess.run(sys.argv[1:])
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss)"""


def one_minute(path: Path) -> Path:
    rng = np.random.default_rng(0)
    takes = (
        film(rng, Location.make(rng, palette(rng)), _SHOT_FRAMES, _SIZE, 0.05)
        for _ in range(_SHOTS)
    )
    frames = np.concatenate(list(takes)).clip(0, 255).astype(np.uint8)
    write_video(path, frames, _RATE, sound=0.1 * np.sin(np.arange(60 * SAMPLE_RATE) / 9))
    return path


def stills(path: Path, width: int, height: int, hours: int) -> Path:
    """A black picture every hour."""
    with av.open(path, "w") as container:
        stream = container.add_stream("libx264", 25, {"preset": "ultrafast"})
        stream.width, stream.height = width, height
        for hour in range(hours + 1):
            planes = np.zeros((height * 3 // 2, width), np.uint8)
            frame = av.VideoFrame.from_ndarray(planes, "yuv420p")
            frame.pts, frame.time_base = 3600 * hour, Fraction(1)
            container.mux(stream.encode(frame))
        container.mux(stream.encode())
    return path


def measured(folder: Path, *arguments: object, capped: bool = False) -> tuple[str, list[str]]:
    """The command's messages, and its seconds, processor seconds and peak gigabytes."""

    def cap() -> None:
        resource.setrlimit(resource.RLIMIT_AS, (_REFUSAL_BYTES, _REFUSAL_BYTES))
        resource.setrlimit(resource.RLIMIT_CPU, (_REFUSAL_CPU_SECONDS, _REFUSAL_CPU_SECONDS))

    own = {"SCENEDET_CACHE": str(folder / "cache"), "XDG_STATE_HOME": str(folder / "state")}
    start = time.perf_counter()
    printed = subprocess.run(
        [sys.executable, "-c", _METER, sys.executable, "-c", _MAIN, *map(str, arguments)],
        env=os.environ | own,
        capture_output=True,
        text=True,
        preexec_fn=cap if capped else None,
    )
    processor_seconds, kilobytes = map(float, printed.stdout.split()[-2:])
    cost = (
        f"{time.perf_counter() - start:.1f}",
        f"{processor_seconds:.1f}",
        f"{kilobytes / 1e6:.2f}",
    )
    return printed.stderr, [*cost]


def main(hours: list[float], command: str) -> None:
    figures = ["seconds", "processor seconds", "peak GB"]
    with TemporaryDirectory() as name:
        folder, rows = Path(name), []
        clip = one_minute(folder / "minute.mp4")
        measured(folder, command, clip)  # The very first run prepares the network.
        for length in hours:
            output = folder / f"{length}.json"
            printed, cost = measured(
                folder, command, looped(clip, folder, hours=length), "-o", output
            )
            if not output.exists():
                raise SystemExit(printed)
            result = json_file.read(output)
            rows.append([f"{result.duration / 3600:.1f}", f"{len(result.shots):,}", *cost])
        print(markdown(["hours", "shots", *figures], rows))

        rows = []
        for label, size in {"16K": (15360, 8640, 0), "100 hours": (64, 36, 100)}.items():
            path = stills(folder / "past.mkv", *size)
            printed, cost = measured(folder, command, path, capped=True)
            if "the limit is" not in printed:
                raise SystemExit(f"{label} was not refused: {printed}")
            rows.append([label, *cost])
        print(markdown(["refused", *figures], rows))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hours", type=float, nargs="+", default=[1, 10])
    parser.add_argument("--command", default="scenes")
    main(**vars(parser.parse_args()))
