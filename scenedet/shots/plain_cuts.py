"""Cuts that need no classifier, so that footage unlike its training cannot hide them."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from scenedet.media.frames import planes
from scenedet.shots.repeats import steps

_CALM_FRAMES = 4  # on each side: more than a flash lasts
_LEAST_JUMP, _SUDDENNESS = 10, 3  # grey levels, and times the largest step nearby
_LEAST_CHANGE, _LEAST_CHANGED_SHARE = 4, 0.7
_MOST_CORRELATION, _PLAIN_CONTRAST = 0.6, 1.0


def plain_cuts(thumbnails: NDArray, stride: int = 1) -> list[int]:
    """The frames at which one calm picture gives way, nearly everywhere, to one of another form.

    `stride` frames take as long as one does at a usual rate.
    """
    calm = _CALM_FRAMES * stride
    if len(thumbnails) <= 2 * calm + 1:
        return []
    around = sliding_window_view(steps(thumbnails), 2 * calm + 1)
    others = np.delete(around, calm, 1).max(1)
    is_sudden = around[:, calm] > np.maximum(_LEAST_JUMP, _SUDDENNESS * others)
    frames = (np.flatnonzero(is_sudden) + calm + 1).tolist()
    return [frame for frame in frames if _is_another_picture(thumbnails[frame - 1 : frame + 1])]


def _is_another_picture(pair: NDArray) -> bool:
    """An overlay leaves much as it was, and another light keeps the forms. A card has none."""
    before, after = planes(pair)[0]
    if max(before.std(), after.std()) < _PLAIN_CONTRAST:
        return True
    if (np.abs(after - before) > _LEAST_CHANGE).mean() < _LEAST_CHANGED_SHARE:
        return False
    covariance = ((before - before.mean()) * (after - after.mean())).mean()
    return bool(covariance < _MOST_CORRELATION * before.std() * after.std())
