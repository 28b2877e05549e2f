"""Choose places that keep their distance."""

import numpy as np
from numpy.typing import NDArray


def spaced_peaks(positions: NDArray, scores: NDArray, spacing: float) -> NDArray:
    """Indices of the best scores, taken greedily, no two closer than `spacing`.

    `positions` must rise.
    """
    free = np.ones(len(scores), bool)
    low = np.searchsorted(positions, positions - spacing, "right")
    high = np.searchsorted(positions, positions + spacing, "left")
    peaks = []
    for index in np.argsort(-scores, kind="stable"):
        if free[index]:
            peaks.append(index)
            free[low[index] : high[index]] = False
    return np.sort(np.array(peaks, int))
