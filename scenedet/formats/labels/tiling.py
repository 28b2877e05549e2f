"""Lay labels on their video: in order and on its frames, or else refused."""

from dataclasses import replace

from scenedet.formats.labels.rows import LabelError, Mark
from scenedet.formats.ruler import Ruler
from scenedet.formats.times import clock_time
from scenedet.tasks import task_named
from scenedet.timeline import FILLER, Segment

# Labels in whole seconds round their ends, and sound often outlasts the picture.
_SLACK_SECONDS = 1.0
_FRAME_SECONDS = 0.07  # An end may name the last frame in place of the next one.
_GAP = "a gap"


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
    marks: list[Mark], task: str, duration: float | None, ruler: Ruler | None, keep_gaps: bool
) -> tuple[Segment, ...]:
    """Starts decide. A gap goes to the next scene, or between stories becomes a filler."""
    marks = sorted(marks, key=lambda mark: mark.start)
    last = marks[-1]
    end = duration if last.end is None else last.end
    if end is None:
        raise LabelError(last.where, "the last segment has no end, so these labels need the video")
    is_rounded = all(time % 1 == 0 for mark in marks for time in (mark.start, mark.end or 0))
    slack = _FRAME_SECONDS if keep_gaps and not is_rounded else _SLACK_SECONDS
    if duration is not None and end > duration - slack:
        end = duration
    # A list of boundaries leaves out the first segment, where a list of segments has a gap.
    is_list = marks[0].end is None
    opened = [Mark(where="", start=0.0)] if is_list else []
    reached: float | None = None if is_list else 0.0
    for mark in marks:
        if reached is not None and mark.start - reached > slack:
            if keep_gaps or task_named(task).has_breaks:
                opened.append(Mark(where=_GAP, start=reached, kind=FILLER))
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
        if start < stop and not (keep_gaps and mark.where == _GAP)
    )


def _edge(mark: Mark, ruler: Ruler | None) -> tuple[float, int | None]:
    if ruler is None:
        return mark.start, mark.start_frame
    frame = ruler.frame_at(mark.start)
    return ruler.seconds_at(frame), frame
