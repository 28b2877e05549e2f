"""Write PySceneDetect's scene list, whose frames count from 1 and include the last."""

from math import floor

from scenedet.formats.spreadsheet import csv_text
from scenedet.formats.times import clock_time
from scenedet.timeline import Segment, Segmentation

HEADER = (
    "Scene Number",
    *("Start Frame", "Start Timecode", "Start Time (seconds)"),
    *("End Frame", "End Timecode", "End Time (seconds)"),
    *("Length (frames)", "Length (timecode)", "Length (seconds)"),
)


def dumps(result: Segmentation) -> str:
    """Columns for titles and kinds follow, where segments have them."""
    extra = [name for name in ("title", "kind") if any(getattr(s, name) for s in result.segments)]
    rows = (
        (number, *_times(segment), *(getattr(segment, name) for name in extra))
        for number, segment in enumerate(result.segments, 1)
    )
    return csv_text([(*HEADER, *map(str.capitalize, extra)), *rows])


def _times(segment: Segment) -> list[object]:
    frames: tuple[int | None, ...] = (None, None, None)
    if segment.start_frame is not None and segment.end_frame is not None:
        frames = segment.start_frame + 1, segment.end_frame, segment.end_frame - segment.start_frame
    # A time that is rounded up lies after its frame's start, and `ffmpeg -ss` would skip the frame.
    start, end = (floor(1000 * seconds + 1e-3) / 1000 for seconds in (segment.start, segment.end))
    times = start, end, segment.duration
    return [
        cell
        for frame, seconds in zip(frames, times, strict=True)
        for cell in (frame, clock_time(seconds, 2), f"{seconds:.3f}")
    ]
