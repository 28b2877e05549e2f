"""Cuts that deinterlacing or a change of frame rate has smeared over a frame or two."""

import numpy as np
from numpy.typing import NDArray

_MOST_MIXED = 2  # frames
_LEAST_JUMP = 4  # grey levels
_SUDDENNESS = 2.5
_LEAST_SHARE = 0.15
_MOST_ASIDE = 0.3


def without_blends(thumbnails: NDArray) -> NDArray:
    """Each frame that mixes the two sides of a cut becomes a copy of the side that it is more like.

    The classifier knows cuts of one step and dissolves of many, and takes these for motion.
    """
    sparse = np.ascontiguousarray(thumbnails[:, ::5])
    steps = np.abs(np.diff(sparse, axis=0)).mean(1)
    cleaned = thumbnails
    for mixed in range(_MOST_MIXED, 0, -1):
        # The steps into, through and out of the mixed frames, between the steps on either side.
        windows = np.lib.stride_tricks.sliding_window_view(steps, mixed + 3)
        inner, outer = windows[:, 1:-1], np.maximum(windows[:, 0], windows[:, -1])
        way = inner.sum(1)
        is_sudden = way > np.maximum(_LEAST_JUMP, _SUDDENNESS * (mixed + 1) * outer)
        for first in np.flatnonzero(is_sudden & (inner.min(1) > _LEAST_SHARE * way)).tolist():
            before, after = first + 1, first + mixed + 2
            moves = sparse[before + 1 : after + 1] - sparse[before]
            moves, jump = moves[:-1], moves[-1]
            shares = moves @ jump / (jump @ jump + 1)
            # A mix lies on the line from one picture to the other. A wipe or a move does not.
            aside = np.linalg.norm(moves - shares[:, None] * jump, axis=1).max()
            is_between = np.abs(shares - 0.5).max() < 0.5 - _LEAST_SHARE / 2
            if is_between and aside < _MOST_ASIDE * np.linalg.norm(jump):
                cleaned = thumbnails.copy() if cleaned is thumbnails else cleaned
                cleaned[before + 1 : after] = thumbnails[np.where(shares < 0.5, before, after)]
    return cleaned
