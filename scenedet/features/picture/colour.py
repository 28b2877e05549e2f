"""Colour histograms of a shot's pictures."""

import math

import numpy as np
from numpy.typing import NDArray

HUES = 180
HISTOGRAMS = ("hue", "rgb", "palette")
_TO_YUV = np.array([[0.299, -0.169, 0.5], [0.587, -0.331, -0.419], [0.114, 0.5, -0.081]], "f4")
_PALETTE_BINS, _FINE_BINS = (3, 16, 16), (16, 64, 64)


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


def palette(rgb: NDArray) -> NDArray[np.float32]:
    """A histogram of 3 brightnesses by 16 x 16 tints, summing to 1, that compression hardly moves.

    Each pixel is shared among the bins around it, so grey has no arbitrary hue. The bins are
    narrower towards grey and black, where most of a film's pixels lie.
    """
    luma, blue, red = (rgb.reshape(-1, 3) @ _TO_YUV).T
    stretch = (130 / (np.hypot(blue, red) + 2)) ** 0.3 / 256
    places = np.sqrt(luma / 256), blue * stretch + 0.5, red * stretch + 0.5
    steps = [(place * count).astype(int) for place, count in zip(places, _FINE_BINS, strict=True)]
    fine = np.ravel_multi_index(steps, _FINE_BINS, "clip")
    shares = _shares(fine, math.prod(_FINE_BINS)).reshape(_FINE_BINS)
    for count in _PALETTE_BINS:  # Each turn takes the first axis, and puts its result last.
        apart = np.linspace(0, count - 1, len(shares), dtype="f4")[:, None] - np.arange(
            count, dtype="f4"
        )
        shares = np.tensordot(shares, (1 - np.abs(apart)).clip(0), (0, 0))
    return shares.ravel()


def _shares(bins: NDArray, count: int) -> NDArray[np.float32]:
    return (np.bincount(bins, minlength=count) / len(bins)).astype(np.float32)
