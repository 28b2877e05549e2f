"""Colour histograms of a shot's middle frame."""

import numpy as np
from numpy.typing import NDArray

HUES = 180


def hue_histogram(rgb: NDArray) -> NDArray[np.float32]:
    """OpenCV's 8-bit hue, 0 to 179, one bin a value in 256 bins, summing to 1. Grey has hue 0.

    This is the recipe of the feature files on which the shipped model was trained.
    """
    red, green, blue = rgb.reshape(-1, 3).T.astype(np.int32, order="C")
    top = np.maximum(np.maximum(red, green), blue)
    chroma = top - np.minimum(np.minimum(red, green), blue)
    sixths = np.select(
        [top == red, top == green],
        [green - blue, blue - red + 2 * chroma],
        red - green + 4 * chroma,
    )
    # OpenCV divides in 12-bit fixed point, which decides on which side a half falls.
    reciprocal = np.rint((HUES << 12) / 6 / chroma.clip(1)).astype(np.int32)
    return _shares(((sixths * reciprocal + 2048) >> 12) % HUES, 256)


def rgb_histogram(rgb: NDArray) -> NDArray[np.float32]:
    """The three-dimensional histogram, with 8 x 8 x 8 bins, summing to 1."""
    return _shares((rgb.reshape(-1, 3) >> 5) @ np.array([64, 8, 1]), 512)


def _shares(bins: NDArray, count: int) -> NDArray[np.float32]:
    return (np.bincount(bins, minlength=count) / len(bins)).astype(np.float32)
