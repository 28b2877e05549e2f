"""The commands that detect: scenes, stories, chapters and shots."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Context, Exit, Option

import scenedet
from scenedet.cli import options
from scenedet.pipeline.batch.request import Request
from scenedet.tasks import CHAPTERS, STORIES, Task

if TYPE_CHECKING:
    from scenedet.pipeline.detector import Detector


def scenes(
    context: Context,
    videos: options.Videos,
    outputs: options.Outputs = None,
    copy_to: options.CopyTo = None,
    model: options.Model = "scenes",
    fast: Annotated[
        bool, Option("--fast", help="Decode only keyframes and the frames around each boundary.")
    ] = False,
    transcript: options.Transcript = None,
    transcribe: Annotated[
        bool, Option("--transcribe", help="Recognise the speech of a video without subtitles.")
    ] = False,
    detail: options.Detail = 1.0,
    count: options.Count = None,
    min_count: options.MinCount = None,
    max_count: options.MaxCount = None,
    min_seconds: options.MinSeconds = None,
    max_seconds: options.MaxSeconds = None,
    corrections: Annotated[
        Path | None,
        Option(metavar="FILE", help="A corrected result, whose kept and removed boundaries hold."),
    ] = None,
    backbone: Annotated[
        str | None, Option(metavar="NAME", help="Another timm network for the pictures.")
    ] = None,
    backbone_weights: Annotated[
        Path | None, Option(metavar="FILE", help="Its weights, in place of a download.")
    ] = None,
    device: Annotated[
        str, Option(metavar="NAME", help="Where the network runs: auto, cpu, cuda.")
    ] = "auto",
    start: options.Start = None,
    end: options.End = None,
    crop: options.Crop = None,
    printed: options.Format = None,
    summary: options.Summary = None,
    overwrite: options.Overwrite = False,
    workers: options.Workers = None,
    ray: options.Ray = None,
) -> None:
    """Split videos into scenes."""
    detector = scenedet.SceneDetector(
        model=model,
        limits=_limits(context),
        corrections=corrections,
        fast=fast,
        transcribe=transcribe,
        backbone=backbone,
        backbone_weights=backbone_weights,
        device=device,
    )
    _run(detector, videos, context)


def _spoken(task: Task, detector_name: str, summary: str) -> Callable[..., None]:
    """The commands of the spoken tasks take the same options."""

    def command(
        context: Context,
        programmes: Annotated[
            list[Path],
            options.paths("VIDEO_OR_TRANSCRIPT", "Videos, sound, subtitles, or folders of them."),
        ],
        outputs: options.Outputs = None,
        copy_to: options.CopyTo = None,
        model: options.Model = task.name,
        transcript: options.Transcript = None,
        transcribe: Annotated[
            bool, Option(help="Recognise the speech of a recording without captions.")
        ] = True,
        detail: options.Detail = 1.0,
        count: options.Count = None,
        min_count: options.MinCount = None,
        max_count: options.MaxCount = None,
        min_seconds: options.MinSeconds = None,
        max_seconds: options.MaxSeconds = None,
        start: options.Start = None,
        end: options.End = None,
        crop: options.Crop = None,
        printed: options.Format = None,
        summary: options.Summary = None,
        overwrite: options.Overwrite = False,
        workers: options.Workers = None,
        ray: options.Ray = None,
    ) -> None:
        detector = getattr(scenedet, detector_name)(
            model=model, limits=_limits(context), transcribe=transcribe
        )
        _run(detector, programmes, context)

    command.__name__, command.__doc__ = task.name, summary
    return command


stories = _spoken(STORIES, "StoryDetector", "Split news programmes into stories.")
chapters = _spoken(
    CHAPTERS, "ChapterDetector", "Split talks, podcasts and tutorials into chapters."
)


def shots(
    context: Context,
    videos: options.Videos,
    outputs: options.Outputs = None,
    copy_to: options.CopyTo = None,
    transcript: options.Transcript = None,
    clean: Annotated[
        bool, Option("--clean", help="Leave out the frames of transitions, and blank shots.")
    ] = False,
    min_seconds: Annotated[
        float | None, Option(metavar="S", help="Leave out shorter shots.")
    ] = None,
    max_seconds: Annotated[
        float | None, Option(metavar="S", help="Split longer shots evenly.")
    ] = None,
    drop_long: Annotated[
        bool, Option("--drop-long", help="Leave out the longer shots, in place of splitting them.")
    ] = False,
    start: options.Start = None,
    end: options.End = None,
    crop: options.Crop = None,
    printed: options.Format = None,
    summary: options.Summary = None,
    overwrite: options.Overwrite = False,
    workers: options.Workers = None,
    ray: options.Ray = None,
) -> None:
    """Find the cuts, dissolves, fades and wipes."""
    selection = scenedet.Selection(
        clean=clean, min_seconds=min_seconds, max_seconds=max_seconds, drop_long=drop_long
    )
    _run(scenedet.ShotDetector(selection=selection), videos, context)


def _limits(context: Context) -> scenedet.Limits:
    return scenedet.Limits(**{name: context.params[name] for name in vars(scenedet.Limits())})


def _run(detector: Detector, paths: list[Path], context: Context) -> None:
    from scenedet.cli.display import Terminal
    from scenedet.pipeline.batch.run import detect_all

    summary = detect_all(detector, paths, Request.of(context.params), Terminal())
    raise Exit(summary.has_failures)
