"""What grading, cameras, codecs and frame blending do to generated footage."""

import numpy as np
from numpy.typing import NDArray

from scenedet.media.frames import planes, thumbnails_of
from scenedet.shots import statistics

_RGB_TO_YUV = np.array([[65.5, -37.8, 112], [128.6, -74.2, -93.8], [25, 112, -18.2]], "f") / 255


def recorded(rng: np.random.Generator, rgb: NDArray) -> NDArray:
    """Thumbnails of the film after grading, noise, black bars and a codec's drift."""
    count, _, width, _ = rgb.shape
    if rng.random() < 0.2:
        rgb = rgb * (rgb / 255)
    rgb *= np.exp(rng.uniform(-2.5, 0)) if rng.random() < 0.35 else 1
    if rng.random() < 0.1:
        rgb[:] = rgb.mean(3, keepdims=True)
    if rng.random() < 0.15:  # a logo or a ticker that outlasts the cuts
        rgb[:, -rng.integers(3, 11) :, : rng.integers(8, width + 1)] = rng.uniform(0, 255, 3)
    if rng.random() < 0.3:
        bar = rng.integers(2, 9)
        rgb[:, :bar] = rgb[:, -bar:] = 0
    elif rng.random() < 0.15:
        bar = rng.choice([12, 12, 32])
        rgb[:, :, :bar] = rgb[:, :, -bar:] = 0
    luma = rgb @ _RGB_TO_YUV[:, 0] + 16
    chroma = (rgb[:, ::2, ::2] @ _RGB_TO_YUV[:, 1:] + 128).transpose(3, 0, 1, 2)
    samples = np.hstack([plane.reshape(count, -1) for plane in (luma, *chroma)])
    result = thumbnails_of((samples + 0.5).clip(0, 255).astype(np.uint8))

    lit = (result > statistics.BLACK + 1).any(0)
    noise = (
        rng.standard_normal(result.shape, np.float32) * rng.choice([0, 0.1, 0.3, 1]) * rng.random()
    )
    drift = (
        rng.standard_normal(result.shape, np.float32) * rng.choice([0, 0.05, 0.2]) * rng.random()
    )
    for group in np.split(drift, np.arange(0, count, rng.integers(12, 150))[1:]):
        group.cumsum(0, out=group)
    result += (noise + drift) * lit
    if rng.random() < 0.3:
        _blend(result, np.flatnonzero(rng.random(count) < rng.uniform(0.5, 0.9)))
    return result


def _blend(thumbnails: NDArray, kept: NDArray) -> None:
    """Replace the other frames by a blend of their neighbours, where those are close and alike."""
    luma, chroma = planes(thumbnails[kept])
    contrast = np.abs(luma - luma.mean((1, 2), keepdims=True)).mean((1, 2))
    change = np.abs(np.diff(luma, axis=0)).mean((1, 2)) / (1 + (contrast[1:] + contrast[:-1]) / 2)
    change += np.abs(np.diff(chroma, axis=0)).mean((1, 2, 3)) / 50
    gaps = np.diff(kept)
    rates = np.pad(change / gaps, 1)
    sudden = (change > 0.05) & (change > 2.5 * np.maximum(rates[:-2], rates[2:]))
    calm = ~sudden & (change <= 0.3) & (gaps <= 4)
    for before, after in zip(kept[:-1][calm], kept[1:][calm], strict=True):
        share = (np.arange(1, after - before) / (after - before)).astype(np.float32)[:, None]
        step = thumbnails[after] - thumbnails[before]
        thumbnails[before + 1 : after] = thumbnails[before] + share * step
