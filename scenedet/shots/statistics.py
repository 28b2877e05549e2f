"""Cheap statistics of how each thumbnail differs from those around it.

They follow the detectors in section 4.1.1 of Dumont and Quénot (2012): differences after motion
compensation, first against second temporal derivatives, and likeness across a flash.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from scenedet.media.frames import planes
from scenedet.shots.motion import motion_statistics
from scenedet.shots.series import REACH, across, at, dot, log_rms, mean, mean_square

BLACK = 16
_LAGS = (1, 2, 4, 8, 16, 48)
_HALF_SPANS = (1, 3, 8, 24)
_LONGEST_FLASH = 6  # frames, after which a strobe shows the same light again
_NOISE = 1.0  # in grey levels; below this much contrast a picture has no structure to compare


def frame_statistics(thumbnails: NDArray) -> NDArray[np.float32]:
    """A row for each frame but the `REACH` at either end. Lag 1 looks at the frame before."""
    luma, chroma = planes(thumbnails)
    luma, chroma = np.ascontiguousarray(luma), chroma.reshape(len(luma), 2, -1) - 128
    level = mean(luma)
    centred = luma - level[:, None, None]
    contrast = np.sqrt(mean_square(centred))
    shape = centred * (1 / np.hypot(contrast, _NOISE))[:, None, None]
    edges = 2 * centred[:, 1:, 1:] - centred[:, :-1, 1:] - centred[:, 1:, :-1]
    detail = np.sqrt(mean_square(edges) + _NOISE**2)
    edges *= (1 / detail)[:, None, None]
    columns = [
        *_light(level, contrast, detail),
        *_distances(centred, 0.2),
        *_distances(shape, 1e-3),
        *_distances(edges, 3e-3),
        *_distances(chroma, 0.1),
        *_histograms(luma, chroma),
        *_texture(edges),
        *_course(luma),
        *_extent(luma, edges, 0.1 * at(contrast, 0) + 0.5),
        *motion_statistics(shape, edges),
    ]
    return np.stack(columns, 1, dtype=np.float32)


def _light(level: NDArray, contrast: NDArray, detail: NDArray) -> Iterator[NDArray]:
    yield np.log(at(level, 0).clip(BLACK) - BLACK + 1) - 3
    yield from (np.arcsinh(at(level, 0) - at(level, -lag)) / 2 for lag in (1, 4))
    for amount in (np.log(contrast + 1), np.log(detail)):
        yield at(amount, 0) - 3
        yield from (np.arcsinh(30 * (at(amount, 0) - at(amount, -lag))) for lag in (1, 4))
        # Two pictures mixed have less of it than either.
        for span in (3, 10):
            yield np.arcsinh(10 * (2 * at(amount, 0) - at(amount, -span) - at(amount, span)))


def _distances(values: NDArray, floor: float) -> Iterator[NDArray]:
    energy = dot(values, values)
    for lag in _LAGS:
        distance = sum(across(energy, lag)) - 2 * dot(*across(values, lag))
        yield log_rms(distance / values[0].size, floor)


def _histograms(luma: NDArray, chroma: NDArray) -> Iterator[NDArray]:
    tones = np.sort(luma[:, ::2, ::2].reshape(len(luma), -1))[:, 2::4]
    for values in (tones, np.sort(chroma)[:, :, 2::4]):
        for lag in (1, 2, 4, 16):
            yield log_rms(mean_square(np.subtract(*across(values, lag))), 0.05)


def _texture(edges: NDArray) -> Iterator[NDArray]:
    """The likeness of faint and strong edges alike, which light and overlays hardly change."""
    texture = edges.clip(-0.4, 0.4)
    size = np.sqrt(dot(texture, texture) + 1)

    def likeness(lag: int) -> NDArray:
        """Of each frame and the one `lag` before it."""
        cosine = dot(texture[lag:], texture[:-lag]) / (size[lag:] * size[:-lag])
        return np.pad(cosine, (lag, 0))

    best = np.zeros(len(edges) - 2 * REACH, np.float32)
    for lag in (*range(1, _LONGEST_FLASH + 1), 12, 24, 48):
        alike = likeness(lag)
        if lag <= _LONGEST_FLASH:  # of any frame before this one and any from it on
            best = np.max([best, *(at(alike, ahead) for ahead in range(lag))], 0)
        if lag in (3, _LONGEST_FLASH):
            yield 4 * best - 2
        if lag not in (3, 4, 5):
            yield 4 * at(alike, lag // 2) - 2


def _course(luma: NDArray) -> Iterator[NDArray]:
    """A dissolve moves pixels along straight lines, so its two halves point the same way.

    A wipe changes each pixel in one half only. Motion does neither.
    """
    for span in _HALF_SPANS:
        change = luma[span:] - luma[:-span]
        amount = np.abs(change)
        size, total = np.sqrt(dot(change, change) + 0.1 * change[0].size), mean(amount) + 0.2
        end = len(luma) - REACH
        early, late = slice(REACH - span, end - span), slice(REACH, end)
        yield from (2 * dot(v[early], v[late]) / size[early] / size[late] for v in (change, amount))
        in_both = mean(np.minimum(amount[early], amount[late])) + 0.1
        yield np.log(in_both / (total[early] + total[late])) + 2
        yield np.log(total[early])
        if span == 1:
            yield from _suddenness(amount[REACH - 3 : end + 1])


def _suddenness(amount: NDArray) -> Iterator[NDArray]:
    """A jump cut changes pixels that are at rest in the two steps before and the two after."""
    step = amount[2:-2]
    changes = np.sort(step[:, ::2].reshape(len(step), -1))
    yield from (log_rms(changes[:, changes.shape[1] * q // 16] ** 2, 0.1) for q in (2, 8, 13, 15))
    pairs = np.maximum(amount[:-1], amount[1:])
    unforeseen = (step - 2 * np.maximum(pairs[:-3], pairs[3:])).clip(0)
    yield np.log(mean(unforeseen) + 0.02) / 2
    yield 4 * mean(unforeseen) / (mean(step) + 0.1) - 1


def _extent(luma: NDArray, edges: NDArray, noticeable: NDArray) -> Iterator[NDArray]:
    """Where the picture changes. A caption, a pointer or a passer-by leaves most as it was."""
    _, height, width = luma.shape
    for lag in (1, 12, 48):
        change = np.subtract(*across(luma, lag))
        net = mean(change)
        changed = np.abs(change, out=change)
        yield 2 * np.abs(net) / (mean(changed) + 0.05) - 1
        changed *= (0.5 / noticeable)[:, None, None]
        changed.clip(0.5, 1, out=changed)
        rows = 2 * (changed.reshape(-1, width) @ np.full(width, 1 / width, "f")) - 1
        rows, columns = (
            rows.reshape(-1, height),
            2 * (np.full(height, 1 / height, "f") @ changed) - 1,
        )
        share = mean(rows).clip(0)
        yield from (4 * share - 2, np.log(share + 0.002) / 2 + 1)
        for profile in (rows, columns):
            yield 3 * mean(np.minimum(profile, 0.1)) / 0.1 - 1.5
            yield 3 * profile.max(1) - 1.5
        yield 3 * (rows @ np.linspace(-1, 1, height, dtype="f")) / (height * share + 0.01)
        before, after = (dot(part, part) + 1 for part in across(edges, lag))
        yield 4 * dot(*across(edges, lag)) / np.minimum(before, after).clip(50) - 2
