"""Peak picking."""

import numpy as np
from numpy.typing import NDArray

from scenedet.features.spacing import spaced_peaks


def pooled_peaks(
    positions: NDArray, probabilities: NDArray, reach: float, spacing: float, least: float
) -> tuple[NDArray, NDArray, NDArray]:
    """The spaced peaks of at least `least`, and two measures of a boundary within `reach` of each.

    Doubt between neighbouring places is no doubt that there is a boundary. A place counts for the
    highest peak that reaches it, and for no other. The first measure is the sum of the places'
    probabilities, up to 1. The second is the chance of any, which is lower where they are spread.
    """
    (high,) = (probabilities >= least).nonzero()
    peaks = high[spaced_peaks(positions[high], probabilities[high], spacing)]
    first = np.searchsorted(positions, positions[peaks] - reach)
    stop = np.searchsorted(positions, positions[peaks] + reach, "right")
    left, (mass, chance) = probabilities.copy(), np.zeros((2, len(peaks)))
    for index in np.argsort(-probabilities[peaks], kind="stable"):
        near = left[first[index] : stop[index]]
        mass[index], chance[index] = min(near.sum(), 1), 1 - (1 - near).prod()
        near[:] = 0
    return peaks, mass, chance


def evenly_chosen(
    positions: NDArray, gains: NDArray, end: float, usual: float, evenness: float
) -> NDArray:
    """Indices of the boundaries with the most gain, less the price of the segments' lengths.

    A segment costs `evenness` times the square of the logarithm of its length over the `usual` one.

    >>> evenly_chosen(np.array([10, 100, 190]), np.array([0.3, 0.1, 0.3]), 200, 100, 0.2)
    array([1])
    """
    edges, gains = np.r_[0, positions, end], np.r_[0, gains, 0]
    best, previous = np.zeros(len(edges)), np.zeros(len(edges), int)
    for index in range(1, len(edges)):
        lengths = (edges[index] - edges[:index]).clip(1e-3)
        totals = best[:index] - evenness * np.log(lengths / usual) ** 2
        best[index], previous[index] = totals.max() + gains[index], totals.argmax()
    chosen, index = [], previous[-1]
    while index:
        chosen.append(index - 1)
        index = previous[index]
    return np.array(chosen[::-1], int)
