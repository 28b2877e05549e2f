"""Baraldi et al. (2015), section 2.3: from distances to similarities to spectral clusters."""

import warnings

import numpy as np
from numpy.typing import NDArray

from scenedet.errors import ScenedetError

FLOOR = 1e-9  # added to all similarities, so that the graph stays in one piece
MOST_SHOTS = 5000  # memory grows with the square of the shots, and time with the cube


def distances(points: NDArray) -> NDArray:
    """Euclidean distances between all rows."""
    if len(points) > MOST_SHOTS:
        raise ScenedetError(
            f"spectral clustering takes up to {MOST_SHOTS} shots, not {len(points)}; "
            "the boundary model has no such limit"
        )
    centred = points.astype(float) - points.mean(0)
    squares = (centred**2).sum(1)
    return np.sqrt((squares[:, None] + squares - 2 * centred @ centred.T).clip(0))


def kde_bandwidth(distance: NDArray) -> float:
    """The commonest distance between neighbouring shots: the mode of a kernel density estimate."""
    from scipy.stats import gaussian_kde

    steps = np.diagonal(distance, 1)
    steps = steps[steps > 1e-6]
    if len(steps) < 3 or steps.std() < 1e-6:
        return float(steps.mean()) if len(steps) else 1.0
    grid = np.linspace(steps.min(), np.percentile(steps, 95), 128)
    return float(grid[gaussian_kde(steps)(grid).argmax()])


def gaussian_similarity(distance: NDArray, bandwidth_scale: float = 1.0) -> NDArray:
    return np.exp(-0.5 * (distance / (bandwidth_scale * kde_bandwidth(distance))) ** 2)


def cluster(similarity: NDArray, clusters: int) -> NDArray:
    """A cluster label for each shot."""
    from sklearn.cluster import spectral_clustering

    if clusters <= 1 or clusters >= len(similarity) - 1:
        return np.arange(len(similarity)) * (clusters > 1)
    with warnings.catch_warnings(action="ignore", category=UserWarning):  # on parts with no link
        return spectral_clustering(
            similarity + FLOOR, n_clusters=clusters, assign_labels="cluster_qr", random_state=0
        )


def label_changes(labels: NDArray) -> NDArray:
    """The shots whose label differs from that of the shot before."""
    return np.flatnonzero(np.diff(labels)) + 1


def separation(similarity: NDArray, boundaries: int, reach: int = 4) -> NDArray:
    """A score for each cut, by its rank in how little the shots on its two sides are alike.

    The scores lie between 0 and 1 and sum to about `boundaries`, but are not calibrated.
    """
    from scipy.stats import rankdata

    cuts = range(1, len(similarity))
    alike = np.array([similarity[max(c - reach, 0) : c, c : c + reach].mean() for c in cuts])
    return (rankdata(-alike) / len(similarity)) ** max(len(cuts) / max(boundaries, 1) - 1, 1)
