"""Section 4.2.3, second and last steps: BIC clustering, and recombination with adapted mixtures."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from scenedet.errors import needing_packages
from scenedet.features.news.seconds import evenly
from scenedet.features.news.sound.speaker_changes import gaussians

_BIC_PENALTY = 0.7
_COMPONENTS, _MOST_FITTED_FRAMES = 16, 12_000
_RELEVANCE = 12  # frames: with so many, a component's mean moves halfway to a speaker's own
_SAME_SPEAKER = 1.7


def bic_clusters(sums: NDArray) -> NDArray:
    """A label for each segment's moments. Two join while one Gaussian has the better BIC."""
    size = sums.shape[1] - 1
    penalty = _BIC_PENALTY * (size + size * (size + 1) / 2) / 2

    def cost(sums: NDArray) -> NDArray:
        roots = np.linalg.cholesky(gaussians(sums)[1]).diagonal(axis1=-2, axis2=-1)
        return sums[..., 0, 0] * np.log(roots).sum(-1)

    def delta_bic(one: NDArray, others: NDArray) -> NDArray:
        both = one + others
        return cost(both) - cost(one) - cost(others) - penalty * np.log(both[:, 0, 0])

    return _agglomerated(sums, delta_bic)


class BackgroundModel:
    """A Gaussian mixture of the whole programme, whose means are adapted to each speaker.

    One Gaussian cannot follow a voice over minutes, so BIC leaves an anchor in several parts.
    """

    def __init__(self, cepstra: NDArray) -> None:
        with needing_packages("the signal speaker"):
            from sklearn.mixture import GaussianMixture

        sample = evenly(cepstra, _MOST_FITTED_FRAMES)
        self._mixture = GaussianMixture(
            min(_COMPONENTS, len(sample) // 100 + 1),
            covariance_type="diag",
            tol=0.02,
            reg_covar=0.01,
            init_params="k-means++",
            random_state=0,
        ).fit(sample)

    def statistics(self, cepstra: NDArray) -> NDArray:
        """For each component: its share of the frames, then their summed offsets from its mean."""
        shares = self._mixture.predict_proba(cepstra)
        counts = shares.sum(0)[:, None]
        offsets = shares.T @ cepstra - counts * self._mixture.means_
        return np.hstack([counts, offsets * self._mixture.precisions_cholesky_])


def recombined(statistics: NDArray) -> NDArray:
    """A label for each cluster. Two join while their normalised cross likelihood ratio is low."""

    def loss(own: NDArray, other: NDArray) -> NDArray:
        """What a frame's log likelihood loses under the other's model."""
        mine, theirs = (s[..., 1:] / (s[..., :1] + _RELEVANCE) for s in (own, other))
        lost = own[..., 1:] * (mine - theirs) - own[..., :1] * (mine**2 - theirs**2) / 2
        return lost.sum((-2, -1)) / own[..., 0].sum(-1)

    return _agglomerated(statistics, lambda a, b: loss(a, b) + loss(b, a) - _SAME_SPEAKER)


def _agglomerated(sums: NDArray, distance: Callable[[NDArray, NDArray], NDArray]) -> NDArray:
    """Add up the nearest two rows while their distance is negative. Labels count from 0."""
    sums, labels = sums.copy(), np.arange(len(sums))
    table = np.full((len(sums), len(sums)), np.inf)
    for row in range(1, len(sums)):
        table[row, :row] = table[:row, row] = distance(sums[row], sums[:row])
    while table.min() < 0:
        kept, gone = np.unravel_index(table.argmin(), table.shape)
        sums[kept] += sums[gone]
        labels[labels == gone] = kept
        table[gone] = table[:, gone] = np.inf
        others = np.flatnonzero(np.isfinite(table[kept]))
        table[kept, others] = table[others, kept] = distance(sums[kept], sums[others])
    return np.unique(labels, return_inverse=True)[1]
