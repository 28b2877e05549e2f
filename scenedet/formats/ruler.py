"""Between a video's seconds, its frames and its timecode."""

import re
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from scenedet.timeline import Segmentation

TIMECODE = r"\d{1,2}[:;]\d\d[:;]\d\d[:;]\d{2,3}"


@dataclass(frozen=True)
class Ruler:
    """`frames` start at `seconds`. Between these points, frames are taken as evenly spread."""

    rate: Fraction
    frames: NDArray
    seconds: NDArray
    start_timecode: str | None = None

    @classmethod
    def of(cls, video: Segmentation, edge_seconds: NDArray | None = None) -> Self | None:
        """None where there is no video. `edge_seconds` has every frame's start, and the end."""
        if video.frame_rate is None:
            return None
        if edge_seconds is not None:
            known = dict(enumerate(edge_seconds))
        else:
            spans = (*video.segments, *video.shots)
            known = {0: 0.0} | {s.start_frame: s.start for s in spans if s.start_frame}
            known |= {s.end_frame: s.end for s in spans if s.end_frame is not None}
            last = max(known)
            if missing := max(round((video.duration - known[last]) * video.frame_rate), 0):
                known[last + missing] = video.duration
        frames, seconds = zip(*sorted(known.items()), strict=True)
        return cls(
            video.frame_rate, np.array(frames, float), np.array(seconds), video.start_timecode
        )

    def frame_at(self, seconds: float) -> int:
        return round(float(np.interp(seconds, self.seconds, self.frames)))

    def seconds_at(self, frame: int) -> float:
        """Past the end, as if the video went on."""
        beyond = max(frame - self.frames[-1], 0) / float(self.rate)
        return round(float(np.interp(frame, self.frames, self.seconds) + beyond), 6)

    @cached_property
    def is_steady(self) -> bool:
        """Whether timecode counts the frames. Editing programs first even out a variable rate."""
        drift = self.seconds[1:] * float(self.rate) - self.frames[1:]
        return not len(drift) or bool(np.ptp(drift) < 1 and abs(drift[0]) < self.rate)

    @property
    def drops_frames(self) -> bool:
        """As the video's own timecode does, or else as is usual at its rate."""
        return can_drop(self.rate) and ";" in (self.start_timecode or ";")

    def timecode_seconds(self, timecode: str) -> float:
        """The moment that a timecode names, counted from the video's own first timecode."""
        drop = ";" in timecode + (self.start_timecode or "")
        count = timecode_count(timecode, self.rate, drop)
        first = timecode_count(self.start_timecode or "0:00:00:00", self.rate, drop)
        after_midnight = count + timecode_count("24:00:00:00", self.rate, drop) - first
        if count >= first:
            count -= first
        elif after_midnight <= self.frames[-1]:
            count = after_midnight
        return self.seconds_at(count) if self.is_steady else float(count / self.rate)


def can_drop(rate: Fraction) -> bool:
    return round(float(rate), 2) in (29.97, 59.94)


def timecode_count(timecode: str, rate: Fraction, drop: bool) -> int:
    """Frames since 00:00:00:00.

    >>> timecode_count("00:10:00;00", Fraction(30000, 1001), True)
    17982
    """
    hours, minutes, seconds, frames = map(int, re.split("[:;.]", timecode))
    base = max(round(rate), 1)
    if minutes > 59 or seconds > 59 or frames >= base:
        raise ValueError(f"'{timecode}' is no timecode at {float(rate):.5g} frames a second")
    minutes += 60 * hours
    dropped = base // 15 * (minutes - minutes // 10) if drop and can_drop(rate) else 0
    return (60 * minutes + seconds) * base + frames - dropped


def timecode_text(count: int, rate: Fraction, drop: bool) -> str:
    """The reverse of `timecode_count`. After midnight it starts again."""
    base, drop = max(round(rate), 1), drop and can_drop(rate)
    skipped = base // 15 * drop  # at the start of each minute but every tenth
    tens, rest = divmod(count, 600 * base - 9 * skipped)
    count += skipped * (9 * tens + max(rest - skipped, 0) // (60 * base - skipped))
    seconds, frames = divmod(count, base)
    clock = f"{seconds // 3600 % 24:02}:{seconds // 60 % 60:02}:{seconds % 60:02}"
    return f"{clock}{';' if drop else ':'}{frames:02}"
