"""Frames that only show the last picture again: held drawings, or a change of frame rate."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

_LONGEST_HOLD, _LONGEST_HOLD_SECONDS = 5, 0.21  # at most so many frames, and so long
_AROUND, _LEAST_MOVES = 12, 4  # Two cuts around a short, still shot are no rhythm.
_MOST_SHARE, _MOST_STEP = 0.25, 0.7  # of the motion around it, and in grey levels


def steps(thumbnails: NDArray) -> NDArray:
    """How much each frame but the first differs from the one before, in grey levels."""
    return np.abs(np.diff(np.ascontiguousarray(thumbnails[:, ::5]), axis=0)).mean(1)


def distinct_frames(thumbnails: NDArray, rate: float) -> NDArray:
    """The frames that are left without the repeats. A picture that stands still keeps its own."""
    hold = min(int(_LONGEST_HOLD_SECONDS * rate), _LONGEST_HOLD)
    if hold < 2 or not len(step := steps(thumbnails)):
        return np.arange(len(thumbnails))
    around = sliding_window_view(np.pad(step, _AROUND), 2 * _AROUND + 1)
    before = around[:, _AROUND - hold + 1 : _AROUND].max(1)
    after = around[:, _AROUND + 1 : _AROUND + hold].max(1)
    motion = np.min([before, after, np.sort(around)[:, -_LEAST_MOVES]], 0)
    return np.flatnonzero(np.r_[True, step >= np.minimum(_MOST_SHARE * motion, _MOST_STEP)])
