"""Whole-process time and memory of all the picture and sound features of a news programme.

python -m benchmarks.news_speed VIDEO   # looped to 30 minutes, beside PySceneDetect
python -m benchmarks.news_speed --long  # one hour and ten hours of a tiny generated newscast
"""

import argparse
import resource
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.runs import markdown
from benchmarks.speed import BIN, apart, measured
from benchmarks.variants import looped

_FEATURES = """import sys, pathlib
from scenedet.features.news.signals import programme_signals
assert {"face", "speaker"} <= programme_signals(pathlib.Path(sys.argv[1]))[0].keys()"""


def tiny_newscast(folder: Path) -> Path:
    """What is kept of a second does not depend on the picture's size, so this shows memory."""
    from scenedet.data.generated.newscast import picture as newscast_picture
    from scenedet.data.generated.newscast import script as newscast_script
    from scenedet.data.generated.newscast import sound as newscast_sound
    from scenedet.data.generated.newscast import video as newscast
    from scenedet.media.write.video import write_video

    rng, path = np.random.default_rng(0), folder / "tiny.mp4"
    made = newscast.Newscast.make(rng, newscast_script.CHANNELS[0], 16, 2, frame_rate=1)
    frames = newscast_picture.frames(made.channel, made.lines, made.edges, (192, 108), 1)
    sound = newscast_sound.mixed(rng, made.lines, made.said, made.starts, made.edges[-1])
    write_video(path, (frame[::4, ::4][1:] for frame in frames), 1, sound=sound)
    return path


def figures(command: list[str | Path], cache: Path) -> tuple[float, float, float]:
    """Seconds, CPU seconds and peak gigabytes."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds, gigabytes = measured(command, cache)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return seconds, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, gigabytes


def peer_rows(video: Path, folder: Path) -> Iterator[list[str]]:
    path = apart(looped, video, folder, hours=0.5)
    peer = figures([BIN / "scenedetect", "-q", "-i", path, "detect-adaptive"], folder)
    ours, again = (figures([sys.executable, "-c", _FEATURES, path], folder) for _ in range(2))
    runs = {"PySceneDetect, cuts": peer, "all news features": ours, "again, cached": again}
    for name, (seconds, cpu, gigabytes) in runs.items():
        yield [name, f"{seconds:.1f}", f"{seconds / peer[0]:.2f}", f"{cpu:.1f}", f"{gigabytes:.2f}"]


def long_rows(folder: Path) -> Iterator[list[str]]:
    tiny = apart(tiny_newscast, folder)
    for hours in (1, 10):
        path = apart(looped, tiny, folder, hours=hours)
        _, cpu, gigabytes = figures([sys.executable, "-c", _FEATURES, path], folder)
        yield [str(hours), f"{cpu:.0f}", f"{gigabytes:.2f}"]


def main(video: Path | None, long: bool) -> None:
    with TemporaryDirectory() as folder:
        if video:
            heading = ["30 minutes", "seconds", "÷ peer's", "CPU seconds", "peak GB"]
            print(markdown(heading, peer_rows(video, Path(folder))))
        if long:
            print(markdown(["hours", "CPU seconds", "peak GB"], long_rows(Path(folder))))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    choice = parser.add_mutually_exclusive_group(required=True)
    choice.add_argument("video", type=Path, nargs="?")
    choice.add_argument("--long", action="store_true")
    main(**vars(parser.parse_args()))
