"""Timelines for editing programs: OpenTimelineIO, and CMX 3600 EDL."""

import os
import re
from fractions import Fraction
from pathlib import PurePath
from types import ModuleType
from typing import Any
from urllib.parse import quote

from scenedet.errors import ScenedetError, needing_packages
from scenedet.formats.labels.rows import Mark, at_line, numbered_lines, one_line
from scenedet.formats.ruler import TIMECODE, Ruler, timecode_count, timecode_text
from scenedet.formats.times import parse_seconds
from scenedet.timeline import Segmentation

_RATE_WITHOUT_VIDEO = Fraction(25)
_EDL_BASES = (24, 25, 30, 48, 50, 60)
_REEL_LETTERS, _GENERATED_REELS = 32, ("BL", "BLACK", "BARS")
_EVENT = re.compile(rf"\s*\d+\s+\S+\s+(\S+)\s+\w+\s+(?:\d+\s+)?({TIMECODE})\s+({TIMECODE})\s")
_TITLE = re.compile(rf"\*\s*(?:(?:FROM|TO) CLIP NAME:|LOC:\s*{TIMECODE}\s+\w+)(.*)", re.IGNORECASE)
_Spans = list[tuple[int, int, str]]


def otio_library() -> ModuleType:
    with needing_packages("an .otio file"):
        import opentimelineio
    return opentimelineio


def dumps_otio(result: Segmentation) -> str:
    otio = otio_library()

    rate = result.frame_rate or _RATE_WITHOUT_VIDEO
    first, spans, end = _counts(result, rate)
    timeline = otio.schema.Timeline(one_line(result.source))
    timeline.global_start_time = otio.opentime.RationalTime(first, float(rate))
    media = otio.schema.ExternalReference(_url(result), _range(first, end, float(rate)))
    for name, kind in (("V1", "Video"), ("A1", "Audio")):
        track = _track(spans, first, float(rate), media)
        track.name, track.kind = name, kind
        timeline.tracks.append(track)
    return otio.core.serialize_json_to_string(timeline, indent=1)


def dumps_edl(result: Segmentation) -> str:
    """Record times are the source's, as programs expect that cut a whole master by an EDL.

    The reel and the clip name tell an editing program the file, and a locator carries the title.
    """
    (rate, drop, _), (reel, file) = edl_clock(result), edl_names(result)
    lines = [f"TITLE: {one_line(result.source)}", f"FCM: {'' if drop else 'NON-'}DROP FRAME", ""]
    for number, (*span, title) in enumerate(_counts(result, rate)[1], 1):
        start, stop = (timecode_text(count, rate, drop) for count in span)
        lines += [
            f"{number:03}  {reel:<8} AA/V  C        {start} {stop} {start} {stop}",
            f"* FROM CLIP NAME: {file}",
            f"* LOC: {start} GREEN   {title}",
            "",
        ]
    return "\n".join(lines)


def edl_clock(result: Segmentation) -> tuple[Fraction, bool, int]:
    """The rate of an EDL's timecode, whether it drops frames, and its count at the start."""
    rate = result.frame_rate or _RATE_WITHOUT_VIDEO
    if round(rate) not in _EDL_BASES:  # Timecode has no such rate, so times stand in for frames.
        rate = Fraction(next((b for b in _EDL_BASES if b % round(rate or 1) == 0), 30))
    ruler = Ruler.of(result)
    drop = bool(ruler and ruler.rate == rate and ruler.drops_frames)
    return rate, drop, _first_count(result, ruler, rate)


def edl_names(result: Segmentation) -> tuple[str, str]:
    """The reel and the clip name."""
    file = PurePath(one_line(result.video.name if result.video else result.source))
    reel = re.sub(r"\W", "_", file.stem, flags=re.ASCII)[:_REEL_LETTERS]
    return reel if reel.strip("_") and reel not in _GENERATED_REELS else "AX", str(file)


