"""Before any work: which files a command reads, and which it writes."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from os.path import realpath
from pathlib import Path

from scenedet.errors import ScenedetError
from scenedet.formats.output import Output
from scenedet.formats.text import TEXT_FORMATS
from scenedet.pipeline.batch.request import Request
from scenedet.pipeline.exporting import check_inputs
from scenedet.pipeline.targets import Target, video_fields

_JOINABLE = ("table", "json", "jsonl")


@dataclass(frozen=True)
class Job:
    """One input and its outputs."""

    path: Path
    targets: list[Target]

    @property
    def is_one_of_many(self) -> bool:
        """Outputs named after their video are passed over where one named outright is refused."""
        return bool(self.targets) and all(target.is_per_video for target in self.targets)


def plan(
    paths: Sequence[Path], find: Callable[[Path], list[Path]], request: Request
) -> tuple[list[Job], set[str]]:
    """The jobs, and the inputs that no output may replace. A mistake in a name costs nothing."""
    jobs: dict[Path, Job] = {}
    found_in_folders: set[Path] = set()
    for given in paths:
        root = given if os.path.isdir(given) else None  # noqa: PTH112  (it never raises)
        if not (files := find(root) if root else [given]):
            raise ScenedetError(f"the folder {root} holds no file for this command")
        for path in files:
            fields = video_fields(path, root)
            targets = [Target(pattern, fields) for pattern in request.outputs]
            if request.copy_to:
                targets.append(Target(request.copy_to, fields, is_copy=True))
            jobs.setdefault(path.absolute(), Job(path, targets))
            found_in_folders.update([path] * bool(root))
    # What an earlier run wrote into a folder is not there to be split again.
    written = {
        realpath(file)
        for job in jobs.values()
        for t in job.targets
        if t.is_media
        for file in t.output().written()
    }
    kept = [
        j
        for j in jobs.values()
        if j.path not in found_in_folders or realpath(j.path) not in written
    ]
    inputs = {realpath(path) for path in (*(job.path for job in kept), request.transcript) if path}
    _check_request(request, len(kept), inputs)
    taken = {realpath(request.summary): "the summary"} if request.summary else {}
    for job in kept:
        for target in job.targets:
            check_inputs([target.path], inputs)
            target.check()
            if (name := realpath(target.path)) in taken:
                raise ScenedetError(
                    f"{taken[name]} and {job.path} would both go to {target.path}: put {{name}} in "
                    "the output's name, or {path} or {ext} where names repeat"
                )
            taken[name] = str(job.path)
    return kept, inputs


def _check_request(request: Request, count: int, inputs: set[str]) -> None:
    if request.transcript and count > 1:
        raise ScenedetError("--transcript takes one video; for more, name each file as its video")
    formats = ("table", *(suffix[1:] for suffix in TEXT_FORMATS))
    if request.printed not in (None, *(formats if count == 1 else _JOINABLE)):
        known = ", ".join(formats) if count == 1 else f"{', '.join(_JOINABLE)} for several files"
        raise ScenedetError(f"the format must be one of {known}, not {request.printed}")
    if request.summary:
        check_inputs([request.summary], inputs)
        if request.summary.suffix.lower() != ".csv" or request.summary.is_dir():
            raise ScenedetError(f"cannot write {request.summary}: the summary is a .csv file")
        Output(request.summary, overwrite=request.overwrite).check()
