"""Run a detector over the videos of one command, and deliver each result."""

import logging
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from scenedet.errors import ScenedetError, show
from scenedet.formats import output
from scenedet.report.table import clock_time, segment_table
from scenedet.timeline import Segmentation


def run_batch(
    detect: Callable[..., Segmentation],
    videos: list[Path],
    patterns: list[Path],
    overwrite: bool,
    also_read: Path | None = None,
) -> None:
    """A video that fails is reported, the rest go on, and the exit status is 1."""
    targets = [[Path(str(p).replace("{name}", video.stem)) for p in patterns] for video in videos]
    _check_targets(targets, [*videos, also_read] if also_read else videos, overwrite)
    failed = False
    for video, files in zip(videos, targets, strict=True):
        try:
            with _progress_bar(video) as progress:
                result = detect(video, progress=progress)
            for span in result.unreadable:
                times = f"{clock_time(span.start)} to {clock_time(span.end)}"
                print(f"warning: {video} is damaged from {times}", file=sys.stderr)
            for file in files:
                output.write(result, file)
                print(f"wrote {file}", file=sys.stderr)
            if not files:
                print(segment_table(result))
        except ScenedetError as error:
            show(error)
            failed = True
    if failed:
        raise SystemExit(1)


def _check_targets(targets: list[list[Path]], inputs: list[Path], overwrite: bool) -> None:
    """Before any work, so that a mistake in a name costs nothing."""
    taken, read = set(), {path.resolve() for path in inputs}
    for file in (file for files in targets for file in files):
        if file.resolve() in read:
            raise ScenedetError(f"cannot write {file}: it is one of the inputs")
        if file.resolve() in taken:
            raise ScenedetError(
                f"two results would go to {file}: put {{name}} in the output's name, "
                "and give videos of the same name a command each"
            )
        taken.add(file.resolve())
        output.check_target(file, overwrite)


@contextmanager
def _progress_bar(video: Path) -> Iterator[Callable[[int, int], None] | None]:
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    # Unlike a new handler, the last resort follows standard error when the bar takes it over.
    logging.getLogger("scenedet").setLevel(logging.INFO)
    if logging.lastResort:
        logging.lastResort.setLevel(logging.INFO)
    with Progress(console=Console(stderr=True), transient=True, refresh_per_second=4) as bar:
        task = bar.add_task(escape(video.name), total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total or None)
