"""Scores of boundary probabilities."""

import numpy as np
from numpy.typing import ArrayLike, NDArray


def average_precision(is_boundary: ArrayLike, scores: ArrayLike) -> float:
    """The sum over thresholds of precision times the recall gained. NaN without a boundary.

    Both arguments have one entry for each cut. Equal scores form one threshold.

    >>> round(average_precision([1, 0, 1], [0.9, 0.8, 0.7]), 3)
    0.833
    """
    truth = np.asarray(is_boundary, bool)
    if not truth.any():
        return float("nan")
    _, threshold = np.unique(-np.asarray(scores, float), return_inverse=True)
    hits = np.bincount(threshold, weights=truth)
    precision = hits.cumsum() / np.bincount(threshold).cumsum()
    return float(precision @ hits / truth.sum())


def reliability(
    is_boundary: ArrayLike, scores: ArrayLike, bins: int = 10
) -> tuple[NDArray, NDArray, NDArray]:
    """Mean score, share of true boundaries and number of cuts, for each non-empty score bin."""
    probability = np.asarray(scores, float)
    which = np.minimum((probability * bins).astype(int), bins - 1)
    count = np.bincount(which)
    used = count > 0
    stated = np.bincount(which, weights=probability)[used] / count[used]
    observed = np.bincount(which, weights=np.asarray(is_boundary, float))[used] / count[used]
    return stated, observed, count[used]


def calibration_error(is_boundary: ArrayLike, scores: ArrayLike) -> float:
    """The gap between stated probability and observed share, averaged over the cuts of ten bins.

    >>> calibration_error([1, 0, 0, 0], [0.5, 0.5, 0.5, 0.5])
    0.25
    """
    stated, observed, count = reliability(is_boundary, scores)
    return float(np.average(np.abs(stated - observed), weights=count))
