"""Shots, segments and the segmentation that holds them.

Frames count from 0 in display order, ends are exclusive, and seconds are what a player shows.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import pairwise
from typing import Any, Self


@dataclass(frozen=True)
class Transition:
    """How a shot opens: a cut, dissolve, fade or wipe. A cut spans no frames."""

    kind: str
    start_frame: int
    end_frame: int
    extra: dict[str, Any] = field(default_factory=dict, repr=False)


@dataclass(frozen=True)
class Span:
    """A stretch of a video. `extra` keeps the keys of a file that this version does not know."""

    start: float
    end: float
    start_frame: int | None = None
    end_frame: int | None = None
    extra: dict[str, Any] = field(default_factory=dict, repr=False, kw_only=True)

    @property
    def duration(self) -> float:
        return self.end - self.start


@dataclass(frozen=True)
class Shot(Span):
    """One camera take. `score` is the probability that a scene starts with it."""

    start_frame: int = 0
    end_frame: int = 0
    transition: Transition | None = None
    score: float | None = None


@dataclass(frozen=True)
class Segment(Span):
    """A scene, story or shot. `confidence` belongs to its opening boundary."""

    confidence: float = 1.0
    title: str | None = None
    text: str | None = None
    keyframe: float | None = None
    kind: str | None = None


@dataclass(frozen=True)
class Segmentation:
    """Segments that tile a video, and the shots that they are made of."""

    task: str
    source: str
    duration: float
    frame_rate: Fraction | None
    segments: tuple[Segment, ...]
    shots: tuple[Shot, ...] = ()
    start_timecode: str | None = None
    unreadable: tuple[Span, ...] = ()
    edited: bool | None = None
    made_by: dict[str, Any] | None = None
    extra: dict[str, Any] = field(default_factory=dict, repr=False)

    @classmethod
    def of_shots(
        cls,
        source: str,
        frame_rate: Fraction,
        shots: Iterable[Shot],
        unreadable: tuple[Span, ...] = (),
    ) -> Self:
        """The segmentation whose segments are the shots themselves."""
        shots = tuple(shots)
        segments = tuple(Segment(s.start, s.end, s.start_frame, s.end_frame) for s in shots)
        return cls(
            "shots", source, shots[-1].end, frame_rate, segments, shots, unreadable=unreadable
        )

    def grouped(self, first_shots: Iterable[int], scores: Iterable[float] | None = None) -> Self:
        """Join the shots into scenes, one starting at shot 0 and at each of `first_shots`.

        `scores` has one number for each cut: the probability that a scene starts there.

        >>> shots = Segmentation.of_shots("a.mp4", Fraction(10), even_shots([0, 10, 30, 60], 10))
        >>> [(s.start, s.end, s.confidence) for s in shots.grouped([2], [0.1, 0.8]).segments]
        [(0.0, 3.0, 1.0), (3.0, 6.0, 0.8)]
        """
        shots = self.shots
        if scores is not None:
            per_shot = (1.0, *(round(float(score), 6) for score in scores))
            shots = tuple(replace(s, score=p) for s, p in zip(shots, per_shot, strict=True))
        edges = sorted({0, *map(int, first_shots), len(shots)})
        segments = tuple(_joined(shots[first], shots[stop - 1]) for first, stop in pairwise(edges))
        return replace(self, task="scenes", segments=segments, shots=shots)


def _joined(first: Shot, last: Shot) -> Segment:
    confidence = 1.0 if first.score is None else first.score
    return Segment(first.start, last.end, first.start_frame, last.end_frame, confidence)


def even_shots(edge_frames: Sequence[int], frame_rate: Fraction | int) -> list[Shot]:
    """Shots between the given frames, timed as frame / rate: for labels without their video."""
    rate = float(frame_rate)
    return [Shot(a / rate, b / rate, a, b) for a, b in pairwise(map(int, edge_frames))]
