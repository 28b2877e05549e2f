"""Arithmetic on arrays that have a row, or a picture, for each frame."""

import numpy as np
from numpy.typing import NDArray

REACH = 24  # frames on each side that the statistics of one frame look at


def at(values: NDArray, offset: int) -> NDArray:
    """For each frame but the `REACH` at either end, the value `offset` frames later."""
    return values[REACH + offset : len(values) - REACH + offset]


def across(values: NDArray, lag: int) -> tuple[NDArray, NDArray]:
    """The values `lag` frames apart, on either side of the step into each frame."""
    return at(values, -((lag + 1) // 2)), at(values, lag // 2)


def dot(a: NDArray, b: NDArray) -> NDArray:
    return np.vecdot(a.reshape(len(a), -1), b.reshape(len(b), -1))


def mean(values: NDArray) -> NDArray:
    return values.reshape(len(values), -1) @ np.full(values[0].size, 1 / values[0].size, "f")


def mean_square(values: NDArray) -> NDArray:
    return dot(values, values) / values[0].size


def log_rms(squares: NDArray, floor: float) -> NDArray:
    return np.log(squares.clip(0) / floor + 1) / 2 - 1.5
