"""From frame timestamps to the seconds that a player shows."""

from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

REORDER_FRAMES = 17  # H.264 and HEVC hold back at most 16 frames
STRAY_FRAMES = 8  # A clock that comes back within this many frames was damaged, and did not jump.
JUMP_SECONDS = 10.0
_LEAST_STEP_SECONDS = 1e-4
_USUAL_RATES = (
    *(Fraction(rate) for rate in (10, 12, 15, 20, 24, 25, 30, 48, 50, 60, 100, 120)),
    *(Fraction(1000 * rate, 1001) for rate in (24, 30, 48, 60, 120)),
)


def frame_edges(stamps: NDArray, frame_seconds: float, *, may_jump: bool) -> NDArray:
    """The n + 1 rising times at which n frames start and the last one ends.

    `stamps` are seconds from the container's start, in display order, NaN where a frame has none.
    A step back in time is closed up, and a step forward is a picture that stays on screen. Where
    the container `may_jump`, its packets' jumps are closed already, and a long step into the last
    frames is a damaged timestamp that no later one corrects.
    """
    stamps = _filled(_without_strays(stamps, frame_seconds), frame_seconds)
    steps = np.diff(stamps)
    jumps = steps < -REORDER_FRAMES * frame_seconds
    if may_jump:
        jumps[-STRAY_FRAMES:] |= steps[-STRAY_FRAMES:] > JUMP_SECONDS
    # Containers without display times, such as AVI, stamp frames in decoding order.
    runs = np.split(stamps, np.flatnonzero(jumps) + 1)
    stamps = np.concatenate([np.sort(run) for run in runs])
    shifts = np.where(jumps, frame_seconds - np.diff(stamps), 0).cumsum()
    starts = stamps + np.concatenate([[0], shifts])
    ramp = _LEAST_STEP_SECONDS * np.arange(len(starts))
    starts = np.maximum.accumulate(starts - min(starts[0], 0) - ramp) + ramp
    return np.concatenate([[0], starts[1:], [starts[-1] + frame_seconds]]).round(6)


def true_rate(stamps: NDArray, stated: Fraction, tick: float) -> Fraction:
    """The stated rate if frames really come at it. Headers also give fields, ticks or nonsense."""
    steps = np.diff(np.unique(stamps[~np.isnan(stamps)]))
    step = float(1 / stated)
    at_stated = np.abs(steps - step) <= 0.05 * step + min(tick, 0.1 * step)
    if len(steps) < REORDER_FRAMES or at_stated.mean() >= 0.1:
        return stated
    measured = 1 / steps[steps < 2.5 * np.median(steps)].mean()
    usual = min(_USUAL_RATES, key=lambda rate: abs(rate - measured))
    if abs(usual / measured - 1) < 0.01:
        return usual
    return Fraction(measured).limit_denominator(1001) or stated


def _without_strays(stamps: NDArray, frame_seconds: float) -> NDArray:
    """NaN for timestamps that repeat, or that leave the clock for a few frames and come back."""
    known = np.flatnonzero(~np.isnan(stamps))
    times = np.concatenate([[-frame_seconds], stamps[known]])
    stamps, steps = stamps.copy(), np.diff(times)
    stamps[known[1:][steps[1:] == 0]] = np.nan
    for step in np.flatnonzero(steps < -REORDER_FRAMES * frame_seconds).tolist():
        for count in range(1, STRAY_FRAMES + 1):
            if step >= count and times[step - count] < times[step + 1]:
                stamps[known[step - count : step]] = np.nan
                break
            if step + 1 + count < len(times) and times[step + 1 + count] > times[step]:
                stamps[known[step : step + count]] = np.nan
                break
    return stamps


def _filled(stamps: NDArray, frame_seconds: float) -> NDArray:
    frames = np.arange(len(stamps))
    known = np.flatnonzero(~np.isnan(stamps))
    if not len(known):
        return frames * frame_seconds
    nearest = known[np.maximum(np.searchsorted(known, frames, "right") - 1, 0)]
    return stamps[nearest] + (frames - nearest) * frame_seconds
