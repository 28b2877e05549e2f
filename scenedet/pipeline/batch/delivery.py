"""Give each result of a batch to its outputs, and keep account of what became of each file."""

import logging
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from scenedet.errors import ScenedetError
from scenedet.formats.ledger import Origin
from scenedet.formats.output import Output
from scenedet.formats.text import TEXT_FORMATS
from scenedet.formats.times import clock_time
from scenedet.pipeline.batch.display import Display
from scenedet.pipeline.batch.local import failure
from scenedet.pipeline.batch.plan import Job
from scenedet.pipeline.batch.request import Request
from scenedet.pipeline.batch.summary import Facts, Summary, facts
from scenedet.pipeline.exporting import as_manifest, deliver, seen_from
from scenedet.report.table import segment_table
from scenedet.timeline import Segmentation

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Delivery:
    request: Request
    inputs: Collection[str]
    display: Display
    summary: Summary

    def deliver(
        self,
        job: Job,
        result: Segmentation | ScenedetError,
        *,
        recipe: str | None = None,
        corrections: str | None = None,
        status: str = "done",
    ) -> None:
        """An output that cannot be written does not keep back the others."""
        if isinstance(result, ScenedetError):
            return self.fail(job.path, [result], {})
        for span in result.unreadable:
            times = f"{clock_time(span.start)} to {clock_time(span.end)}"
            log.warning("warning: %s is damaged from %s", job.path, times)
        found, written, errors = facts(result), [], []
        origin = Origin(None, corrections, recipe, found if recipe else None)
        progress = partial(self.display.advance, job.path)
        for target in job.targets:
            try:
                paths = deliver(
                    as_manifest(result, target, job.targets),
                    target,
                    origin,
                    self.inputs,
                    self.request.overwrite,
                    progress,
                )
                written.append(f"{paths[0]} to {paths[-1].name}" if paths[1:] else str(paths[0]))
            except Exception as error:
                errors.append(failure(target.path, error))
        if self.request.printed == "table":
            self.display.print(f"{segment_table(result)}\n", as_file=False)
        elif self.request.printed:
            text = TEXT_FORMATS[f".{self.request.printed}"](seen_from(Path(), result))
            self.display.print(text, as_file=True)
        parts = [status] * (status != "done") + [f"wrote {', '.join(written)}"] * bool(written)
        if errors:
            return self.fail(job.path, errors, found, "; ".join(parts))
        self.close(job.path, found | {"status": status}, "; ".join(parts))

    def fail(self, path: Path, errors: list[ScenedetError], found: Facts, line: str = "") -> None:
        for error in errors:
            self.display.fail(error)
        line = line or ("failed" if len(self.summary.rows) > 1 else "")
        self.close(path, found | {"status": "failed", "message": " ".join(map(str, errors))}, line)

    def close(self, path: Path, row: Facts, line: str) -> None:
        self.summary.rows[path] = row
        self.display.finish(path, line)


@contextmanager
def delivering(
    jobs: Sequence[Job], inputs: set[str], request: Request, display: Display
) -> Iterator[Delivery]:
    """The summary is written however the batch ends."""
    summary = Summary(job.path for job in jobs)
    try:
        with display.showing(len(jobs)):
            yield Delivery(request, inputs, display, summary)
    finally:
        if len(jobs) > 1:
            log.info(summary.tally())
        if request.summary:
            Output(request.summary, overwrite=request.overwrite).write_text(summary.csv())
