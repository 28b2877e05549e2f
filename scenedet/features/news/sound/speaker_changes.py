"""Section 4.2.3, first step: speaker changes, by the normalised cross likelihood ratio."""

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import maximum_filter1d

_WINDOW_BLOCKS = 10  # on either side
_LEAST_BLOCKS = 5  # between two changes
_PRIOR_FRAMES = 8


def moments(blocks: NDArray) -> NDArray:
    """For (blocks, frames, cepstra): the sums of [1, x] times itself, which simply add up."""
    extended = np.pad(blocks.astype(float), ((0, 0), (0, 0), (1, 0)), constant_values=1)
    return extended.swapaxes(1, 2) @ extended


def gaussians(sums: NDArray) -> tuple[NDArray, NDArray]:
    """Means and covariances from `moments`. A few frames of unit variance keep them regular."""
    count = sums[..., :1, :1]
    mean = sums[..., 1:, :1] / count
    scatter = sums[..., 1:, 1:] - mean * sums[..., :1, 1:]
    prior = _PRIOR_FRAMES * np.eye(scatter.shape[-1])
    return mean[..., 0], (scatter + prior) / (count + _PRIOR_FRAMES)


def change_points(sums: NDArray) -> NDArray:
    """The blocks at which the ratio peaks. There are too many, and clustering joins them again.

    For windows a and b, each with its Gaussian, the ratio is the mean over a's frames of
    log p(x | a) / p(x | b), plus the same for b. That has a closed form.
    """
    reach = _WINDOW_BLOCKS
    if len(sums) < 2 * reach:
        return np.zeros(0, int)
    running = np.concatenate([np.zeros_like(sums[:1]), sums.cumsum(0)])
    means, covariances = gaussians(running[reach:] - running[:-reach])
    precisions = np.linalg.inv(covariances)
    a, b = slice(None, -reach), slice(reach, None)
    apart = means[a] - means[b]
    outer = apart[:, :, None] * apart[:, None]
    ratio = sum(((covariances[i] + outer) * precisions[j]).sum((1, 2)) for i, j in ((a, b), (b, a)))
    return np.flatnonzero(ratio == maximum_filter1d(ratio, 2 * _LEAST_BLOCKS - 1)) + reach
