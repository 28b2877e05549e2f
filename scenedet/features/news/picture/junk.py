"""Section 4.1.3: frames that say nothing: black, one colour, or colour bars."""

import numpy as np
from numpy.typing import NDArray

from scenedet.media.frames import planes

_BLACK_BELOW = 40  # video black is 16, but tape and wrong levels lift it
_BLACK_SPREAD = 6
_BIN_LEVELS = 6
_JUNK_BITS, _PICTURE_BITS = 0.4, 1.2
# The chroma of 75% yellow, cyan, green, magenta, red and blue, in their order on any test card.
_BARS = np.array([[-84, 14], [28, -84], [-56, -70], [56, 70], [-28, 84], [84, -14]], np.float32)
_LEAST_BAR_STRENGTH = 0.5
_BAR_SPREAD = 3


def junk_frames(thumbnails: NDArray) -> dict[str, NDArray]:
    """For each frame: whether it is `black` or `bars`, and the likeliness that it is any `junk`."""
    luma, chroma = planes(thumbnails)
    # Without the margins, which hold black bars, the logo and the ticker.
    grey = np.sort(luma[:, 3:-3, 4:-4].reshape(len(luma), -1))
    darkest, brightest = grey[:, 2], grey[:, -3]
    black = (brightest < _BLACK_BELOW) & (brightest - darkest < _BLACK_SPREAD)
    bars = _are_bars(chroma)
    # Two colours can be equally bright, so the chroma must be as plain as the grey.
    colours = np.sort(chroma[:, :, 2:-2, 2:-2].reshape(2 * len(chroma), -1))
    bits = np.maximum(_entropy(grey), _entropy(colours).reshape(-1, 2).max(1))
    plain = np.interp(bits, [_JUNK_BITS, _PICTURE_BITS], [1, 0])
    return {"black": black, "bars": bars, "junk": np.where(black | bars, 1, plain).astype("f")}


def _entropy(ordered: NDArray) -> NDArray:
    """Of sorted rows, in bits. A bin is centred on the median, so that noise stays in one."""
    from_median = ordered - ordered[:, ordered.shape[1] // 2, None]
    reach = 256 // _BIN_LEVELS + 1
    bins = np.rint(from_median / _BIN_LEVELS).astype(np.intp) + reach
    bins += 2 * reach * np.arange(len(bins))[:, None]
    counts = np.bincount(bins.ravel(), minlength=2 * reach * len(bins)).reshape(len(bins), -1)
    shares = np.arange(bins.shape[1] + 1) / bins.shape[1]
    return (-shares * np.log2(shares.clip(1e-9)))[counts].sum(1)


def _are_bars(chroma: NDArray) -> NDArray[np.bool_]:
    """Upright stripes in the upper half, with the six colours in order."""
    upper = chroma[:, :, 1:5] - 128
    upright = np.abs(np.diff(upper, axis=2)).mean((1, 3)).min(1) < _BAR_SPREAD
    strength = _BARS / (_BARS**2).sum(1, keepdims=True) @ upper[:, :, :2].mean(2)
    in_order = (np.diff(strength.argmax(2)) > 0).all(1)
    return upright & in_order & (strength.max(2).min(1) > _LEAST_BAR_STRENGTH)
