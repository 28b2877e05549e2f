"""Detected shots as the cache holds them, and as a result."""

import json
from collections.abc import Iterable
from dataclasses import asdict, replace
from fractions import Fraction
from functools import cache as remembered
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from scenedet.features import cache
from scenedet.media.video import Timing
from scenedet.shots import detector
from scenedet.shots.events import Boundary
from scenedet.timeline import Segmentation, Shot, Span, Transition


def as_shots(
    name: str, timing: Timing, boundaries: list[Boundary], spans: list[tuple[int, int]] | None
) -> Segmentation:
    seconds = timing.edge_seconds
    last = len(seconds) - 1
    ends = [min(end, last) for _, end in spans] if spans else []
    ends = ends or [*(boundary.frame for boundary in boundaries), last]
    openings = dict(boundaries)
    shots = (
        Shot(float(seconds[start]), float(seconds[end]), start, end, openings.get(start))
        for start, end in pairwise([0, *ends])
    )
    result = Segmentation.of_shots(name, timing.frame_rate, shots, timing.unreadable)
    return replace(result, start_timecode=timing.start_timecode)


def packed(timing: Timing, boundaries: list[Boundary]) -> dict[str, NDArray]:
    found = boundary_rows(boundaries)
    rest = str(timing.frame_rate), [*map(asdict, timing.unreadable)], timing.start_timecode, found
    return {"seconds": timing.edge_seconds, "rest": np.frombuffer(json.dumps(rest).encode(), "u1")}


def unpacked(stored: dict[str, NDArray]) -> tuple[Timing, list[Boundary]]:
    rate, unreadable, timecode, found = json.loads(stored["rest"].tobytes())
    spans = tuple(Span(**span) for span in unreadable)
    timing = Timing(Fraction(rate), stored["seconds"], spans, timecode)
    return timing, boundaries_in(found)


def boundary_rows(boundaries: Iterable[tuple[int, Transition]]) -> list[tuple[int, dict]]:
    return [(frame, asdict(transition)) for frame, transition in boundaries]


def boundaries_in(rows: Iterable[tuple[int, dict]]) -> list[Boundary]:
    return [Boundary(frame, Transition(**transition)) for frame, transition in rows]


@remembered
def detector_identity() -> str:
    return cache.digest(detector.WEIGHTS.read_bytes().hex())
