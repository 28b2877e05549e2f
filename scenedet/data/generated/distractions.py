"""What changes a picture without changing the shot."""

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import gaussian_filter1d

from scenedet.data.generated.motion import ramp, wander
from scenedet.data.generated.textures import clouds, lettering


def with_distractions(rng: np.random.Generator, take: NDArray) -> NDArray:
    """`take` is (frames, height, width, 3), and may be changed in place."""
    for chance, distract in (
        (0.2, _exposure),
        (0.12, tinted),
        (0.15, _flicker),
        (0.15, _blaze),
        (0.12, _passer_by),
        (0.08, _focus),
        (0.3, _lettering),
        (0.25, _held_frames),
    ):
        if rng.random() < chance:
            take = distract(rng, take)
    return take.clip(0, 255).astype(np.float32)


def _rise(rng: np.random.Generator, take: NDArray, softness: float) -> NDArray:
    """From 0 to 1 over the take, or back."""
    return ramp(rng, len(take), softness)[:: rng.choice([-1, 1]), None, None, None]


def _pattern(rng: np.random.Generator, take: NDArray, roughness: float) -> NDArray:
    _, height, width, _ = take.shape
    return clouds(rng, width, roughness)[:height, :, None]


def _exposure(rng: np.random.Generator, take: NDArray) -> NDArray:
    return take * np.exp(rng.normal(0, 0.35) * _rise(rng, take, np.exp(rng.uniform(-1, 2.5))))


def tinted(rng: np.random.Generator, take: NDArray) -> NDArray:
    """The light slowly changes its colour."""
    tint = rng.normal(0, 0.35, 3).astype(np.float32) * (1 + 0.4 * _pattern(rng, take, 3))
    return (take * np.exp(tint * _rise(rng, take, rng.uniform(8, 40)))).clip(0, 255)


def _flicker(rng: np.random.Generator, take: NDArray) -> NDArray:
    """Firelight, water or smoke."""
    patterns = np.stack([_pattern(rng, take, 2) for _ in range(4)])
    mix = wander(rng, len(take), rng.uniform(0.5, 6), 4) * rng.uniform(0.02, 0.16)
    return take * (1 + np.tensordot(mix.astype(np.float32), patterns, 1))


def _blaze(rng: np.random.Generator, take: NDArray) -> NDArray:
    """Light or flame that spreads over a part of the picture, and lifts the rest."""
    rise = _rise(rng, take, rng.uniform(3, 25))
    reach = _pattern(rng, take, 2.5) - 2.5 + rng.uniform(1.5, 3.2) * rise
    glare = (reach * rng.uniform(1, 5)).clip(0, 1) * rng.uniform(120, 255, 3).astype(np.float32)
    return (take * (1 + rng.uniform(0, 1.5) * rise) + glare).clip(0, 255)


def _passer_by(rng: np.random.Generator, take: NDArray) -> NDArray:
    """Something close and plain that enters or leaves, and hides up to two thirds."""
    _, height, width, _ = take.shape
    rows, columns = np.ogrid[-0.6 : 0.6 : height * 1j, -1 : 1 : width * 1j]
    angle = rng.uniform(0, 2 * np.pi)
    depth = (columns * np.cos(angle) + rows * np.sin(angle))[..., None].astype(np.float32)
    depth += rng.uniform(0.05, 0.25) * _pattern(rng, take, 2.5)
    front = np.quantile(depth, [0, rng.uniform(0.2, 0.65)]).tolist()
    edge = front[0] + (front[1] - front[0]) * _rise(rng, take, rng.uniform(1, 10))
    skin = rng.uniform(10, 220) * (1 + 0.15 * _pattern(rng, take, 2))
    skin = skin + rng.normal(0, 15, 3).astype(np.float32)
    return take + (skin - take) * ((edge - depth) * rng.uniform(5, 40)).clip(0, 1)


def _focus(rng: np.random.Generator, take: NDArray) -> NDArray:
    blurred = gaussian_filter1d(gaussian_filter1d(take, 2, axis=1), 2, axis=2)
    return take + (blurred - take) * _rise(rng, take, rng.uniform(2, 8))


def _lettering(rng: np.random.Generator, take: NDArray) -> NDArray:
    """A caption or a title that appears or goes."""
    _, height, width, _ = take.shape
    is_title = rng.random() < 0.6
    rows = int(
        rng.integers(height // 4, 2 * height // 3) if is_title else rng.integers(6, height // 3)
    )
    top = int(rng.integers(height - rows))
    mask = lettering(rng, 3 * width, 3 * rows, is_title=is_title)[::3, ::3, None]
    alpha = mask if is_title else np.maximum(mask, rng.choice([0, 0.8]))
    ink = np.full(3, 255) if rng.random() < 0.5 else rng.uniform(0, 255, 3)
    band = take[:, top : top + rows]
    band += (ink - band) * alpha * _rise(rng, take, np.exp(rng.uniform(-2, 3.2)))
    return take


def _held_frames(rng: np.random.Generator, take: NDArray) -> NDArray:
    """Animation on twos, or a changed frame rate."""
    hold = rng.choice([1.2, 1.25, 2, 2, 2.5, 3, 4])
    return take[(np.arange(len(take)) // hold * hold).astype(int)]
