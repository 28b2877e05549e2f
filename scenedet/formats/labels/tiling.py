"""Lay labels on their video: in order, without gaps, on its frames, or else refused."""

from dataclasses import replace

from scenedet.formats.labels.rows import LabelError, Mark
from scenedet.formats.ruler import Ruler
from scenedet.formats.times import clock_time
from scenedet.tasks import task_named
from scenedet.timeline import FILLER, Segment

# Labels in whole seconds round their ends, and sound often outlasts the picture.
_SLACK_SECONDS = 1.0


def check_fit(mark: Mark, duration: float | None, source: str) -> None:
    end = mark.start if mark.end is None else mark.end
    if not 0 <= mark.start <= end < float("inf"):
        raise LabelError(mark.where, f"a segment cannot run from {mark.start:g} s to {end:g} s")
    if duration is not None and end > duration + _SLACK_SECONDS:
        past = mark.start if mark.start > duration else end
        raise LabelError(
            mark.where, f"{clock_time(past)} is past the end of {source}, {clock_time(duration)}"
        )


def tiled(
    marks: list[Mark], task: str, duration: float | None, ruler: Ruler | None
) -> tuple[Segment, ...]:
    """Starts decide. A gap between scenes goes to the next, and one between stories is a filler."""
    marks = sorted(marks, key=lambda mark: mark.start)
    last = marks[-1]
    end = duration if last.end is None else last.end
    if end is None:
        raise LabelError(last.where, "the last segment has no end, so these labels need the video")
    if duration is not None and end > duration - _SLACK_SECONDS:
        end = duration
    # A list of boundaries leaves out the first segment, where a list of segments has a gap.
    is_list = marks[0].end is None
    opened = [Mark(where="", start=0.0)] if is_list else []
    reached: float | None = None if is_list else 0.0
    for mark in marks:
        if reached is not None and mark.start - reached > _SLACK_SECONDS:
            if task_named(task).has_breaks:
                opened.append(Mark(where="", start=reached, kind=FILLER))
            else:
                mark = replace(mark, start=reached, start_frame=None)
        opened.append(mark)
        reached = mark.end
    opened[0] = replace(opened[0], start=0.0, start_frame=0 if last.end_frame else None)
    closing = Mark(where="", start=end, start_frame=last.end_frame)
    edges = [_edge(mark, ruler) for mark in (*opened, closing)]
    return tuple(
        Segment(start, stop, first, after, title=mark.title, text=mark.text, kind=mark.kind)
        for mark, (start, first), (stop, after) in zip(opened, edges, edges[1:], strict=False)
        if start < stop
    )


def _edge(mark: Mark, ruler: Ruler | None) -> tuple[float, int | None]:
    if ruler is None:
        return mark.start, mark.start_frame
    frame = ruler.frame_at(mark.start)
    return ruler.seconds_at(frame), frame
