"""Pieces of pictures at the size of thumbnails. A take is (frames, 3, 18, 32) RGB, 0 to 255."""

from functools import reduce

import numpy as np
from numpy.typing import ArrayLike, NDArray

from scenedet.data.generated.textures import clouds
from scenedet.media.frames import THUMBNAIL_HEIGHT as HEIGHT
from scenedet.media.frames import THUMBNAIL_WIDTH as WIDTH

ROWS, COLUMNS = np.mgrid[-0.56 : 0.56 : HEIGHT * 1j, -1 : 1 : WIDTH * 1j].astype(np.float32)


def log_uniform(rng: np.random.Generator, low: float, high: float) -> float:
    return float(low * (high / low) ** rng.random())


def colour(rng: np.random.Generator, low: float = 0, high: float = 255) -> NDArray:
    return rng.uniform(low, high, (3, 1, 1)).astype(np.float32)


def per_frame(values: ArrayLike) -> NDArray:
    return np.asarray(values, np.float32)[:, None, None, None]


def pattern(rng: np.random.Generator, roughness: float) -> NDArray:
    return clouds(rng, WIDTH, roughness)[:HEIGHT]


def pasted(ground: NDArray | np.float32, picture: NDArray, box: ArrayLike) -> NDArray:
    """`picture` scaled into a box: left, top, width and height in shares of the frame.

    There is one box, or one for each frame. It may reach outside the frame.
    """
    left, top, width, height = np.atleast_2d(np.asarray(box, np.float32)).T
    down, across = _overlaps(top, height, HEIGHT), _overlaps(left, width, WIDTH).swapaxes(2, 3)
    cover = down.sum(3, keepdims=True) * across.sum(2, keepdims=True)
    return ground * (1 - cover) + down @ picture @ across


def blurred(take: NDArray, pixels: float, *, is_sideways: bool = False) -> NDArray:
    def smoothing(size: int) -> NDArray:
        distances = np.subtract.outer(np.arange(size), np.arange(size)) / pixels
        weights = np.exp(-0.5 * distances**2).round(5)
        return (weights / weights.sum(1, keepdims=True)).astype(np.float32)

    return (take if is_sideways else smoothing(HEIGHT) @ take) @ smoothing(WIDTH).T


def averaged(samples: NDArray, step: int = 3) -> NDArray:
    """The means of squares of `step` x `step` samples."""
    rows = reduce(np.add, (samples[..., at::step, :].astype(np.float32) for at in range(step)))
    return reduce(np.add, (rows[..., at::step] for at in range(step))) / np.float32(step**2)


def _overlaps(start: NDArray, length: NDArray, size: int) -> NDArray:
    """How much of each pixel of the frame is covered by each pixel of the picture."""
    cells = np.arange(size + 1, dtype=np.float32)
    edges = (size * start[:, None] + length[:, None] * cells)[:, None]
    return np.diff((edges - cells[:-1, None]).clip(0, 1))[:, None]
