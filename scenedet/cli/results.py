"""The commands that take saved results: export and score."""

import json
import math
from pathlib import Path
from typing import Annotated

from typer import Context, Exit, Option

import scenedet
from scenedet.cli import options
from scenedet.errors import ScenedetError
from scenedet.pipeline.batch.request import Request


def export(
    context: Context,
    results: Annotated[
        list[Path], options.paths("RESULT", "Results or labels, or folders of .json results.")
    ],
    outputs: options.Outputs = None,
    copy_to: options.CopyTo = None,
    video: Annotated[
        Path | None,
        Option(metavar="PATH", help="The video, or its folder. [default: beside the result]"),
    ] = None,
    transcript: options.Transcript = None,
    task: options.Task = None,
    printed: options.Format = None,
    summary: options.Summary = None,
    overwrite: options.Overwrite = False,
) -> None:
    """Write a saved or corrected result in other formats."""
    from scenedet.cli.display import Terminal
    from scenedet.pipeline.batch.run import export_all

    done = export_all(results, video, task, Request.of(context.params), Terminal())
    raise Exit(done.has_failures)


def score(
    result: Annotated[Path, options.paths("RESULT", "What was detected.")],
    labels: Annotated[Path, options.paths("LABELS", "The truth: JSON, CSV or chapters.")],
    task: options.Task = None,
    printed: Annotated[str, Option("--format", metavar="EXT", help="table or json.")] = "table",
) -> None:
    """Compare a result with labels."""
    from scenedet.report.table import aligned

    if printed not in ("table", "json"):
        raise ScenedetError(f"the format must be table or json, not {printed}")
    scores = scenedet.score(result, labels, task=task)
    if printed == "json":
        print(json.dumps({name: None if math.isnan(x) else x for name, x in scores.items()}))
    else:
        print(aligned(list(scores.items()), names_first=True))
