"""Section 4.1.7: the visual cluster of each second, by k-means on HSV histograms."""

import numpy as np
from numpy.typing import NDArray

from scenedet.errors import needing_packages
from scenedet.features.news.seconds import by_falling_share, evenly

CLUSTERS = 8
_MOST_FITTED = 4000


def visual_clusters(histograms: NDArray) -> NDArray[np.int32]:
    with needing_packages("the signal cluster"):
        from sklearn.cluster import KMeans

    fitted = evenly(histograms, _MOST_FITTED)
    count = min(CLUSTERS, len(np.unique(fitted.round(2), axis=0)))
    k_means = KMeans(count, n_init=3, random_state=0).fit(fitted)
    return by_falling_share(k_means.predict(histograms))
