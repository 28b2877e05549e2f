"""WebVTT chapters, for web players."""

import html
import re

from scenedet.formats.labels.rows import Mark, at_line, numbered_lines, one_line
from scenedet.formats.times import clock_time, parse_seconds
from scenedet.timeline import Segmentation

# It tells these files from subtitles of the same name.
HEADER = "WEBVTT - chapters"


def dumps(result: Segmentation) -> str:
    cues = (
        f"{number}\n{clock_time(segment.start, 2)} --> {clock_time(segment.end, 2)}\n"
        f"{html.escape(one_line(title), quote=False)}\n"
        for number, (segment, title) in enumerate(
            zip(result.segments, result.titles, strict=True), 1
        )
    )
    return "\n".join([f"{HEADER}\n", *cues])


def read_marks(text: str) -> list[Mark]:
    marks, lines = [], numbered_lines(text)
    for number, line in lines:
        if "-->" not in line:
            continue
        start, _, rest = line.partition("-->")
        stop = number
        while stop < len(lines) and lines[stop][1].strip() and "-->" not in lines[stop][1]:
            stop += 1
        title = re.sub("<[^<>]*>", "", " ".join(line for _, line in lines[number:stop]))
        with at_line(number) as where:
            times = [parse_seconds(time, None) for time in (start, [*rest.split(), ""][0])]
        title = html.unescape(title).strip()
        marks.append(Mark(where=where, start=times[0], end=times[1], title=title or None))
    return marks
