"""Read a result or a person's labels, from any format that holds segments."""

import json
import re
from dataclasses import replace
from pathlib import Path

from numpy.typing import NDArray

from scenedet import bounds
from scenedet.errors import ScenedetError
from scenedet.files import PathLike, read_text
from scenedet.formats import edit_list, ffmetadata, json_file, webvtt
from scenedet.formats.labels import columns, time_list
from scenedet.formats.labels.rows import LabelError, Mark, at_line, numbered_lines
from scenedet.formats.labels.tiling import check_fit, tiled
from scenedet.formats.output import is_detected
from scenedet.formats.ruler import Ruler
from scenedet.media.chapters import embedded_chapters
from scenedet.timeline import Segment, Segmentation, Shot
from scenedet.version import __version__

SUFFIXES = (".json", ".csv", ".tsv", ".ffmeta", ".vtt", ".txt", ".jsonl", ".otio", ".edl")
_OVERLAP_SECONDS = 0.1


def read_labels(
    path: PathLike,
    video: Segmentation | None = None,
    *,
    task: str | None = None,
    edge_seconds: NDArray | None = None,
    keep_gaps: bool = False,
) -> Segmentation:
    """Read our JSON, a table, a chapter file, an edit list, or the chapters inside a video.

    `video` is any result for the video that is labelled. With it the labels get its frames and
    shots, may be timecodes, and are refused if they do not fit. `edge_seconds`, each frame's start,
    makes the frames exact inside shots of variable rate. `task` is for formats that do not say.
    With `keep_gaps`, what lies between the labelled ranges belongs to no segment.
    """
    path = Path(path)
    ruler = Ruler.of(video, edge_seconds) if video else None
    task = task or (video.task if video else "scenes")
    try:
        if path.suffix.lower() == ".json":
            return _from_json(path, video, ruler)
        marks = _marks(path, ruler)
        if not marks:
            raise ScenedetError(f"{path} holds no segments: no chapters, and no line with a time")
        # A transcript ends with its last word, and its programme some time later.
        duration = video.duration if video and (ruler or marks[-1].end is None) else None
        bounds.check_shots(len(marks), path)
        for mark in marks:
            check_fit(mark, duration, video.source if video else "")
            bounds.check_seconds(max(mark.start, mark.end or 0), f"{path}, {mark.where}")
        if not (segments := tiled(marks, task, duration, ruler, keep_gaps)):
            raise LabelError(marks[0].where, "the segment has no length")
    except LabelError as error:
        raise ScenedetError(f"{path}, {error}") from error
    whole = video or Segmentation(task, path.stem, segments[-1].end, None, ())
    is_result = is_detected(path)
    return replace(
        whole,
        task=task,
        segments=segments,
        shots=_unscored(whole.shots),
        edited=None if is_result else True,
        made_by={"version": __version__} if is_result else None,
    )


def _unscored(shots: tuple[Shot, ...]) -> tuple[Shot, ...]:
    return tuple(replace(shot, score=None) for shot in shots)


def _marks(path: Path, ruler: Ruler | None) -> list[Mark]:
    suffix = path.suffix.lower()
    if suffix not in SUFFIXES:
        return [
            Mark(where=f"chapter {n}", start=c.start, end=max(c.start, c.end), title=c.title)
            for n, c in enumerate(embedded_chapters(path), 1)
        ]
    text = read_text(path).lstrip("\ufeff")
    if suffix == ".jsonl":
        return [_json_line(number, line) for number, line in numbered_lines(text) if line.strip()]
    if suffix == ".otio":
        return edit_list.read_otio_marks(text, ruler)
    if suffix == ".edl":
        return edit_list.read_edl_marks(text, ruler)
    if suffix == ".vtt":
        return webvtt.read_marks(text)
    if re.search(r"(?im)^[ \t]*\[CHAPTER\]", text.replace("\r", "\n")):
        return ffmetadata.read_marks(text)
    if marks := ffmetadata.read_ogm_marks(text):
        return marks
    table = columns.read_marks(text, ruler)
    return time_list.read_marks(text, ruler) if table is None else table


def _json_line(number: int, line: str) -> Mark:
    with at_line(number) as where:
        segment = json_file.built(Segment, json.loads(line), "the segment")
    kept = ("start", "end", "start_frame", "end_frame", "title", "kind")
    return Mark(where=where, text=segment.text or None, **{k: getattr(segment, k) for k in kept})


def _from_json(path: Path, video: Segmentation | None, ruler: Ruler | None) -> Segmentation:
    """Ours keeps all that it says, but its frames must be where its seconds are."""
    labels = json_file.read(path)
    bounds.check_seconds(labels.duration, path)
    whole = video if video and ruler else labels
    ruler = ruler or Ruler.of(replace(labels, segments=()) if labels.shots else labels)
    segments: list[Segment] = []
    for where, segment in zip(_places(path, len(labels.segments)), labels.segments, strict=True):
        mark = Mark(where=where, start=segment.start, end=segment.end)
        check_fit(mark, whole.duration, whole.source)
        if segments and segments[-1].end - segment.start > _OVERLAP_SECONDS:
            problem = f"it starts at {segment.start:g} s, before the one above ends: correct both"
            raise LabelError(where, problem)
        segments.append(_framed(segment, where, ruler, whole.source) if ruler else segment)
    labels = replace(labels, segments=tuple(segments))
    if whole is labels:
        return labels
    return replace(
        labels,
        duration=whole.duration,
        frame_rate=whole.frame_rate,
        shots=labels.shots or _unscored(whole.shots),
        partial_shots=(labels if labels.shots else whole).partial_shots,
        start_timecode=labels.start_timecode or whole.start_timecode,
        video=whole.video,
    )


def _framed(segment: Segment, where: str, ruler: Ruler, source: str) -> Segment:
    frames = []
    for seconds, frame in ((segment.start, segment.start_frame), (segment.end, segment.end_frame)):
        frames.append(ruler.frame_at(seconds) if frame is None else frame)
        is_exact = ruler.is_steady or frames[-1] in ruler.frames
        if frame is not None and is_exact and abs(frame - ruler.frame_at(seconds)) > 1:
            raise LabelError(
                where,
                f"frame {frame} of {source} is at {ruler.seconds_at(frame):.3f} s, not at "
                f"{seconds:.3f} s: correct both, or delete the frame",
            )
    return replace(segment, start_frame=frames[0], end_frame=frames[1])


def _places(path: Path, count: int) -> list[str]:
    """The JSON parser keeps no lines, so the segments' keys are looked for in the text."""
    found: list[int] = []
    for number, line in numbered_lines(read_text(path)):
        for key in re.findall(r'(?<!\\)"(segments|start)"\s*:', line):
            found = [0] if key == "segments" else found
            if key == "start" and found:
                found.append(number)
    lines = [f"line {number}, " for number in found[1:]] + [""] * count
    return [f"{line}segment {number}" for number, line in enumerate(lines[:count], 1)]
