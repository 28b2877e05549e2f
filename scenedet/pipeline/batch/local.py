"""Work through many videos on this machine's cores."""

import os
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from functools import partial
from itertools import groupby, islice
from pathlib import Path
from threading import Event

from scenedet.errors import ScenedetError
from scenedet.media.video import allowed_cores
from scenedet.timeline import Segmentation

Work = Callable[..., Segmentation]
"""A `Detector`, or anything else that takes a path, `workers` and `progress`."""
Outcomes = Generator[tuple[Path, Segmentation | ScenedetError]]

# A short video spends much of its time in steps that use one core.
_SHORT_BYTES = 32 << 20
_UNWINDING_SECONDS = 0.8


def attempt(work: Work, video: Path, **options: object) -> Segmentation | ScenedetError:
    """Whatever one file does to the program, the others are still wanted."""
    try:
        return work(video, **options)
    except Exception as error:
        return failure(video, error)


def failure(path: Path, error: Exception) -> ScenedetError:
    if isinstance(error, ScenedetError):
        return error
    reason = str(error).strip().partition("\n")[0]
    wrapped = ScenedetError(f"{path} failed with {type(error).__name__}: {reason}")
    wrapped.__cause__ = error
    return wrapped


def on_this_machine(
    work: Work,
    videos: Sequence[Path],
    workers: int | None,
    progress: Callable[[Path, int, int], None],
) -> Outcomes:
    """Long videos one at a time on all cores, and short ones side by side on a core each."""
    stop = Event()

    def report(video: Path, done: int, total: int) -> None:
        if stop.is_set():
            raise KeyboardInterrupt
        progress(video, done, total)

    for is_short, group in groupby(videos, _is_short):
        run, cores = list(group), workers or allowed_cores()
        at_once = min(cores, len(run)) if is_short else 1
        share = workers if at_once == 1 else cores // at_once
        pool, waiting = ThreadPoolExecutor(at_once), iter(run)
        running: dict[Future[Segmentation | ScenedetError], Path] = {}
        try:
            while True:
                # Some wait their turn, so that the cores stay busy while results are written.
                for video in islice(waiting, 2 * at_once - len(running)):
                    hook = partial(report, video)
                    running[pool.submit(attempt, work, video, workers=share, progress=hook)] = video
                if not running:
                    break
                wait(running, 0.5, FIRST_COMPLETED)  # Windows sees Ctrl-C only between waits.
                for future in [future for future in running if future.done()]:
                    yield running.pop(future), future.result()
        finally:
            if running:
                stop.set()
            pool.shutdown(wait=False, cancel_futures=True)
            wait([future for future in running if not future.cancelled()], _UNWINDING_SECONDS)


def _is_short(video: Path) -> bool:
    return not os.path.isfile(video) or video.stat().st_size < _SHORT_BYTES  # noqa: PTH113
