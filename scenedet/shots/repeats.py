"""Frames that only show the last picture again: held drawings, or a change of frame rate."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

_LONGEST_HOLD = 5  # frames
_AROUND, _LEAST_MOVES = 12, 4  # Two cuts around a short, still shot are no rhythm.
_MOST_SHARE, _MOST_STEP = 0.25, 0.7  # of the motion around it, and in grey levels


def steps(thumbnails: NDArray) -> NDArray:
    """How much each frame but the first differs from the one before, in grey levels."""
    return np.abs(np.diff(np.ascontiguousarray(thumbnails[:, ::5]), axis=0)).mean(1)


def distinct_frames(thumbnails: NDArray) -> NDArray:
    """The frames that are left without the repeats. A picture that stands still keeps its own."""
    if not len(step := steps(thumbnails)):
        return np.arange(1)
    around = sliding_window_view(np.pad(step, _AROUND), 2 * _AROUND + 1)
    before = around[:, _AROUND - _LONGEST_HOLD + 1 : _AROUND].max(1)
    after = around[:, _AROUND + 1 : _AROUND + _LONGEST_HOLD].max(1)
    motion = np.min([before, after, np.sort(around)[:, -_LEAST_MOVES]], 0)
    return np.flatnonzero(np.r_[True, step >= np.minimum(_MOST_SHARE * motion, _MOST_STEP)])
