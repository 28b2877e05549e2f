"""From frame timestamps to the seconds that a player shows."""

import numpy as np
from numpy.typing import NDArray

_REORDER_FRAMES = 17  # H.264 and HEVC hold back at most 16 frames
JUMP_SECONDS = 10.0


def frame_edges(stamps: NDArray, frame_seconds: float, *, may_jump: bool) -> NDArray:
    """The n + 1 times at which n frames start and the last one ends.

    `stamps` are seconds from the container's start, in display order, NaN where a frame has none.
    A step back in time is closed up. So is a long step forward where the container `may_jump`,
    as transport streams do; elsewhere it is a picture that stays on screen.
    """
    stamps = _filled(stamps, frame_seconds)
    steps = np.diff(stamps)
    jumps = steps < -_REORDER_FRAMES * frame_seconds
    if may_jump:
        jumps |= (steps > JUMP_SECONDS) | (steps < 0)
    # Containers without display times, such as AVI, stamp frames in decoding order.
    runs = np.split(stamps, np.flatnonzero(jumps) + 1)
    stamps = np.concatenate([np.sort(run) for run in runs])
    shifts = np.where(jumps, frame_seconds - np.diff(stamps), 0).cumsum()
    starts = stamps + np.concatenate([[0], shifts])
    if starts[0] < 0 or (may_jump and starts[0] > JUMP_SECONDS):
        starts -= starts[0]
    return np.concatenate([[0], starts[1:], [starts[-1] + frame_seconds]]).round(6)


def _filled(stamps: NDArray, frame_seconds: float) -> NDArray:
    frames = np.arange(len(stamps))
    known = np.flatnonzero(~np.isnan(stamps))
    if not len(known):
        return frames * frame_seconds
    nearest = known[np.maximum(np.searchsorted(known, frames, "right") - 1, 0)]
    return stamps[nearest] + (frames - nearest) * frame_seconds
