"""What the boundary model sees beyond the nearest shots: novelty, and the style of the editing.

From all pairs' similarity, in standard scores, and the shots' log lengths, to numbers a shot.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

_MEMORY_SHOTS, _GROUP_SHOTS, _STYLE_SHOTS = 12, 20, 150


def novelty(similarity: NDArray, _lengths: NDArray) -> list[NDArray]:
    """How well a shot is known from those before it, and how sharply the two sides differ."""
    shot = np.arange(len(similarity))
    earlier = shot[:, None] - np.arange(1, _MEMORY_SHOTS + 1)
    matches = np.exp(similarity[shot[:, None], earlier.clip(0)]) * (earlier >= 0)
    known = np.log(matches.sum(1) / shot.clip(1, _MEMORY_SHOTS) + 0.3) - 1

    sums = np.pad((similarity - np.diag(similarity.diagonal())).cumsum(0).cumsum(1), (1, 0))
    first, stop = (shot - _GROUP_SHOTS).clip(0), (shot + _GROUP_SHOTS).clip(max=len(shot))

    def block(top: NDArray, bottom: NDArray, left: NDArray, right: NDArray) -> NDArray:
        return sums[bottom, right] - sums[top, right] - sums[bottom, left] + sums[top, left]

    before, after = shot - first, stop - shot
    within = block(first, shot, first, shot) + block(shot, stop, shot, stop)
    within /= before * (before - 1) + after * (after - 1) + 1
    return [known, within - block(first, shot, shot, stop) / (before * after + 1)]


def style(_similarity: NDArray, lengths: NDArray) -> list[NDArray]:
    """Over minutes: the pace, how uneven it is, and how far long takes stand out."""
    mean, square = (_around(np.exp(power * lengths), _STYLE_SHOTS) for power in (1, 2))
    long_takes = np.tanh(2 * (np.log(square / mean**2) - 0.8))
    return [_around(lengths, _GROUP_SHOTS), unevenness(lengths), long_takes]


def unevenness(lengths: NDArray) -> NDArray:
    """From -1, where lengths are even as under a narrator, to 1, where they jump as in fiction."""
    jumps = np.sqrt(_around(np.diff(lengths, prepend=lengths[0]) ** 2, _STYLE_SHOTS))
    return np.tanh(4 * (jumps - 0.85))


def _around(values: NDArray, shots: int) -> NDArray:
    """The mean under a bell curve of that width."""
    bell = np.exp(-0.5 * np.linspace(-3, 3, 6 * shots + 1) ** 2)
    total, weight = (np.convolve(each, bell) for each in (values, np.ones(len(values))))
    return (total / weight)[3 * shots : -3 * shots]


CONTEXTS: dict[str, Callable[[NDArray, NDArray], list[NDArray]]] = {
    "novelty": novelty,
    "style": style,
}
