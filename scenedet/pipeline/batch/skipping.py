"""Pass over the videos whose outputs are up to date, or were corrected by a person."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from scenedet.errors import ScenedetError
from scenedet.features.cache import digest, file_identity
from scenedet.formats import output
from scenedet.formats.labels.beside import holds_labels
from scenedet.formats.labels.reading import SUFFIXES, read_labels
from scenedet.formats.receipts import Receipt, key
from scenedet.media.transcript import transcript_beside
from scenedet.pipeline.batch.delivery import Delivery
from scenedet.pipeline.batch.plan import Job
from scenedet.pipeline.batch.summary import Facts, facts
from scenedet.pipeline.detector import Detector
from scenedet.pipeline.saved import load
from scenedet.version import __version__


def recipe_for(video: Path, detector: Detector, transcript: Path | None) -> str | None:
    """Changes whenever the result might. None for a file that cannot be read."""
    with suppress(ScenedetError, OSError):
        words = transcript or transcript_beside(video)
        files = [(key(path), file_identity(path)) for path in (video, words) if path]
        return digest(__version__, detector.task.name, detector.settings, detector.networks, files)
    return None


def is_settled(job: Job, recipe: str | None, delivery: Delivery) -> bool:
    """Whether the video needs no detection, because its outputs are corrected or up to date."""
    corrected = _corrected_output(job)
    if not job.is_one_of_many:
        # A file without a receipt may yet turn out to be just what would be written.
        if corrected and (corrected.suffix.lower() == ".json" or Receipt.of(corrected).files):
            raise output.refusal(corrected)
        return False
    if corrected:
        _keep_corrections(job, corrected, recipe, delivery)
        return True
    receipts = [Receipt.of(target.path) for target in job.targets]
    if delivery.request.printed or not all(receipt.is_current(recipe) for receipt in receipts):
        return False
    delivery.close(job.path, receipts[0].note["facts"] | {"status": "up to date"}, "up to date")
    return True


def _keep_corrections(job: Job, corrected: Path, recipe: str | None, delivery: Delivery) -> None:
    """The other outputs follow a corrected JSON. Beside other corrected files, they stay."""
    if not holds_labels(corrected):
        raise output.refusal(corrected)
    if corrected.suffix.lower() != ".json":
        why = "" if Receipt.of(corrected).files else ", since scenedet did not write it here"
        row: Facts = {"status": "corrected", "message": f"{corrected} is kept{why}"}
        return delivery.close(job.path, row, f"corrected; {row['message']}")
    origin, request = key(corrected), delivery.request
    recipe = digest(recipe, file_identity(corrected))
    others = [
        target
        for target in job.targets
        if target.path != corrected
        and not (receipt := Receipt.of(target.path)).is_current(recipe)
        and not output.is_protected(target.path, receipt, origin)
    ]
    if not others and not request.printed:
        row = facts(read_labels(corrected)) | {"status": "corrected"}
        return delivery.close(job.path, row, f"corrected; {corrected} is kept")
    transcribe = any(target.suffix == output.SUBTITLES for target in others)
    result = load(corrected, video=job.path, transcript=request.transcript, transcribe=transcribe)
    job = replace(job, targets=others)
    delivery.deliver(job, result, recipe=recipe, corrections=origin, status="corrected")


def _corrected_output(job: Job) -> Path | None:
    """An output that holds a person's work, and by preference the JSON, which holds it all."""
    found = [
        target.path
        for target in job.targets
        if target.suffix in SUFFIXES and output.is_protected(target.path, Receipt.of(target.path))
    ]
    return min(found, key=lambda path: path.suffix.lower() != ".json", default=None)