def _first_count(result: Segmentation, ruler: Ruler | None, rate: Fraction) -> int:
    if not ruler or not (timecode := ruler.start_timecode):
        return 0
    try:
        first = timecode_count(timecode, ruler.rate, ruler.drops_frames)
    except ValueError as error:
        raise ScenedetError(f"{result.source} cannot start at {timecode!r}") from error
    return round(first * round(rate) / max(round(ruler.rate), 1))


def _counts(result: Segmentation, rate: Fraction) -> tuple[int, _Spans, int]:
    """In frames since timecode zero: the video's start, each segment with its title, the end."""
    ruler = Ruler.of(result)
    first = _first_count(result, ruler, rate)

    def counted(seconds: float) -> int:
        if ruler and ruler.rate == rate and ruler.is_steady:
            return first + ruler.frame_at(seconds)
        return first + round(seconds * rate)

    spans, reached = [], first
    for segment, title in zip(result.segments, result.titles, strict=True):
        start, stop = max(counted(segment.start), reached), counted(segment.end)
        if start < stop:
            spans.append((start, reached := stop, one_line(title)))
    return first, spans, counted(result.duration)


def _track(spans: _Spans, origin: int, rate: float, media: Any) -> Any:
    """Each clip lies where it is in the video, with a gap where a person took a segment out."""
    from opentimelineio import schema

    track = schema.Track()
    for start, stop, title in spans:
        if origin < start:
            track.append(schema.Gap(source_range=_range(origin, start, rate)))
        track.append(schema.Clip(title, media.clone(), _range(start, origin := stop, rate)))
    return track


def _range(start: int, end: int, rate: float) -> Any:
    from opentimelineio.opentime import RationalTime, TimeRange

    return TimeRange(RationalTime(start, rate), RationalTime(end - start, rate))


def _url(result: Segmentation) -> str:
    return quote(os.fsencode(result.video.as_posix() if result.video else one_line(result.source)))


def read_otio_marks(text: str, ruler: Ruler | None) -> list[Mark]:
    """The parts of the video that the first video track shows."""
    otio, marks = otio_library(), []
    with at_line(1):
        try:
            tracks = otio.core.deserialize_json_from_string(text).video_tracks()
            clips = [(clip, clip.trimmed_range()) for clip in tracks[0].find_clips()]
        except (otio.exceptions.OTIOError, AttributeError, IndexError, KeyError) as error:
            raise ValueError("it is no timeline with a video track") from error
    for number, (clip, span) in enumerate(clips, 1):
        whole = clip.media_reference.available_range
        origin = whole.start_time if whole else otio.opentime.RationalTime()
        start, end = (
            (time - origin).to_seconds() for time in (span.start_time, span.end_time_exclusive())
        )
        if ruler and ruler.is_steady:
            start, end = (ruler.seconds_at(round(time * ruler.rate)) for time in (start, end))
        marks.append(Mark(where=f"clip {number}", start=start, end=end, title=clip.name or None))
    return marks


def read_edl_marks(text: str, ruler: Ruler | None) -> list[Mark]:
    """The source times of the video events. A locator's title outranks the clip's name."""
    events: list[dict[str, Any]] = []
    drop = is_video = False
    for number, line in numbered_lines(text):
        if line.strip().upper().startswith("FCM"):
            drop = "NON" not in line.upper()
        elif (name := _TITLE.match(line)) and is_video:
            events[-1]["title"] = name[1].strip() or None
        elif re.match(r"\s*\d", line):
            with at_line(number) as where:
                if not (event := _EVENT.match(line)):
                    raise ValueError("it is no EDL event")
                if is_video := bool({"V", "B"} & set(event[1].upper())):
                    codes = [c[:-3] + ";" + c[-2:] if drop else c for c in event.groups()[1:]]
                    start, end = (parse_seconds(code, ruler) for code in codes)
                    events.append({"where": where, "start": start, "end": end})
    return [Mark(**event) for event in events if event["start"] != event["end"]]
