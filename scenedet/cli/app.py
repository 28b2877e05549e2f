"""The commands and their options. Heavy imports wait until a command runs."""

import os
import sys
from functools import partial
from io import TextIOWrapper
from pathlib import Path
from typing import Annotated

import typer

from scenedet import __version__
from scenedet.cli.batch import run_batch
from scenedet.errors import ScenedetError, one_line_errors

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)

Videos = Annotated[list[Path], typer.Argument(metavar="VIDEO", help="Any file that FFmpeg reads.")]
Outputs = Annotated[
    list[Path] | None,
    typer.Option(
        "-o",
        "--output",
        metavar="FILE",
        help="Write this .json file in place of the table. {name} stands for the video's name.",
    ),
]
Overwrite = Annotated[
    bool, typer.Option("--overwrite", help="Replace corrected labels or foreign files too.")
]
Workers = Annotated[int | None, typer.Option(help="Cores to use. [default: all allowed]")]


def _print_version(asked: bool) -> None:
    if asked:
        print(f"scenedet {__version__}")
        raise typer.Exit


@app.callback()
def _about(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Split video into its scenes. Set SCENEDET_TRACEBACK=1 to see where an error arose."""


@app.command()
def shots(
    videos: Videos, outputs: Outputs = None, overwrite: Overwrite = False, workers: Workers = None
) -> None:
    """Find the cuts, dissolves, fades and wipes."""
    from scenedet.pipeline.shots import detect_shots

    run_batch(partial(detect_shots, workers=workers), videos, outputs or [], overwrite)


@app.command()
def scenes(
    videos: Videos,
    outputs: Outputs = None,
    model: Annotated[
        str, typer.Option(metavar="PATH", help="A model folder that training wrote.")
    ] = "scenes",
    transcript: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Subtitles. [default: those of the video's name]"),
    ] = None,
    detail: Annotated[
        float, typer.Option(help="0.5 gives about half as many scenes, 2 about twice as many.")
    ] = 1.0,
    count: Annotated[int | None, typer.Option(help="Exactly this many scenes.")] = None,
    min_count: Annotated[int | None, typer.Option(help="At least this many scenes.")] = None,
    max_count: Annotated[int | None, typer.Option(help="At most this many scenes.")] = None,
    min_seconds: Annotated[float | None, typer.Option(help="No shorter scene.")] = None,
    max_seconds: Annotated[
        float | None, typer.Option(help="No longer scene. A longer shot is split at a pause.")
    ] = None,
    backbone: Annotated[
        str | None, typer.Option(metavar="NAME", help="Another timm network for the pictures.")
    ] = None,
    backbone_weights: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Its weights, in place of a download.")
    ] = None,
    device: Annotated[str, typer.Option(help="Where the network runs: auto, cpu, cuda.")] = "auto",
    overwrite: Overwrite = False,
    workers: Workers = None,
) -> None:
    """Group the shots into scenes."""
    from scenedet.grouping.limits import Limits
    from scenedet.pipeline.scenes import detect_scenes

    if transcript and len(videos) > 1:
        raise ScenedetError("--transcript takes one video; for more, name each file as its video")
    limits = Limits(
        detail=detail,
        count=count,
        min_count=min_count,
        max_count=max_count,
        min_seconds=min_seconds,
        max_seconds=max_seconds,
    )
    detect = partial(
        detect_scenes,
        model=model,
        limits=limits,
        transcript=transcript,
        backbone=backbone,
        backbone_weights=backbone_weights,
        device=device,
        workers=workers,
    )
    run_batch(detect, videos, outputs or [], overwrite, also_read=transcript)


def main() -> None:
    # Decoders fill the cores. Set before NumPy loads, this also saves starting idle threads.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, TextIOWrapper):  # A file's name may not fit the terminal's encoding.
        sys.stdout.reconfigure(errors="backslashreplace")
    with one_line_errors():
        app()
