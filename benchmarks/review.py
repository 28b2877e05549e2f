"""What the review page costs to write, and how quick it is with 3,000 shots.

The second table is headless Chromium without a GPU, on the video cut into 3,000 even shots with
24,000 made-up words. A key's time runs until its effect is painted.

python -m benchmarks.review VIDEO
"""

import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np

import scenedet
from benchmarks.browser import chromium
from benchmarks.runs import markdown
from scenedet.media.decode.container import open_video
from scenedet.media.decode.frame_index import frame_index
from scenedet.pipeline.levels import other_levels
from scenedet.report.review import write_review
from scenedet.report.thumbnails import write_thumbnails
from scenedet.timeline import Segmentation, Shot
from scenedet.transcript import Cue, Transcript

_SHOTS, _SHOTS_PER_SCENE, _REPEATS = 3000, 10, 9
# From a key to the end of the frame that shows its effect, in milliseconds.
_TIME_KEY = """async (key) => {
  const start = performance.now();
  document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
  return performance.now() - start;
}"""


def cpu_seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def decode(video: Path) -> None:
    with open_video(video) as (container, stream):
        for _ in container.decode(stream):
            pass


def writing(video: Path, folder: Path) -> Iterator[tuple[str, ...]]:
    shots = scenedet.detect_shots(video)
    page, pictures = folder / "page.html", [folder / f"{n}.jpg" for n in range(len(shots.shots))]
    plain = cpu_seconds(lambda: decode(video))
    yield "decoding every frame with PyAV", f"{plain:.1f}", "1.00", ""
    for name, work, files in (
        (f"the page of {len(pictures)} shots", lambda: write_review(shots, page, video), [page]),
        ("a thumbnail of each shot", lambda: write_thumbnails(shots, video, pictures), pictures),
    ):
        seconds = cpu_seconds(work)
        megabytes = sum(file.stat().st_size for file in files) / 1e6
        yield name, f"{seconds:.1f}", f"{seconds / plain:.2f}", f"{megabytes:.1f}"


def crowded(video: Path) -> tuple[Segmentation, Transcript]:
    """The video in 3,000 even shots with made-up scores, and a line of words for each."""
    index = frame_index(video)
    seconds = index.edge_seconds.tolist()
    frames = np.linspace(0, len(seconds) - 1, _SHOTS + 1).astype(int).tolist()
    shots = [Shot(seconds[a], seconds[b], a, b) for a, b in pairwise(frames)]
    result = Segmentation.of_shots(video.name, index.frame_rate, shots)
    scores = np.random.default_rng(0).random(_SHOTS - 1)
    cues = tuple(Cue(s.start, s.end, "one two three four five six seven eight") for s in shots)
    return result.grouped(range(_SHOTS), scores), Transcript("made up", cues)


def using(video: Path, folder: Path) -> Iterator[tuple[str, ...]]:
    each, words = crowded(video)
    scenes = each.grouped(range(0, _SHOTS, _SHOTS_PER_SCENE))
    with chromium() as browser:
        for result in (scenes, replace(each, task="shots")):
            write_review(
                result, path := folder / "crowded.html", video, words, levels=other_levels(result)
            )
            page = browser.new_page(viewport={"width": 1440, "height": 850})
            page.goto(path.as_uri())
            page.wait_for_selector(".tile")
            opened = page.evaluate("performance.now()")
            times = np.array(
                [[page.evaluate(_TIME_KEY, k) for k in "nms"] for _ in range(_REPEATS)]
            )
            size, keys = path.stat().st_size / 1e6, (f"{median(column):.0f}" for column in times.T)
            yield f"{len(result.segments):,} {result.task}", f"{size:.0f}", f"{opened:.0f}", *keys
            page.close()


def main(video: Path) -> None:
    with TemporaryDirectory() as folder:
        print(markdown(("", "CPU seconds", "of a decode", "MB"), writing(video, Path(folder))))
        heading = ("3,000 shots as", "MB", "opens, ms", "next doubt, ms", "merge, ms", "split, ms")
        print(markdown(heading, using(video, Path(folder))))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
