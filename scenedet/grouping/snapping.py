"""Move rough times to the cut or pause that is likeliest to be meant."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray


def snapped(seconds: NDArray, places: Sequence[tuple[float, float]], reach: float) -> NDArray:
    """`places` are times with a strength, which fades to nothing `reach` seconds away.

    >>> snapped(np.array([10.0, 30.0]), [(9.5, 0.3), (12.0, 1.0), (40.0, 1.0)], 5).tolist()
    [12.0, 30.0]
    """
    times, strengths = np.array(sorted(places), float).reshape(-1, 2).T
    moved = np.array(seconds, float)
    for index, time in enumerate(seconds):
        near = slice(np.searchsorted(times, time - reach), np.searchsorted(times, time + reach))
        pull = strengths[near] * (1 - np.abs(times[near] - time) / reach)
        if pull.any():
            moved[index] = times[near][pull.argmax()]
    return moved
