"""The HSV colour histogram by which the anchor template and the clusters compare pictures."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

_HUES, _SATURATIONS, _VALUES = 12, 4, 4
_FAINT = 12  # with less between its strongest and weakest colour, a pixel's hue is noise


def hsv_histogram(rgb: NDArray) -> NDArray[np.float32]:
    """The roots of the bins' shares: of unit length, and not ruled by one large plain area."""
    hsv = Image.fromarray(rgb).convert("HSV")
    hue, saturation, value = np.asarray(hsv, np.int32).reshape(-1, 3).T
    colour = hue * _HUES // 256 * _SATURATIONS + saturation * _SATURATIONS // 256
    bins = colour * (saturation * value > 255 * _FAINT) * _VALUES + value * _VALUES // 256
    counts = np.bincount(bins, minlength=_HUES * _SATURATIONS * _VALUES)
    return np.sqrt(counts / len(bins), dtype=np.float32)


def similarity(first: NDArray, second: NDArray) -> NDArray:
    """For each pair of rows, 1 less their Euclidean distance as a share of the greatest."""
    return 1 - np.sqrt((1 - first @ second.T).clip(0))
