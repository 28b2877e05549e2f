"""A result as a timeline with thumbnails, in HTML that needs no script and no style sheet."""

from contextlib import suppress

from scenedet.errors import ScenedetError
from scenedet.media.source import Source
from scenedet.media.stills import stills
from scenedet.report.templates import render
from scenedet.report.thumbnails import data_url, keyframe_seconds
from scenedet.tasks import task_named
from scenedet.timeline import Segmentation

_MOST_CARDS, _MOST_BLOCKS = 48, 500
_PICTURE_WIDTH = 240


def timeline_html(result: Segmentation, video: Source | None = None) -> str:
    """A bar of all the segments, and a card for each of the first 48."""
    shown = result.segments[:_MOST_CARDS]
    times = [keyframe_seconds(segment) for segment in shown]
    pictures = {}
    if video:
        with suppress(ScenedetError):  # The video may have moved, or be sound alone.
            urls = map(data_url, stills(video, sorted(times), _PICTURE_WIDTH))
            pictures = dict(zip(sorted(times), urls, strict=True))
    # Blocks narrower than a pixel would only swell the notebook.
    end = max(result.duration, result.segments[-1].end) or 1
    blocks = {round(s.start / end * _MOST_BLOCKS): n for n, s in enumerate(result.segments)}
    numbers = list(blocks.values())
    starts = [0, *(result.segments[number].start / end for number in numbers[1:])]
    ends = [*starts[1:], result.segments[-1].end / end]
    return render(
        "notebook.html",
        result=result,
        titles=result.titles,
        blocks=list(zip(numbers, starts, ends, strict=True)),
        cards=[(segment, pictures.get(time)) for segment, time in zip(shown, times, strict=True)],
        doubtful_below=task_named(result.task).doubtful_below,
    )
