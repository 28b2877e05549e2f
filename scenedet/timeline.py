"""Shots, segments and the segmentation that holds them.

Frames count from 0 in display order, ends are exclusive, and seconds are what a player shows.
"""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, fields, is_dataclass, replace
from fractions import Fraction
from itertools import pairwise
from numbers import Real
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Self

from scenedet.tasks import SCENES, SHOTS, task_named
from scenedet.transcript import Transcript

if TYPE_CHECKING:
    from numpy.typing import NDArray

STORY, ADVERT, FILLER = "story", "advert", "filler"


@dataclass(frozen=True)
class Transition:
    """How a shot opens: a cut, dissolve, fade or wipe. A cut spans no frames.

    `confidence` is the detector's probability that there is one.
    """

    kind: str
    start_frame: int
    end_frame: int
    confidence: float | None = field(default=None, kw_only=True)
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
    """A scene, story or shot. `confidence` belongs to its opening boundary.

    `keyframe` is the time of a picture that stands for it. `embedding` is the mean over its
    length, and is saved in a file of its own.
    """

    confidence: float = 1.0
    title: str | None = None
    text: str | None = None
    keyframe: float | None = None
    kind: str | None = None
    embedding: NDArray | None = field(default=None, repr=False, compare=False, kw_only=True)

    @property
    def is_break(self) -> bool:
        return self.kind in (ADVERT, FILLER)


@dataclass(frozen=True)
class Segmentation:
    """Segments that tile a video, and the shots that they are made of.

    With `partial_shots`, each listed shot starts at a real transition, but may hold others.
    `video` is where the file was, `transcript` holds its words, and `embedding_model` names what
    made the segments' embeddings. `finer` are spoken segments at a higher detail, from which the
    review page offers more. The JSON holds none of these.
    """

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
    partial_shots: bool | None = field(default=None, kw_only=True)
    video: Path | None = field(default=None, repr=False, compare=False, kw_only=True)
    transcript: Transcript | None = field(default=None, repr=False, compare=False, kw_only=True)
    embedding_model: str | None = field(default=None, repr=False, compare=False, kw_only=True)
    finer: tuple[Segment, ...] = field(default=(), repr=False, compare=False, kw_only=True)

    html_view: ClassVar[Callable[[Segmentation], str]]  # set by the package, from `report`

    @property
    def noun(self) -> str:
        return task_named(self.task).noun

    @property
    def titles(self) -> list[str]:
        """Each segment's title, or else a name such as `Scene 3` or `Advert 4`."""
        return [
            (segment.title or "").strip() or f"{(segment.kind or self.noun).capitalize()} {number}"
            for number, segment in enumerate(self.segments, 1)
        ]

    @property
    def doubtful(self) -> list[float]:
        """The times of the boundaries that a person should look at first."""
        least = task_named(self.task).doubtful_below
        return [s.start for s in self.segments[1:] if s.confidence < least]

    @property
    def video_checksum(self) -> str | None:
        """Of the content of the file that it was made from."""
        return (self.made_by or {}).get("video")

    @property
    def checksum(self) -> str:
        """Detectors put this in `made_by`, so that any change made in a text editor shows."""
        made_by = {key: value for key, value in (self.made_by or {}).items() if key != "checksum"}
        whole = replace(self, source="", made_by=made_by, edited=None)  # A video may be renamed.
        return hashlib.sha256(ascii(_compared(whole)).encode()).hexdigest()[:16]

    @property
    def is_human_made(self) -> bool:
        """Whether a person wrote or corrected it, so that detection cannot make it again."""
        if self.edited or self.made_by is None:
            return True
        stated = self.made_by.get("checksum")
        return stated not in (None, self.checksum) and stated != _short_checksum(self)

    def with_checksum(self) -> Self:
        return replace(self, made_by=(self.made_by or {}) | {"checksum": self.checksum})

    def _repr_html_(self) -> str:
        """Jupyter shows a timeline with thumbnails."""
        return self.html_view()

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
        segments = tuple(
            Segment(
                s.start,
                s.end,
                s.start_frame,
                s.end_frame,
                (s.transition and s.transition.confidence) or 1.0,
            )
            for s in shots
        )
        return cls(
            SHOTS.name, source, shots[-1].end, frame_rate, segments, shots, unreadable=unreadable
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
        return replace(self, task=SCENES.name, segments=segments, shots=shots)


def _compared(value: Any) -> Any:
    """The value as it is after saving and reading. Fields that are absent do not count."""
    if is_dataclass(value):
        parts = ((spec.name, getattr(value, spec.name)) for spec in fields(value) if spec.compare)
        return [(name, _compared(part)) for name, part in parts if part not in (None, (), {})]
    if isinstance(value, dict):
        return sorted((key, _compared(item)) for key, item in value.items())
    if isinstance(value, list | tuple):
        return [*map(_compared, value)]
    return f"{float(value):.6f}" if isinstance(value, Real) else value


def _short_checksum(result: Segmentation) -> str:
    """The one that results of version 0.2 carry."""
    segments = result.segments
    parts = [
        *(f"{s.start:.6f} {s.end:.6f} {s.start_frame} {s.end_frame}" for s in segments),
        *(f"{s.title}|{s.kind}|{s.text}|{s.extra}" for s in segments),
        *(f"{s.keyframe or 0:.6f} {s.confidence:.6f}" for s in segments),
        *(f"{s.start_frame} {s.end_frame} {s.extra}" for s in result.shots),
        f"{result.start_timecode} {result.extra}",
    ]
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:12]


def _joined(first: Shot, last: Shot) -> Segment:
    confidence = 1.0 if first.score is None else first.score
    return Segment(first.start, last.end, first.start_frame, last.end_frame, confidence)


def even_shots(edge_frames: Sequence[int], frame_rate: Fraction | int) -> list[Shot]:
    """Shots between the given frames, timed as frame / rate: for labels without their video."""
    rate = float(frame_rate)
    return [Shot(a / rate, b / rate, a, b) for a, b in pairwise(map(int, edge_frames))]
