"""The part of a recording that a user asks for, and the way between its clock and the file's."""

import math
from dataclasses import dataclass, replace
from typing import Self

from scenedet.errors import ScenedetError
from scenedet.formats.times import clock_time, parse_seconds
from scenedet.media.area import Crop
from scenedet.media.decode.frame_index import ROUNDING_SECONDS, FrameIndex
from scenedet.timeline import Segmentation, Shot, Span
from scenedet.transcript import Cue, Transcript

Time = float | str
"""Seconds, or a time such as `1:15.5`."""


@dataclass(frozen=True)
class Part:
    """A stretch of the file's clock, and a part of the picture."""

    start: float = 0.0
    end: float = math.inf
    crop: Crop | None = None

    @classmethod
    def of(cls, start: Time | None, end: Time | None, crop: str | None) -> Self:
        first, last = _seconds("start", start, 0.0), _seconds("end", end, math.inf)
        if not 0 <= first < last:
            raise ScenedetError(f"a part cannot run from {first:g} s to {last:g} s")
        return cls(first, last, None if crop is None else Crop.parse(crop))

    @property
    def is_excerpt(self) -> bool:
        return self.start > 0 or self.end < math.inf

    def given(self) -> dict[str, float | str]:
        crop = self.crop and str(self.crop)
        values = {"start": self.start, "end": self.end < math.inf and self.end, "crop": crop}
        return {name: value for name, value in values.items() if value}

    def check_within(self, seconds: float, label: str) -> None:
        if self.start + ROUNDING_SECONDS >= seconds:
            raise ScenedetError(
                f"the start {clock_time(self.start)} is past the end of {label}, "
                f"{clock_time(seconds)}"
            )


@dataclass(frozen=True)
class Excerpt:
    """Where a part lies. In a video, that is on the edges of `frames`."""

    start: float
    end: float
    frames: range = range(0)
    index: FrameIndex | None = None

    @classmethod
    def in_video(cls, part: Part, index: FrameIndex) -> Self:
        edges = index.edge_seconds
        first = int(edges[1:-1].searchsorted(part.start + ROUNDING_SECONDS, "right"))
        stop = max(int(edges[:-1].searchsorted(part.end - ROUNDING_SECONDS)), first + 1)
        return cls(float(edges[first]), float(edges[stop]), range(first, stop), index)

    def words_of(self, words: Transcript) -> Transcript:
        """The cues whose middle is inside, on the excerpt's clock."""
        inside = (cue for cue in words.cues if self.start <= (cue.start + cue.end) / 2 < self.end)
        cues = tuple(Cue(cue.start, min(cue.end, self.end), cue.text) for cue in inside)
        return replace(words, cues=cues).earlier_by(self.start)

    def on_the_files_clock(self, result: Segmentation) -> Segmentation:
        segments = (
            replace(self._moved(s), keyframe=None if s.keyframe is None else self._at(s.keyframe))
            for s in result.segments
        )
        return replace(
            result,
            duration=float(self.index.edge_seconds[-1])
            if self.index
            else self._at(result.duration),
            segments=tuple(segments),
            finer=tuple(map(self._moved, result.finer)),
            shots=tuple(map(self._moved_shot, result.shots)),
            unreadable=tuple(map(self._moved, result.unreadable)),
            transcript=result.transcript and result.transcript.earlier_by(-self.start),
        )

    def on_its_own_clock(self, result: Segmentation) -> Segmentation:
        """The inverse, for a result of this same excerpt."""
        back = Excerpt(-self.start, 0, range(-self.frames.start, 0))
        return back.on_the_files_clock(replace(result, duration=self.end, transcript=None))

    def _at(self, seconds: float) -> float:
        return round(seconds + self.start, 6)

    def _moved[S: Span](self, span: S) -> S:
        first, stop = (
            None if frame is None else frame + self.frames.start
            for frame in (span.start_frame, span.end_frame)
        )
        start, end = self._at(span.start), self._at(span.end)
        return replace(span, start=start, end=end, start_frame=first, end_frame=stop)

    def _moved_shot(self, shot: Shot) -> Shot:
        opening, first = shot.transition, self.frames.start
        opening = opening and replace(
            opening, start_frame=opening.start_frame + first, end_frame=opening.end_frame + first
        )
        return replace(self._moved(shot), transition=opening)


def _seconds(name: str, time: Time | None, default: float) -> float:
    try:
        return (
            default
            if time is None
            else parse_seconds(time, None)
            if isinstance(time, str)
            else float(time)
        )
    except ValueError:
        raise ScenedetError(f"{name} must be a time, such as 75.5 or 1:15.5, not {time}") from None
