"""Section 4.1.1: whether a second holds a cut, and whether it holds a gradual transition."""

import numpy as np
from numpy.typing import NDArray

from scenedet.timeline import Segmentation


def transition_flags(shots: Segmentation, edge_seconds: NDArray, count: int) -> dict[str, NDArray]:
    cut, gradual = np.zeros((2, count), np.float32)
    for shot in shots.shots[1:]:
        if (transition := shot.transition) and transition.kind != "cut":
            first, last = edge_seconds[[transition.start_frame, transition.end_frame - 1]]
            gradual[int(first) : int(last) + 1] = 1
        else:
            cut[min(int(shot.start), count - 1)] = 1
    return {"cut": cut, "gradual": gradual}
