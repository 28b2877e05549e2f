"""Section 4.1.4: visual activity, the share of pixels that changed colour since the last frame."""

import numpy as np
from numpy.typing import NDArray

from scenedet.media.frames import planes

_NOTICEABLE = 4  # levels of luma or chroma; noise and compression stay below


def changed_share(thumbnails: NDArray, previous: NDArray) -> NDArray[np.float32]:
    """For each frame. `previous` is the thumbnail before the first."""
    steps = np.diff(thumbnails, axis=0, prepend=previous[None])
    luma, chroma = planes(np.abs(steps) > _NOTICEABLE)
    changed = luma | (chroma[:, 0] | chroma[:, 1]).repeat(2, 1).repeat(2, 2)
    return changed.mean((1, 2), np.float32)
