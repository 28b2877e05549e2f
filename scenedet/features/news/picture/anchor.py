"""Section 4.1.2: the anchor person, as the picture with a centred face that keeps coming back."""

import numpy as np
from numpy.typing import NDArray

from scenedet.features.news.picture.faces import Face
from scenedet.features.news.picture.histogram import similarity
from scenedet.features.news.seconds import evenly

_OFF_CENTRE = 0.27  # of the width: an inset over the shoulder moves the anchor to one side
_NEAREST_SHARE = 0.15
_MOST_CANDIDATES = 1500


def has_centred_face(faces: list[Face]) -> bool:
    return any(abs(face.x - 0.5) < _OFF_CENTRE for face in faces)


def anchor_confidence(histograms: NDArray, centred: NDArray, shots: NDArray) -> NDArray:
    """Each second's similarity to the template, or 0 throughout if no face is ever centred.

    The template is the candidate most like its nearest candidates. Those of its own shot do not
    count, or one long interview would beat an anchor who returns briefly but often.
    """
    candidates = evenly(np.flatnonzero(centred), _MOST_CANDIDATES)
    if not len(candidates):
        return np.zeros(len(histograms), np.float32)
    alike = similarity(histograms[candidates], histograms[candidates])
    if len(np.unique(shots[candidates])) > 1:
        alike[shots[candidates, None] == shots[candidates]] = 0
    nearest = np.sort(alike)[:, -max(round(_NEAREST_SHARE * len(candidates)), 1) :]
    return similarity(histograms, histograms[candidates[nearest.mean(1).argmax()]])
