"""Cheap statistics of how each thumbnail differs from those around it.

They follow the detectors in section 4.1.1 of Dumont and Quénot (2012): differences after motion
compensation, first against second temporal derivatives, and likeness across a flash.
"""

import numpy as np
from numpy.typing import NDArray

from scenedet.media.frames import planes

BLACK = 16
REACH = 24  # frames on each side that the statistics of one frame look at
_LAGS = (1, 2, 3, 4, 8, 16, 48)
_HALF_SPANS = (1, 3, 8, 24)
_UNMOVED = 0.7  # above this correlation no shift can do much better, so none is tried
_NOISE = 1.0  # in grey levels; below this much contrast a picture has no structure to compare


def frame_statistics(thumbnails: NDArray) -> NDArray[np.float32]:
    """A row for each frame but the `REACH` at either end. Lag 1 looks at the frame before."""
    luma, chroma = _without_bars(*planes(thumbnails))
    count = len(luma)
    level = _mean(luma)
    centred = luma - level[:, None, None]
    contrast = np.sqrt(_dot(centred, centred) / centred[0].size)
    shape = centred / np.hypot(contrast, _NOISE)[:, None, None]
    edges = _unit(2 * centred[:, 1:, 1:] - centred[:, :-1, 1:] - centred[:, 1:, :-1])
    chroma = chroma.reshape(count, 2, -1) - 128
    tones = np.sort(luma[:, ::2, ::2].reshape(count, -1) - BLACK)[:, 2::4]
    hues = np.sort(chroma)[:, :, 2::4]

    def at(values: NDArray, offset: int) -> NDArray:
        return values[REACH + offset : count - REACH + offset]

    def across(values: NDArray, lag: int) -> tuple[NDArray, NDArray]:
        return at(values, -((lag + 1) // 2)), at(values, lag // 2)

    columns = [
        np.log(at(level, 0).clip(BLACK) - BLACK + 1) - 3,
        np.log(at(contrast, 0) + 0.3) - 3,
        *(np.arcsinh(at(level, 0) - at(level, -lag)) / 2 for lag in (1, 4)),
        *(np.arcsinh(30 * np.log(at(contrast + 1, 0) / at(contrast + 1, -lag))) for lag in (1, 4)),
    ]
    for values, floor in ((centred, 0.2), (shape, 1e-3), (edges, 3e-3), (chroma, 0.1)):
        energy = _dot(values, values)
        for lag in _LAGS:
            distance = sum(across(energy, lag)) - 2 * _dot(*across(values, lag))
            columns.append(_log(distance / values[0].size, floor))
    for values in (tones, hues):
        for lag in (1, 2, 4, 16):
            columns.append(_log(_mean_square(np.subtract(*across(values, lag))), 0.05))

    for span in _HALF_SPANS:
        # A dissolve moves pixels along straight lines, so its two halves point the same way. A
        # wipe changes each pixel in one half only. Motion does neither.
        change = luma[span:] - luma[:-span]
        amount = np.abs(change)
        size, total = np.sqrt(_dot(change, change) + 0.1 * change[0].size), _mean(amount) + 0.2
        early, late = slice(REACH - span, count - REACH - span), slice(REACH, count - REACH)
        columns += [
            2 * _dot(v[early], v[late]) / size[early] / size[late] for v in (change, amount)
        ]
        in_both = _mean(np.minimum(amount[early], amount[late])) + 0.1
        columns += [np.log(in_both / (total[early] + total[late])) + 2, np.log(total[early])]

    for lag in (16, 48):  # A title or a passer-by leaves part of the picture as it was.
        amount = np.abs(np.subtract(*across(luma[:, ::2], lag)))
        noticeable = 0.1 * at(contrast, 0) + 0.5
        columns.append(4 * _mean(np.minimum(amount, noticeable[:, None, None])) / noticeable - 2)
        before, after = (_dot(part, part) + 1 for part in across(edges, lag))
        columns.append(4 * _dot(*across(edges, lag)) / np.minimum(before, after) - 2)

    low, high = _envelope(shape, np.minimum), _envelope(shape, np.maximum)
    for lag in (1, 2):
        after = at(shape, lag // 2)
        outside = after - np.minimum(np.maximum(after, across(low, lag)[0]), across(high, lag)[0])
        columns.append(_log(_mean_square(outside), 1e-3))
    before, after = across(luma, 1)
    changes = np.sort(np.abs(after - before)[:, ::2].reshape(len(after), -1))
    columns += [_log(changes[:, changes.shape[1] * q // 8] ** 2, 0.1) for q in (1, 4, 7)]
    columns.append(_shift_match(edges[REACH - 1 : count - REACH]))
    return np.stack(columns, 1, dtype=np.float32)


def _without_bars(luma: NDArray, chroma: NDArray) -> tuple[NDArray, NDArray]:
    """Crop borders that stay black, since they make any two shots look alike."""
    lit = luma.max(0) > BLACK + 3
    spans = []
    for axis in (1, 0):
        used = np.flatnonzero(lit.any(axis))
        size = lit.shape[1 - axis]
        start, stop = (used[0], used[-1] + 1) if len(used) else (0, size)
        start, stop = start + (start > 0), stop - (stop < size)
        spans.append((start, stop) if stop - start >= 6 else (0, size))
    (top, bottom), (left, right) = spans
    return (
        np.ascontiguousarray(luma[:, top:bottom, left:right]),
        chroma[:, :, (top + 1) // 2 : bottom // 2, (left + 1) // 2 : right // 2],
    )


def _shift_match(edges: NDArray) -> NDArray:
    """The correlation of each frame with the one before at the best shift: global motion."""
    correlation = _dot(edges[1:], edges[:-1])
    energy = _dot(edges, edges)
    moved = np.flatnonzero(correlation < _UNMOVED * np.maximum(energy[1:], energy[:-1]))
    if len(moved):
        after, before = (np.fft.rfft2(edges[frames], (20, 32)) for frames in (moved + 1, moved))
        correlation[moved] = np.fft.irfft2(after * before.conj()).max((1, 2))
    return 4 * correlation / edges[0].size - 2


def _envelope(images: NDArray, extreme: np.ufunc) -> NDArray:
    """The extreme of each pixel's 3 x 3 neighbourhood: local motion stays between the two."""
    flat = images.reshape(len(images), -1)
    for step in (1, images.shape[2]):
        wider = flat.copy()
        extreme(wider[:, step:], flat[:, :-step], out=wider[:, step:])
        extreme(wider[:, :-step], flat[:, step:], out=wider[:, :-step])
        flat = wider
    return flat.reshape(images.shape)


def _unit(images: NDArray) -> NDArray:
    return images / np.sqrt(_mean_square(images) + _NOISE**2)[:, None, None]


def _dot(a: NDArray, b: NDArray) -> NDArray:
    return np.vecdot(a.reshape(len(a), -1), b.reshape(len(b), -1))


def _mean(values: NDArray) -> NDArray:
    return values.reshape(len(values), -1) @ np.full(values[0].size, 1 / values[0].size, "f")


def _mean_square(values: NDArray) -> NDArray:
    return _dot(values, values) / values[0].size


def _log(mean_square: NDArray, floor: float) -> NDArray:
    return np.log(mean_square.clip(0) / floor + 1) / 2 - 1.5
