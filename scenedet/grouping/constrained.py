"""Scenes that keep a user's limits, split inside a shot where no cut will do."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from scenedet import bounds
from scenedet.errors import ScenedetError
from scenedet.grouping.limits import Limits
from scenedet.grouping.overlap import PRICE, best_overlap
from scenedet.timeline import Segment, Segmentation

Pauses = Sequence[tuple[float, float]]
_PLACES_PER_SCENE, _MOST_PLACES = 16, 50_000
_INSIDE_PROBABILITY = 1e-4


def within_limits(
    scenes: Segmentation,
    limits: Limits,
    frame_seconds: NDArray,
    pauses: Callable[[], Pauses],
    price: float = PRICE,
) -> Segmentation:
    """Regroup the scored shots of `scenes`.

    `frame_seconds` has the start of each frame. `pauses` gives times with a strength from 0 to 1,
    and is called only if a shot has to be split. A boundary inside a shot has confidence 0.
    """
    if limits.fewest > bounds.MOST_SHOTS:
        raise ScenedetError(f"the limit is {bounds.MOST_SHOTS:,} segments, not {limits.fewest:,}")
    cut_frames = np.array([0, *(shot.end_frame for shot in scenes.shots)])
    scores = np.array([shot.score for shot in scenes.shots[1:]], float)
    starts = best_overlap(frame_seconds[cut_frames], scores, limits, price=price)
    if starts is not None:
        return scenes.grouped(starts)

    if limits.shortest * limits.fewest <= scenes.duration <= limits.longest * limits.most:
        strength = _places_inside(frame_seconds, limits, pauses())
        frames = np.union1d(cut_frames, list(strength)).astype(int)
        score_at = dict(zip(cut_frames[:-1].tolist(), [1.0, *scores.tolist()], strict=True))
        inner = frames[1:-1].tolist()
        probabilities = np.array([score_at.get(frame, _INSIDE_PROBABILITY) for frame in inner])
        # No overlap is worth more than 1, so a shot is split only where a limit forces it.
        costs = np.array([0 if frame in score_at else 3 - strength[frame] for frame in inner])
        starts = best_overlap(
            frame_seconds[frames], probabilities, limits, price=price, costs=costs
        )
        if starts is not None:
            seconds = frame_seconds.tolist()
            segments = (
                Segment(seconds[start], seconds[end], start, end, score_at.get(start, 0.0))
                for start, end in pairwise(frames[[*starts, -1]].tolist())
            )
            return replace(scenes, segments=tuple(segments))
    raise ScenedetError(
        f"{scenes.source} lasts {scenes.duration:.1f} s and cannot be split with {limits}"
    )


def _places_inside(frame_seconds: NDArray, limits: Limits, pauses: Pauses) -> dict[int, float]:
    """Frames at which a shot may be split: an even grid, and the best pause in each step of it."""
    duration, last = frame_seconds[-1], len(frame_seconds) - 1
    scenes = max(limits.fewest, int(np.ceil(duration / limits.longest)))
    per_scene = int(np.clip(_MOST_PLACES // scenes, 2, _PLACES_PER_SCENE))
    grid = np.linspace(0, duration, min(scenes * per_scene, last) + 1)
    best = {
        int(seconds // grid[1]): (seconds, s) for seconds, s in sorted(pauses, key=lambda p: p[1])
    }
    # Of the grid, the even division into scenes is a little better than the rest.
    places = [(seconds, 0.02 * (i % per_scene == 0)) for i, seconds in enumerate(grid)]
    places += best.values()
    frames = np.searchsorted(frame_seconds, [seconds - 1e-6 for seconds, _ in places]).tolist()
    return {frame: s for frame, (_, s) in zip(frames, places, strict=True) if 0 < frame < last}
