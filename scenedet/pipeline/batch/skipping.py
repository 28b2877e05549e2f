"""Pass over the videos whose outputs are up to date, or were corrected by a person."""

import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from scenedet.errors import ScenedetError
from scenedet.features.cache import digest, file_identity
from scenedet.features.excerpt import Part
from scenedet.formats.labels.beside import holds_labels
from scenedet.formats.labels.reading import SUFFIXES, read_labels
from scenedet.formats.ledger import Origin
from scenedet.formats.output import Output, was_written_here
from scenedet.media.source import content_checksum
from scenedet.media.transcript import is_transcript, transcript_beside
from scenedet.pipeline.batch.delivery import Delivery
from scenedet.pipeline.batch.plan import Job
from scenedet.pipeline.batch.summary import Facts, facts
from scenedet.pipeline.detector import Detector
from scenedet.pipeline.matching import is_original
from scenedet.pipeline.saved import load
from scenedet.pipeline.targets import NEEDING_WORDS
from scenedet.version import __version__


def recipe_for(video: Path, detector: Detector, transcript: Path | None, part: Part) -> str | None:
    """Changes whenever the result might. None for a file that cannot be read."""
    with suppress(ScenedetError, OSError):
        words = transcript or transcript_beside(video)
        files = [(path.name, file_identity(path)) for path in (video, words) if path]
        encoding = os.environ.get("SCENEDET_ENCODING")
        return digest(
            __version__,
            detector.task.name,
            detector.settings,
            detector.networks,
            encoding,
            files,
            part,
        )
    return None


def is_settled(job: Job, recipe: str | None, delivery: Delivery) -> bool:
    """Whether the video needs no detection, because its outputs are corrected or up to date."""
    corrected = _corrected_output(job)
    if not job.is_one_of_many:
        # A file that scenedet never wrote may yet turn out to be just what would be written.
        if corrected and was_written_here(corrected):
            Output(corrected).check()
        return False
    if corrected:
        _keep_corrections(job, corrected, recipe, delivery)
        return True
    origins = [target.output(Origin(recipe=recipe)).current() for target in job.targets]
    if delivery.request.printed or not all(origins):
        return False
    row = (origins[0] and origins[0].facts) or {}
    delivery.close(job.path, row | {"status": "up to date"}, "up to date")
    return True


def _keep_corrections(job: Job, corrected: Path, recipe: str | None, delivery: Delivery) -> None:
    """The other outputs follow a corrected JSON. Beside other corrected files, they stay."""
    if not holds_labels(corrected):
        Output(corrected).check()
    if corrected.suffix.lower() != ".json":
        why = "" if was_written_here(corrected) else ", since scenedet did not write it here"
        row: Facts = {"status": "corrected", "message": f"{corrected} is kept{why}"}
        return delivery.close(job.path, row, f"corrected; {row['message']}")
    labels, request = read_labels(corrected), delivery.request
    if not is_original(labels, job.path):
        raise ScenedetError(f"{corrected} corrects another video than {job.path}, and is kept")
    video = labels.video_checksum or (
        None if is_transcript(job.path) else content_checksum(job.path)
    )
    origin = Origin(video, corrected.name, digest(recipe, file_identity(corrected)))
    others = [
        target
        for target in job.targets
        if target.path != corrected
        and not (output := target.output(origin)).current()
        and not output.holds_work()
    ]
    if not others and not request.printed:
        row = facts(labels) | {"status": "corrected"}
        return delivery.close(job.path, row, f"corrected; {corrected} is kept")
    transcribe = any(target.suffix in NEEDING_WORDS for target in others)
    result = load(corrected, video=job.path, transcript=request.transcript, transcribe=transcribe)
    job = replace(job, targets=others)
    delivery.deliver(
        job, result, recipe=origin.recipe, corrections=origin.corrections, status="corrected"
    )


def _corrected_output(job: Job) -> Path | None:
    """An output that holds a person's work, and by preference the JSON, which holds it all."""
    found = [t.path for t in job.targets if t.suffix in SUFFIXES and t.output().holds_work()]
    return min(found, key=lambda path: path.suffix.lower() != ".json", default=None)
