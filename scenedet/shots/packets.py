"""What the packets of a video tell of its cuts, with nothing decoded."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

_AROUND, _USUAL_RANK = 16, -5  # frames on each side, and which of their sizes is a usual large one
_LEAST_GROWTH, _LEAST_KEY_SHARE = 1.8, 0.25
_LEAST_EXTRA_SHARE, _MARKED_KEY_SHARE = 0.2, 0.8  # where the encoder gives cuts their own keyframes
_INTRA_STEP = 0.06  # in the logarithm of the size
_OFF_SCHEDULE, _APART = 4.0, 6


def cut_signs(sizes: NDArray, is_key: NDArray) -> NDArray:
    """For each frame, 0, or from 1 up where a cut is likely at it or a few frames before it.

    An encoder answers a cut with a keyframe out of turn, or with a frame almost as large as one.
    """
    if is_key.mean() > 0.5:  # Every frame stands alone, so its size follows the picture.
        steps = np.abs(np.diff(np.log(sizes + 1), prepend=np.log(sizes[0] + 1)))
        signs = steps / (_INTRA_STEP + 2 * _usual(steps))
    else:
        keys = np.flatnonzero(is_key)
        predicted = np.where(is_key, 0, sizes)
        key_sizes = np.interp(np.arange(len(sizes)), keys, sizes[keys]) if len(keys) else 0
        signs = predicted / (_LEAST_GROWTH * _usual(predicted) + 1)
        extra = _out_of_turn(keys)
        marks_cuts = len(extra) > _LEAST_EXTRA_SHARE * len(keys)
        signs *= predicted > (_MARKED_KEY_SHARE if marks_cuts else _LEAST_KEY_SHARE) * key_sizes
        signs = signs.clip(max=_OFF_SCHEDULE)
        signs[extra] = _OFF_SCHEDULE + 1
    highest = sliding_window_view(np.pad(signs, _APART), 2 * _APART + 1).max(1)
    return np.where((signs >= 1) & (signs == highest), signs, 0)


def _usual(values: NDArray) -> NDArray:
    around = sliding_window_view(np.pad(values.astype("f"), _AROUND, "edge"), 2 * _AROUND + 1)
    parts = np.array_split(around, len(around) // 50_000 + 1)
    return np.concatenate([np.partition(part, _USUAL_RANK)[:, _USUAL_RANK] for part in parts])


def _out_of_turn(keys: NDArray) -> NDArray:
    """A keyframe is due at a fixed distance from the last one, or at fixed times."""
    gaps = np.diff(keys)
    if not len(gaps):
        return keys[:0]
    lengths, counts = np.unique(gaps, return_counts=True)
    common = lengths[counts >= max(len(gaps) / 10, 3)]
    period = common.max() if len(common) else gaps.max()
    return keys[1:][(np.abs(gaps - period) > 1) & ((keys[1:] - keys[0]) % period > 0)]
