"""Scenes that keep a user's limits and corrections, split inside a shot where no cut will do."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from scenedet import bounds
from scenedet.errors import ScenedetError
from scenedet.grouping.corrections import NO_CORRECTIONS, Corrections, is_near
from scenedet.grouping.limits import Limits
from scenedet.grouping.overlap import PRICE, best_overlap
from scenedet.timeline import Segment, Segmentation

Pauses = Sequence[tuple[float, float]]
_PLACES_PER_SCENE, _MOST_PLACES = 16, 50_000
_INSIDE_PROBABILITY, _SHARE_BESIDE_KEPT = 1e-4, 0.3


def within_limits(
    scenes: Segmentation,
    limits: Limits,
    frame_seconds: NDArray,
    pauses: Callable[[], Pauses],
    price: float = PRICE,
    *,
    firmness: float = 0.0,
    cut_costs: NDArray | float = 0.0,
    corrections: Corrections = NO_CORRECTIONS,
) -> Segmentation:
    """Regroup the scored shots of `scenes`.

    `frame_seconds` has the start of each frame. `pauses` gives times with a strength from 0 to 1,
    and is called only if a shot has to be split. A boundary inside a shot has confidence 0, and one
    that a person kept has 1.
    """
    if limits.fewest > bounds.MOST_SHOTS:
        raise ScenedetError(f"the limit is {bounds.MOST_SHOTS:,} segments, not {limits.fewest:,}")
    cuts = np.array([shot.end_frame for shot in scenes.shots[:-1]], int)
    scores = np.array([shot.score for shot in scenes.shots[1:]], float)
    kept = corrections.kept_frames(frame_seconds)
    confidence_at = {0: 1.0, **dict(zip(cuts.tolist(), scores.tolist(), strict=True))}
    confidence_at |= dict.fromkeys(kept.tolist(), 1.0)

    def regrouped(strength_inside: dict[int, float]) -> Segmentation | None:
        inside = np.array(list(strength_inside), int)
        frames = np.unique([0, *cuts, *kept, *inside, scenes.shots[-1].end_frame]).astype(int)
        at_cut, is_kept = frames.searchsorted(cuts), np.isin(frames, kept)
        beliefs, costs = np.full(len(frames), _INSIDE_PROBABILITY), np.zeros(len(frames))
        # No overlap is worth more than 1, so a shot is split only where a limit forces it.
        costs[frames.searchsorted(inside)] = 3 - np.array(list(strength_inside.values()))
        beliefs[at_cut], costs[at_cut] = scores, cut_costs
        # Neighbouring cuts share the belief in one boundary, and the person has placed it.
        beliefs[np.convolve(is_kept, np.ones(3))[1:-1] > 0] *= _SHARE_BESIDE_KEPT
        is_removed = is_near(frame_seconds[frames], corrections.remove)
        beliefs[is_removed], costs[is_removed] = 0, np.inf
        beliefs[is_kept], costs[is_kept] = 1, 0
        starts = best_overlap(
            frame_seconds[frames],
            beliefs[1:-1],
            limits,
            price=price,
            firmness=firmness,
            costs=costs[1:-1],
            is_fixed=is_kept[1:-1],
        )
        if starts is None:
            return None
        seconds = frame_seconds.tolist()
        segments = (
            Segment(seconds[a], seconds[b], a, b, confidence_at.get(a, 0.0))
            for a, b in pairwise(frames[[*starts, -1]].tolist())
        )
        return replace(scenes, segments=tuple(segments))

    may_fit = limits.shortest * limits.fewest <= scenes.duration <= limits.longest * limits.most
    result = regrouped({})
    if result is None and may_fit:
        result = regrouped(_places_inside(frame_seconds, limits, pauses()))
    if result is None:
        raise ScenedetError(
            f"{scenes.source} lasts {scenes.duration:.1f} s and cannot be split with {limits}"
            + " and the corrections" * bool(corrections)
        )
    return result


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
