"""Baraldi et al. (2015), equations 3 to 5.

A segmentation is given by its edges: the rising positions where segments start, and the end of
the last. Both arguments of a function must start and end at the same positions.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray


def m_iou(true_edges: ArrayLike, predicted_edges: ArrayLike) -> float:
    """Equation 5: each segment's best intersection over union, averaged both ways. In frames.

    >>> m_iou([0, 50, 100], [0, 100])
    0.5
    """
    pieces = _Pieces(true_edges, predicted_edges)
    union = pieces.true_sizes[pieces.true] + pieces.predicted_sizes[pieces.predicted] - pieces.sizes
    iou = pieces.sizes / union
    return float(_best(iou, pieces.true).mean() + _best(iou, pieces.predicted).mean()) / 2


def coverage(true_edges: ArrayLike, predicted_edges: ArrayLike) -> float:
    """Equation 3: the share of each true scene that stays together, weighted by size. In shots.

    >>> coverage([0, 4, 8], [0, 3, 8])
    0.875
    """
    pieces = _Pieces(true_edges, predicted_edges)
    return float(_best(pieces.sizes, pieces.true).sum() / pieces.true_sizes.sum())


def overflow(
    true_edges: ArrayLike, predicted_edges: ArrayLike, *, neighbours_only: bool = False
) -> float:
    """Equation 4: spill out of each true scene, over the size of its neighbours. In shots.

    Each scene's overflow is capped at 1. With `neighbours_only`, spill on each side counts only
    as far as the neighbouring scene reaches, as in some later papers.

    >>> overflow([0, 4, 8], [0, 3, 8])
    0.625
    """
    pieces = _Pieces(true_edges, predicted_edges)
    true, predicted = pieces.true_edges, pieces.predicted_edges
    left = true[:-1] - predicted[np.searchsorted(predicted, true[:-1], "right") - 1]
    right = predicted[np.searchsorted(predicted, true[1:], "left")] - true[1:]
    padded = np.pad(pieces.true_sizes, 1)
    before, after = padded[:-2], padded[2:]
    if neighbours_only:
        left, right = np.minimum(left, before), np.minimum(right, after)
    room = before + after
    spill = np.divide(left + right, room, out=np.zeros(len(room)), where=room > 0)
    return float(np.average(np.minimum(spill, 1), weights=pieces.true_sizes))


def f_co(
    true_edges: ArrayLike, predicted_edges: ArrayLike, *, neighbours_only: bool = False
) -> float:
    """The harmonic mean of coverage and 1 - overflow. In shots.

    >>> round(f_co([0, 4, 8], [0, 3, 8]), 3)
    0.525
    """
    covered = coverage(true_edges, predicted_edges)
    kept = 1 - overflow(true_edges, predicted_edges, neighbours_only=neighbours_only)
    return 2 * covered * kept / (covered + kept)


def f_co_neighbours(true_edges: ArrayLike, predicted_edges: ArrayLike) -> float:
    """F_co that counts only the spill into the two neighbouring scenes."""
    return f_co(true_edges, predicted_edges, neighbours_only=True)


class _Pieces:
    """The non-empty intersections of a true and a predicted segment, in order."""

    def __init__(self, true_edges: ArrayLike, predicted_edges: ArrayLike) -> None:
        true, predicted = np.unique(true_edges), np.unique(predicted_edges)
        if min(len(true), len(predicted)) < 2 or (true[[0, -1]] != predicted[[0, -1]]).any():
            raise ValueError("both segmentations must cover the same, non-empty range")
        edges = np.union1d(true, predicted)
        self.true_edges, self.predicted_edges = true, predicted
        self.true_sizes, self.predicted_sizes = np.diff(true), np.diff(predicted)
        self.sizes = np.diff(edges)
        self.true = np.searchsorted(true, edges[:-1], "right") - 1
        self.predicted = np.searchsorted(predicted, edges[:-1], "right") - 1


def _best(values: NDArray, owners: NDArray) -> NDArray:
    return np.maximum.reduceat(values, np.flatnonzero(np.diff(owners, prepend=-1)))
