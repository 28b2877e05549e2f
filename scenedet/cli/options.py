"""The options that several commands share."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option


def paths(metavar: str, meaning: str) -> Any:
    """One unreadable file is for the batch to report, not a reason to refuse the command."""
    return Argument(metavar=metavar, help=meaning, readable=False, show_default=False)


Videos = Annotated[list[Path], paths("VIDEO", "Files that FFmpeg reads, or folders of them.")]
Outputs = Annotated[
    list[str] | None,
    Option(
        "-o",
        "--output",
        metavar="FILE",
        help="Write this in place of the table: .json .jsonl .csv .vtt .ffmeta .txt (YouTube) "
        ".otio .edl .html (review page) .srt (the words) .npz (embeddings) .m4v (a copy that "
        "browsers play), or for each segment a .jpg .png .webp thumbnail or an .mp4 .mov .mkv "
        "clip. {name} stands for the video's name, {number} for the segment's. May be repeated.",
    ),
]
CopyTo = Annotated[
    str | None,
    Option(metavar="FILE", help="Write a copy with the chapters inside, without re-encoding."),
]
Format = Annotated[
    str | None,
    Option("--format", metavar="EXT", help="Print this format, such as json, jsonl or csv."),
]
Summary = Annotated[
    Path | None, Option(metavar="FILE", help="Write a CSV with each file's status and doubts.")
]
Overwrite = Annotated[
    bool, Option("--overwrite", help="Replace corrected, foreign and up-to-date files too.")
]
Workers = Annotated[
    int | None, Option(metavar="N", help="Cores to use. [default: all; with --ray, 1 a video]")
]
Ray = Annotated[
    str | None,
    Option(metavar="ADDRESS", help="Spread the videos over a Ray cluster: HOST:PORT, auto, local."),
]
Transcript = Annotated[
    Path | None, Option(metavar="FILE", help="Subtitles. [default: beside or inside the video]")
]
Start = Annotated[
    str | None,
    Option(metavar="TIME", help="Begin here, such as 75.5 or 1:15.5. Times stay the file's."),
]
End = Annotated[str | None, Option(metavar="TIME", help="Stop here.")]
Crop = Annotated[
    str | None, Option(metavar="W:H:X:Y", help="Look at this part of the picture alone, in pixels.")
]
Model = Annotated[str, Option(metavar="PATH", help="A model folder that training wrote.")]
Task = Annotated[
    str | None,
    Option(metavar="NAME", help="scenes, stories, chapters or shots, where the files do not say."),
]
Detail = Annotated[
    float, Option(metavar="X", help="0.5 gives about half as many segments, 2 twice as many.")
]
Count = Annotated[int | None, Option(metavar="N", help="Exactly this many segments.")]
MinCount = Annotated[int | None, Option(metavar="N", help="At least this many segments.")]
MaxCount = Annotated[int | None, Option(metavar="N", help="At most this many segments.")]
MinSeconds = Annotated[float | None, Option(metavar="S", help="No shorter segment.")]
MaxSeconds = Annotated[float | None, Option(metavar="S", help="No longer segment.")]
