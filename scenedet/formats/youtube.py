"""Chapters to paste into the description of a YouTube video, within its rules."""

import re
from bisect import bisect, insort
from dataclasses import replace
from math import floor

from scenedet.errors import ScenedetError
from scenedet.formats.labels.rows import one_line
from scenedet.tasks import task_named
from scenedet.timeline import Segmentation

_LEAST_SECONDS, _LEAST_CHAPTERS = 10, 3
_DESCRIPTION_BYTES, _TITLE_LETTERS = 5000, 100
_NO_BRACKETS = str.maketrans("<>", "\u2039\u203a")


def dumps(result: Segmentation) -> str:
    """Where boundaries are too close, or too many for a description, the least sure ones go."""
    # A chapter must not start after its first word, and a scene should start nearest to its cut.
    whole = floor if task_named(result.task).is_spoken else round
    starts = [whole(segment.start) for segment in result.segments]
    starts[0], end = 0, int(result.duration)
    lines = [_line(start, title) for start, title in zip(starts, result.titles, strict=True)]
    in_time = list(range(1, len(starts)))
    by_strength = sorted(
        in_time, key=lambda i: (-result.segments[i].confidence, -result.segments[i].duration)
    )
    # Taken in order of time, the most boundaries fit.
    for order in (by_strength, in_time):
        edges, kept, room = [0, end], [0], _DESCRIPTION_BYTES - len(lines[0].encode())
        for index in order:
            start, size = starts[index], len(lines[index].encode())
            place = min(bisect(edges, start), len(edges) - 1)
            gap = min(start - edges[place - 1], edges[place] - start)
            if gap >= _LEAST_SECONDS and size <= room:
                insort(edges, start)
                insort(kept, index)
                room -= size
        if len(kept) >= _LEAST_CHAPTERS:
            _check_dropped(result, kept)
            left = replace(result, segments=tuple(result.segments[index] for index in kept))
            return "".join(map(_line, (starts[index] for index in kept), left.titles, strict=False))
    raise ScenedetError(
        f"YouTube takes {_LEAST_CHAPTERS} or more chapters of {_LEAST_SECONDS} s or more, and "
        f"{result.source} gives {len(kept)}"
    )


def _check_dropped(result: Segmentation, kept: list[int]) -> None:
    """What a person titled is theirs to merge."""
    for index in sorted({*range(len(result.segments))} - {*kept}):
        if (title := result.segments[index].title) and result.is_human_made:
            raise ScenedetError(
                f"YouTube takes chapters of {_LEAST_SECONDS} s or more, in {_DESCRIPTION_BYTES:,} "
                f"bytes, which leaves no room for '{one_line(title)[:40]}' in {result.source}: "
                "merge or lengthen it, or the one before"
            )


def _line(start: int, title: str) -> str:
    hours, minutes, seconds = start // 3600, start // 60 % 60, start % 60
    time = f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes:02}:{seconds:02}"
    # A description may hold no angle brackets, and a time in a title would count as a chapter.
    title = re.sub(r"(?<=\d):(?=\d)", "\ua789", one_line(title).translate(_NO_BRACKETS))
    return f"{time} {title[:_TITLE_LETTERS]}\n"
