"""Dumont and Quénot, section 5.2: which seconds a classifier learns from."""

import math

import numpy as np
from numpy.typing import NDArray

from scenedet.features.programme import boundary_seconds
from scenedet.timeline import Segmentation

DISCARDED_SECONDS = 5


def labelled_seconds(truth: Segmentation) -> tuple[NDArray, NDArray]:
    """The seconds to learn from, and whether each holds a boundary.

    People disagree about a boundary's exact time, so the five on each side are no examples.
    """
    count = math.ceil(truth.segments[-1].end)
    boundaries = boundary_seconds(truth).astype(int)
    near = boundaries[:, None] + np.arange(-DISCARDED_SECONDS, DISCARDED_SECONDS + 1)
    seconds = np.union1d(np.setdiff1d(np.arange(count), near), boundaries)
    return seconds, np.isin(seconds, boundaries)


def thinned(is_boundary: NDArray, most_others: int, rng: np.random.Generator) -> NDArray:
    """The indices of all boundaries, and of at most so many other seconds."""
    others = rng.permutation(np.flatnonzero(~is_boundary))[:most_others]
    return np.union1d(np.flatnonzero(is_boundary), others)
