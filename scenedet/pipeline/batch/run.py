"""Run one command over its files. A file that fails is reported, and the rest go on."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

from scenedet.errors import ScenedetError
from scenedet.features.excerpt import Part
from scenedet.media.transcript import is_transcript
from scenedet.pipeline import folders
from scenedet.pipeline.batch.delivery import delivering
from scenedet.pipeline.batch.display import Display
from scenedet.pipeline.batch.local import Outcomes, attempt, on_this_machine
from scenedet.pipeline.batch.plan import Job, plan
from scenedet.pipeline.batch.request import Request
from scenedet.pipeline.batch.skipping import is_settled, recipe_for
from scenedet.pipeline.batch.summary import Summary
from scenedet.pipeline.detector import Detector
from scenedet.pipeline.matching import VideoFolder
from scenedet.pipeline.saved import load
from scenedet.pipeline.targets import NEEDING_WORDS
from scenedet.timeline import Segmentation


def detect_all(
    detector: Detector, paths: Sequence[Path], request: Request, display: Display
) -> Summary:
    find = folders.programmes_in if detector.task.is_spoken else folders.videos_in
    part = Part.of(request.start, request.end, request.crop)
    jobs, inputs = plan(paths, find, request)
    transcript = request.transcript and request.transcript.absolute()
    with delivering(jobs, inputs, request, display) as delivery, ExitStack() as stack:
        due: dict[Path, tuple[Job, str | None]] = {}
        for job in jobs:
            recipe = (
                recipe_for(job.path, detector, transcript, part) if job.is_one_of_many else None
            )
            try:
                if request.overwrite or not is_settled(job, recipe, delivery):
                    due[job.path] = job, recipe
            except ScenedetError as error:
                delivery.deliver(job, error)
        work = partial(
            detector, transcript=transcript, start=request.start, end=request.end, crop=request.crop
        )
        if request.ray and due:
            from scenedet.pipeline.batch.cluster import connected, on_cluster

            stack.enter_context(connected(request.ray, request.workers or 1))
            outcomes = on_cluster(work, list(due), request.workers)
        else:
            outcomes = on_this_machine(work, list(due), request.workers, display.advance)
        with closing(outcomes):
            for path, outcome in _in_order(outcomes, list(due)) if request.printed else outcomes:
                delivery.deliver(due[path][0], outcome, recipe=due[path][1])
    return delivery.summary


def export_all(
    paths: Sequence[Path], video: Path | None, task: str | None, request: Request, display: Display
) -> Summary:
    def results_in(folder: Path) -> list[Path]:
        files = folders.files_in(folder)
        return [
            path for path in files if path.suffix.lower() == ".json" and not is_transcript(path)
        ]

    jobs, inputs = plan(paths, results_in, request)
    if video and video.is_file() and len(jobs) > 1:
        raise ScenedetError("--video takes a folder where there are several results")
    suffixes = [f".{request.printed}", *(t.suffix for job in jobs for t in job.targets)]
    place = VideoFolder(video) if video and video.is_dir() else video
    work = partial(
        load,
        video=place,
        transcript=request.transcript,
        task=task,
        transcribe=not NEEDING_WORDS.isdisjoint(suffixes),
    )
    with delivering(jobs, inputs, request, display) as delivery:
        for job in jobs:
            result = attempt(work, job.path, progress=partial(display.advance, job.path))
            is_human_made = isinstance(result, Segmentation) and result.is_human_made
            delivery.deliver(job, result, corrections=job.path.name if is_human_made else None)
    return delivery.summary


def _in_order(
    outcomes: Outcomes, order: list[Path]
) -> Iterator[tuple[Path, Segmentation | ScenedetError]]:
    early: dict[Path, Segmentation | ScenedetError] = {}
    for path in order:
        while path not in early:
            early.update([next(outcomes)])
        yield path, early.pop(path)
