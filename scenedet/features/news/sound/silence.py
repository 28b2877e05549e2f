"""Section 4.2.1: silence, from two Gaussians fitted to the frames' log energy."""

import numpy as np
from numpy.typing import NDArray
from sklearn.mixture import GaussianMixture

from scenedet.features.news.sound.frames import FLOOR_DB, FRAMES_PER_SECOND

_LEAST_CONTRAST_DB = 15  # steady music also splits in two, and its softer half is no silence
_INAUDIBLE_DB = -70
_LEAST_SECONDS = 0.5  # shorter gaps lie between words and sentences
_LEAST_SHARE = 0.2  # of a second


def quiet_frames(levels: NDArray) -> NDArray[np.bool_]:
    """Those below the level from which the louder Gaussian is the likelier."""
    # Digital silence would take one Gaussian for itself, and leave the pauses to the other.
    audible = levels[levels > FLOOR_DB + 1]
    if len(audible) < 2 or np.ptp(audible) < 1:
        return levels < _INAUDIBLE_DB
    sample = np.quantile(audible, np.linspace(0, 1, 1000))[:, None].astype(float)
    start = np.quantile(sample, [0.02, 0.7])[:, None]
    model = GaussianMixture(2, reg_covar=1, means_init=start, random_state=0).fit(sample)
    means = model.means_.ravel()
    between = np.linspace(means.min(), means.max(), 100)
    crossing = between[(model.predict(between[:, None]) == means.argmax()).argmax()]
    return levels < max(min(crossing, means.max() - _LEAST_CONTRAST_DB), _INAUDIBLE_DB)


def silent_seconds(quiet: NDArray) -> NDArray[np.float32]:
    """1 for each second that holds part of a silence."""
    silent = np.zeros(len(quiet) + -len(quiet) % FRAMES_PER_SECOND, bool)
    runs = np.flatnonzero(np.diff(quiet, prepend=False, append=False)).reshape(-1, 2)
    for start, stop in runs[runs[:, 1] - runs[:, 0] >= _LEAST_SECONDS * FRAMES_PER_SECOND]:
        silent[start:stop] = True
    return (silent.reshape(-1, FRAMES_PER_SECOND).mean(1) >= _LEAST_SHARE).astype(np.float32)
