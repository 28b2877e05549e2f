"""Give each result of a batch to its outputs, and keep account of what became of each file."""

import sys
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from scenedet.cli.display import Display
from scenedet.cli.plan import Job
from scenedet.cli.request import Request
from scenedet.cli.summary import Facts, Summary, facts
from scenedet.errors import ScenedetError, show
from scenedet.formats import output
from scenedet.formats.receipts import Receipt
from scenedet.formats.times import clock_time
from scenedet.pipeline.exporting import deliver
from scenedet.pipeline.many import failure
from scenedet.report.table import segment_table
from scenedet.timeline import Segmentation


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
            print(f"warning: {job.path} is damaged from {times}", file=sys.stderr)
        found, written, errors = facts(result), [], []
        receipt = Receipt(corrections=corrections, note={"recipe": recipe, "facts": found})
        progress = partial(self.display.advance, job.path)
        for target in job.targets:
            try:
                paths = deliver(
                    result, target, receipt, self.inputs, self.request.overwrite, progress
                )
                written.append(f"{paths[0]} to {paths[-1].name}" if paths[1:] else str(paths[0]))
            except Exception as error:
                errors.append(failure(target.path, error))
        if self.request.printed == "table":
            self.display.print(f"{segment_table(result)}\n", as_file=False)
        elif self.request.printed:
            text = output.TEXT_FORMATS[f".{self.request.printed}"](result)
            self.display.print(text, as_file=True)
        parts = [status] * (status != "done") + [f"wrote {', '.join(written)}"] * bool(written)
        if errors:
            return self.fail(job.path, errors, found, "; ".join(parts))
        self.close(job.path, found | {"status": status}, "; ".join(parts))

    def fail(self, path: Path, errors: list[ScenedetError], found: Facts, line: str = "") -> None:
        for error in errors:
            show(error)
        line = line or ("failed" if len(self.summary.rows) > 1 else "")
        self.close(path, found | {"status": "failed", "message": " ".join(map(str, errors))}, line)

    def close(self, path: Path, row: Facts, line: str) -> None:
        self.summary.rows[path] = row
        self.display.finish(path, line)


@contextmanager
def delivering(jobs: Sequence[Job], inputs: set[str], request: Request) -> Iterator[Delivery]:
    """The summary is written however the batch ends. If any file failed, the exit status is 1."""
    summary = Summary(job.path for job in jobs)
    try:
        with Display(len(jobs)) as display:
            yield Delivery(request, inputs, display, summary)
    finally:
        if len(jobs) > 1:
            print(summary.tally(), file=sys.stderr)
        if request.summary:
            output.write_with_receipt(request.summary, summary.csv(), Receipt(), request.overwrite)
    if summary.statuses["failed"]:
        raise SystemExit(1)
