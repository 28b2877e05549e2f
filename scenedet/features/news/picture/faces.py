"""Section 4.1.2: frontal faces."""

from typing import NamedTuple

import numpy as np
from PIL import Image

from scenedet.features.news.picture.cascade import matching_windows

_SHORT_SIDE = 180  # pixels, so the smallest face is 13% of it
_LEAST_WINDOWS = 8  # a face matches at many nearby places and sizes, a chance pattern at few
_NEARBY = 0.25  # of a window's side


class Face(NamedTuple):
    """The centre, and the side of the square, as shares of the picture's width and height."""

    x: float
    y: float
    height: float


def find_faces(grey: Image.Image, aspect: float) -> list[Face]:
    """The faces in a picture that is shown `aspect` times as wide as high, the largest first."""
    height = min(grey.height, round(_SHORT_SIDE / min(aspect, 1)))
    width = round(height * aspect)
    windows = matching_windows(grey.resize((width, height), Image.Resampling.BILINEAR))
    faces = []
    while len(windows) >= _LEAST_WINDOWS:
        near = (np.abs(windows[:, None] - windows) < _NEARBY * windows[:, None, 2:]).all(2)
        group = near[near.sum(1).argmax()]
        if group.sum() < _LEAST_WINDOWS:
            break
        x, y, side = windows[group].mean(0).tolist()
        faces.append(Face(x / width, y / height, side / height))
        windows = windows[np.abs(windows[:, :2] - (x, y)).max(1) > side / 2]
    return sorted(faces, key=lambda face: -face.height)
