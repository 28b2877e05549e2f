"""Shots made fit to be clips: without transitions or blank frames, and of a wanted length."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from scenedet.errors import ScenedetError
from scenedet.media.frames import planes
from scenedet.timeline import Segment, Segmentation, Shot, Transition

_PLAIN = 6  # grey levels between a blank frame's darkest and brightest part
_MARGIN_SECONDS = 0.12  # The faint ends of a gradual transition lie outside its detected span.
_FADED, _RISE = 0.3, 1.01
_ROUNDING_SECONDS = 0.001


def tone_ranges(thumbnails: NDArray) -> NDArray[np.float32]:
    """For each frame, how far its brightest part is from its darkest. Bars are left out."""
    return np.ptp(planes(thumbnails)[0][:, 3:-3, 5:-5], (1, 2))


@dataclass(frozen=True, kw_only=True)
class Selection:
    """Which frames of the shots become segments. By default all do.

    `clean` leaves out transitions and blank frames at a shot's ends. A shot under `min_seconds` is
    left out. One over `max_seconds` is split evenly, or with `drop_long` left out.
    """

    clean: bool = False
    min_seconds: float | None = None
    max_seconds: float | None = None
    drop_long: bool = False

    def __post_init__(self) -> None:
        for name in ("min_seconds", "max_seconds"):
            if (seconds := getattr(self, name)) is not None and not 0 < seconds < math.inf:
                raise ScenedetError(f"{name} must be above 0, not {seconds}")
        if (self.min_seconds or 0) > (self.max_seconds or math.inf):
            raise ScenedetError("min_seconds must not be above max_seconds")
        if self.drop_long and not self.max_seconds:
            raise ScenedetError("drop_long needs max_seconds, to say what is long")

    def given(self) -> dict[str, float]:
        return {name: value for name, value in vars(self).items() if value}

    def of(
        self, result: Segmentation, edge_seconds: NDArray, tones: NDArray | None
    ) -> Segmentation:
        """`tones` are the frames' `tone_ranges`, which only `clean` needs."""
        if not self.given():
            return result
        closings = [*(shot.transition for shot in result.shots[1:]), None]
        segments = []
        for number, (shot, whole, closing) in enumerate(
            zip(result.shots, result.segments, closings, strict=True), 1
        ):
            first, stop = shot.start_frame, shot.end_frame
            if tones is not None:
                first, stop = _pure(shot, closing, edge_seconds, tones)
            parts = [*self._parts(first, stop, edge_seconds)]
            for part, (a, b) in enumerate(parts, 1):
                about = {
                    "shot": number,
                    "part": part,
                    "parts": len(parts),
                    "opens_with": shot.transition and shot.transition.kind,
                    "closes_with": closing and closing.kind,
                }
                start, end = edge_seconds[[a, b]].tolist()
                confidence = whole.confidence if part == 1 else 1.0
                segments.append(Segment(start, end, a, b, confidence, extra=about))
        if not segments:
            wanted = ", ".join(f"{name}={value}" for name, value in self.given().items())
            raise ScenedetError(f"no shot of {result.source} is left with {wanted}")
        return replace(result, segments=tuple(segments))

    def _parts(self, first: int, stop: int, edges: NDArray) -> Iterator[tuple[int, int]]:
        if stop <= first:
            return
        least = (self.min_seconds or 0) - _ROUNDING_SECONDS
        most = (self.max_seconds or math.inf) + _ROUNDING_SECONDS
        seconds, cuts = edges[stop] - edges[first], [first]
        if self.drop_long and seconds > most:
            return
        while (start := cuts[-1]) < stop:
            furthest = min(int(edges.searchsorted(edges[start] + most, "right")) - 1, stop)
            longest, rest = edges[furthest] - edges[start], edges[stop] - edges[start]
            if furthest > start:
                even = rest / math.ceil(rest / longest - _ROUNDING_SECONDS)
                # Where even parts would all be too short, full ones are kept and the rest is lost.
                end = edges.searchsorted(edges[start] + even - _ROUNDING_SECONDS)
                furthest = min(int(end), furthest) if even >= least else furthest
            cuts.append(max(furthest, start + 1))
        yield from ((a, b) for a, b in pairwise(cuts) if least <= edges[b] - edges[a] <= most)


def _pure(
    shot: Shot, closing: Transition | None, edges: NDArray, tones: NDArray
) -> tuple[int, int]:
    first, stop = shot.start_frame, shot.end_frame
    if (opening := shot.transition) and opening.kind != "cut":
        first = int(edges.searchsorted(edges[opening.end_frame] + _MARGIN_SECONDS))
    if closing and closing.kind != "cut":
        stop = int(edges.searchsorted(edges[closing.start_frame] - _MARGIN_SECONDS, "right")) - 1
    if stop <= first or (tones[first:stop] < _PLAIN).mean() > 0.9:
        return first, first
    return first + _faded_in(tones[first:stop]), stop - _faded_in(tones[first:stop][::-1])


def _faded_in(tones: NDArray) -> int:
    """The frames that are blank or still fading in, as at the start of a video."""
    lit = int((tones >= _PLAIN).argmax())
    if tones[lit] > _FADED * np.median(tones[lit:]):
        return lit
    ahead = np.r_[tones[lit + 3 :], 0, 0, 0][: len(tones) - lit]
    return lit + int((ahead < _RISE * tones[lit:]).argmax())
