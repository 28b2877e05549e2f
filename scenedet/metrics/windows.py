"""Pk (Beeferman et al., 1999) and WindowDiff (Pevzner and Hearst, 2002). Lower is better.

Both take edges in sentences, as `overlap` does in frames. They compare each sentence with the one
that is k further on, where k is half the mean true segment. They are NaN where no such pair exists.
"""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray


def pk(true_edges: ArrayLike, predicted_edges: ArrayLike) -> float:
    """The share of pairs that are in one segment on one side, and not on the other.

    >>> pk([0, 4, 8], [0, 8])
    0.3333333333333333
    """
    true, predicted = _boundaries_between(true_edges, predicted_edges)
    return float(np.mean((true > 0) != (predicted > 0))) if len(true) else math.nan


def window_diff(true_edges: ArrayLike, predicted_edges: ArrayLike) -> float:
    """The share of pairs between which the two sides have different numbers of boundaries.

    >>> window_diff([0, 4, 8], [0, 3, 4, 8])
    0.3333333333333333
    """
    true, predicted = _boundaries_between(true_edges, predicted_edges)
    return float(np.mean(true != predicted)) if len(true) else math.nan


def _boundaries_between(true_edges: ArrayLike, predicted_edges: ArrayLike) -> list[NDArray]:
    both = np.unique(true_edges), np.unique(predicted_edges)
    count = int(both[0][-1])
    k = max(round(count / max(len(both[0]) - 1, 1) / 2), 1)
    segments = (np.searchsorted(edges, np.arange(count), "right") for edges in both)
    return [each[k:] - each[:-k] for each in segments]
