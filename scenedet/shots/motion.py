"""Statistics of how much of a frame's change is motion, and of what motion."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from scenedet.shots.series import REACH, across, at, dot, log_rms, mean_square

_UNMOVED = 0.7  # above this correlation no shift can do much better, so none is tried
_SHIFTS = (20, 32)


def motion_statistics(shape: NDArray, edges: NDArray) -> Iterator[NDArray]:
    """`shape` is the luma with a mean of 0 and a variance of 1, and `edges` are its edges."""
    low, high = _envelope(shape, np.minimum), _envelope(shape, np.maximum)
    for lag in (1, 2):
        after = at(shape, lag // 2)
        outside = after - np.minimum(np.maximum(after, across(low, lag)[0]), across(high, lag)[0])
        yield log_rms(mean_square(outside), 1e-3)
    yield from _best_shift(edges[REACH - 1 : len(edges) - REACH])
    yield from _flow(*across(shape, 1))
    yield from _seams(at(shape, 0))


def _best_shift(edges: NDArray) -> Iterator[NDArray]:
    """The correlation of each frame with the one before at the best shift, and that shift."""
    correlation, energy = dot(edges[1:], edges[:-1]), dot(edges, edges)
    moved = np.flatnonzero(correlation < _UNMOVED * np.maximum(energy[1:], energy[:-1]))
    best = np.zeros(len(correlation), int)
    if len(moved):
        needed = np.union1d(moved, moved + 1)
        spectra, before = np.fft.rfft2(edges[needed], _SHIFTS), needed.searchsorted(moved)
        matches = np.fft.irfft2(spectra[before + 1] * spectra[before].conj()).reshape(
            len(moved), -1
        )
        best[moved], correlation[moved] = matches.argmax(1), matches.max(1)
    yield 4 * correlation / edges[0].size - 2
    for shift, size in zip(np.unravel_index(best, _SHIFTS), _SHIFTS, strict=True):
        yield np.log1p(np.minimum(shift, size - shift))


def _flow(before: NDArray, after: NDArray) -> Iterator[NDArray]:
    """For a small pan, tilt and zoom: the share of the change that it explains, and its size."""
    count, height, width = before.shape
    both, change = (before + after).reshape(count, -1), (after - before).reshape(count, -1)
    inner = slice(width, -width)
    rows, columns = (np.mgrid[:height, :width].reshape(2, -1)[:, inner]).astype(np.float32)
    sideways = both[:, width + 1 : 1 - width] - both[:, width - 1 : -1 - width]
    sideways[:, ::width] = sideways[:, width - 1 :: width] = 0
    down = both[:, 2 * width :] - both[:, : -2 * width]
    outwards = sideways * (columns / width - 0.5) + down * ((rows - height / 2) / width)
    change = change[:, inner]
    amount = np.sqrt(dot(change, change) + 0.01)
    for slope in (sideways, down, outwards):
        match, energy = np.abs(dot(slope, change)), dot(slope, slope) + 0.1
        yield 3 * match / (amount * np.sqrt(energy)) - 1
        yield np.log(4 * match / energy + 0.02) / 2 + 1


def _seams(shape: NDArray) -> Iterator[NDArray]:
    """How far one row or column is an edge from end to end, as between two pictures."""
    for lines in (shape[:, :, ::2], shape[:, ::2].swapaxes(1, 2)):
        strength = np.abs(lines[:, 2:] - lines[:, :-2]).clip(max=0.8)
        profile = strength @ np.full(lines.shape[2], 1 / lines.shape[2], "f")
        yield 6 * profile.max(1) - 3
        yield 8 * (profile[:, 2:-2] - np.maximum(profile[:, :-4], profile[:, 4:])).max(1) - 1


def _envelope(images: NDArray, extreme: np.ufunc) -> NDArray:
    """The extreme of each pixel's 3 x 3 neighbourhood: local motion stays between the two."""
    flat = images.reshape(len(images), -1)
    for step in (1, images.shape[2]):
        wider = flat.copy()
        extreme(wider[:, step:], flat[:, :-step], out=wider[:, step:])
        extreme(wider[:, :-step], flat[:, step:], out=wider[:, :-step])
        flat = wider
    return flat.reshape(images.shape)
