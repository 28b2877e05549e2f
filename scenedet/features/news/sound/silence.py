"""Section 4.2.1: silence, from two Gaussians fitted to the frames' log energy."""

import numpy as np
from numpy.typing import NDArray

from scenedet.features.news.sound.frames import FLOOR_DB, FRAMES_PER_SECOND

_LEAST_CONTRAST_DB = 15  # steady music also splits in two, and its softer half is no silence
_INAUDIBLE_DB = -70
_LEAST_SECONDS = 0.5  # shorter gaps lie between words and sentences
_LEAST_SHARE = 0.2  # of a second
_MOST_STEPS, _SETTLED = 100, 1e-3  # a gain in the mean log likelihood


def quiet_frames(levels: NDArray) -> NDArray[np.bool_]:
    """Those below the level from which the louder Gaussian is the likelier."""
    # Digital silence would take one Gaussian for itself, and leave the pauses to the other.
    audible = levels[levels > FLOOR_DB + 1]
    if len(audible) < 2 or np.ptp(audible) < 1:
        return levels < _INAUDIBLE_DB
    mixture = _two_gaussians(np.quantile(audible, np.linspace(0, 1, 1000)).astype(float))
    means = mixture[1]
    between = np.linspace(means.min(), means.max(), 100)
    crossing = between[(_log_densities(between, *mixture).argmax(0) == means.argmax()).argmax()]
    return levels < max(min(crossing, means.max() - _LEAST_CONTRAST_DB), _INAUDIBLE_DB)


def _two_gaussians(ordered: NDArray) -> tuple[NDArray, NDArray, NDArray]:
    """Their weights, means and variances as columns, by expectation maximisation.

    It starts from the split of k-means, with the means moved to a pause and to speech.
    """
    below, sums = np.arange(1, len(ordered)), (ordered - ordered.mean()).cumsum()[:-1]
    is_low = np.arange(len(ordered)) <= (sums**2 / (below * below[::-1])).argmax()
    weights, _, variances = _moments(ordered, np.stack([is_low, ~is_low]))
    mixture, before = (weights, np.quantile(ordered, [[0.02], [0.7]]), variances), -np.inf
    for _ in range(_MOST_STEPS):
        densities = _log_densities(ordered, *mixture)
        total = np.logaddexp(*densities)
        mixture = _moments(ordered, np.exp(densities - total))
        if abs(total.mean() - before) < _SETTLED:
            break
        before = total.mean()
    return mixture


def _moments(values: NDArray, shares: NDArray) -> tuple[NDArray, NDArray, NDArray]:
    """Each variance gains 1 dB², so that no Gaussian shrinks onto one level."""
    counts = shares.sum(1, keepdims=True) + 1e-12
    means = (shares * values).sum(1, keepdims=True) / counts
    variances = (shares * (values - means) ** 2).sum(1, keepdims=True) / counts + 1
    return counts / len(values), means, variances


def _log_densities(
    values: NDArray, weights: NDArray, means: NDArray, variances: NDArray
) -> NDArray:
    return np.log(weights / np.sqrt(variances)) - (values - means) ** 2 / (2 * variances)


def silent_seconds(quiet: NDArray) -> NDArray[np.float32]:
    """1 for each second that holds part of a silence."""
    silent = np.zeros(len(quiet) + -len(quiet) % FRAMES_PER_SECOND, bool)
    runs = np.flatnonzero(np.diff(quiet, prepend=False, append=False)).reshape(-1, 2)
    for start, stop in runs[runs[:, 1] - runs[:, 0] >= _LEAST_SECONDS * FRAMES_PER_SECOND]:
        silent[start:stop] = True
    return (silent.reshape(-1, FRAMES_PER_SECOND).mean(1) >= _LEAST_SHARE).astype(np.float32)
