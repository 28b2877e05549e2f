"""Gradual transitions. Each takes the end of one take and as much of the start of the next."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from scenedet.data.generated.layers import (
    COLUMNS,
    ROWS,
    blurred,
    colour,
    log_uniform,
    pasted,
    pattern,
    per_frame,
)

Join = Callable[[np.random.Generator, NDArray, NDArray], NDArray]
_WHOLE = np.array([0, 0, 1, 1])


def _progress(rng: np.random.Generator, frames: int, eased: float = 0.3) -> NDArray:
    linear = per_frame(np.linspace(0, 1, frames + 2)[1:-1])
    if rng.random() >= eased:
        return linear
    return (linear**2 * (3 - 2 * linear), linear**2, linear * (2 - linear))[
        rng.choice(3, p=[0.7, 0.1, 0.2])
    ]


def _hump(frames: int) -> NDArray:
    return per_frame(np.sin(np.linspace(0, np.pi, frames + 2)[1:-1]))


def _dissolve(rng: np.random.Generator, old: NDArray, new: NDArray) -> NDArray:
    progress = _progress(rng, len(old))
    if rng.random() < 0.15:  # in linear light, as on film
        return np.sqrt(old**2 + (new**2 - old**2) * progress)
    mixed = old + (new - old) * progress
    if rng.random() < 0.1:
        mixed += (blurred(mixed, rng.uniform(1, 4)) - mixed) * _hump(len(old))
    return mixed


def _fade(rng: np.random.Generator, old: NDArray, new: NDArray) -> NDArray:
    """Through black or white. One side may be abrupt, and the colour may be held."""
    level = 0 if rng.random() < 0.75 else 255
    halves = [len(old) if rng.random() < 0.3 else max(len(old) // 2, 3) for _ in range(2)]
    hold = rng.choice([0, 1, int(rng.integers(1, 20))])
    parts = [
        level + (old[: halves[0]] - level) * _progress(rng, halves[0])[::-1],
        np.full((hold, *old.shape[1:]), level, np.float32),
        level + (new[-halves[1] :] - level) * _progress(rng, halves[1]),
    ]
    if rng.random() < 0.25:
        del parts[rng.choice([0, 2]) if level == 0 else 0]
    return np.concatenate(parts)


def _light_leak(rng: np.random.Generator, old: NDArray, new: NDArray) -> NDArray:
    """Coloured glare that sweeps over the picture, and hides a cut."""
    progress, hump = _progress(rng, len(old)), _hump(len(old)) ** rng.uniform(0.7, 2)
    mixed = old + (new - old) * ((progress - 0.5) * rng.choice([4, 100]) + 0.5).clip(0, 1)
    first, last = pattern(rng, 3), pattern(rng, 3)
    glare = hump * rng.uniform(0.9, 2) * (1 + 0.4 * (first + (last - first) * progress))
    glare *= per_frame(1 + rng.normal(0, rng.choice([0, 0.15]), len(old)))
    hue = np.sort(colour(rng, 0.2, 1), 0)[::-1] if rng.random() < 0.7 else colour(rng, 0.2, 1)
    return mixed + (255 - mixed) * (glare * hue / hue.max()).clip(0, 1)


def _wipe(rng: np.random.Generator, old: NDArray, new: NDArray) -> NDArray:
    """A straight edge at any angle, an iris, a box, barn doors, a clock hand or blinds."""
    angle = rng.integers(8) * np.pi / 4 if rng.random() < 0.5 else rng.integers(4) * np.pi / 2
    straight = COLUMNS * np.cos(angle) + ROWS * np.sin(angle)
    shapes = (
        straight,
        np.hypot(ROWS, COLUMNS),
        np.maximum(np.abs(ROWS) / 0.56, np.abs(COLUMNS)),
        np.abs(straight),
        np.arctan2(COLUMNS, ROWS),
        straight % rng.uniform(0.2, 0.6),
    )
    order = shapes[rng.choice(6, p=[0.45, 0.25, 0.07, 0.1, 0.08, 0.05])] * rng.choice([-1, 1])
    order = ((order - order.min()) / np.ptp(order)).astype(np.float32)
    softness = 0.04 if rng.random() < 0.5 else log_uniform(rng, 0.08, 1)
    edge = _progress(rng, len(old)) * (1 + softness / 2) - softness / 4
    return old + (new - old) * ((edge - order) / softness + 0.5).clip(0, 1)


def _push(rng: np.random.Generator, old: NDArray, new: NDArray) -> NDArray:
    """The new picture pushes the old one out or slides over it, or the old one slides off."""
    way = np.array([[1, 0, 0, 0], [0, 1, 0, 0]])[int(rng.random() < 0.35)] * rng.choice([-1, 1])
    progress = _progress(rng, len(old), 0.5)[:, 0, 0]
    leaving, coming = _WHOLE + way * progress, _WHOLE + way * (progress - 1)
    style = rng.random()
    if style < 0.2:
        return pasted(old, new, coming)
    if style < 0.35:
        return pasted(new, old, leaving)
    return pasted(0 * old, old, leaving) + pasted(0 * new, new, coming)


def _box_zoom(rng: np.random.Generator, old: NDArray, new: NDArray) -> NDArray:
    """One picture grows from a point until it fills the frame, or shrinks to one."""
    point = [*(rng.random(2) if rng.random() < 0.5 else (0.5, 0.5)), 0, 0]
    progress = _progress(rng, len(old), 0.5)[:, 0, 0]
    if rng.random() < 0.5:
        return pasted(old, new, point + (_WHOLE - point) * progress)
    return pasted(new, old, _WHOLE + (point - _WHOLE) * progress)


def inset_zoom(rng: np.random.Generator, old: NDArray, new: NDArray, frames: int) -> list[NDArray]:
    """What is left of `old`, the transition, and the rest of `new`: an inset grows, or is made."""
    if is_shrinking := rng.random() < 0.5:
        old, new = new[::-1], old[::-1]
    size = rng.uniform(0.25, 0.65)
    box = np.array([*rng.uniform(0, 1 - size, 2), size, size])
    boxes = box + (_WHOLE - box) * _progress(rng, frames, 0.6)[:, 0, 0]
    ground = old[-frames:]
    if rng.random() < 0.4:  # The picture around it grows too.
        scale = boxes[:, 2:] / size
        ground = pasted(ground, ground, np.c_[boxes[:, :2] - box[:2] * scale, scale])
    parts = [pasted(old[:-frames], new[:1], box), pasted(ground, new[:frames], boxes), new[frames:]]
    return [part[::-1] for part in parts[::-1]] if is_shrinking else parts


def _zoom_through(rng: np.random.Generator, old: NDArray, new: NDArray) -> NDArray:
    """The view rushes into one picture, and comes out of the next."""
    progress, hump = _progress(rng, len(old)), _hump(len(old)) ** 2
    mixed = old + (new - old) * ((progress - 0.5) * rng.choice([3, 100]) + 0.5).clip(0, 1)
    mixed = pasted(mixed, mixed, _WHOLE + hump[:, 0, 0] * rng.uniform(0.3, 1.5) * [-1, -1, 2, 2])
    return mixed + (blurred(mixed, rng.uniform(0.5, 3)) - mixed) * hump


# Each with its share, the kind that it is reported as, and its least and most frames.
JOINS: tuple[tuple[float, Join, str, int, int], ...] = (
    (0.12, _dissolve, "dissolve", 3, 10),
    (0.22, _dissolve, "dissolve", 8, 80),
    (0.15, _fade, "fade", 5, 60),
    (0.08, _light_leak, "dissolve", 6, 30),
    (0.2, _wipe, "wipe", 4, 60),
    (0.16, _push, "wipe", 6, 40),
    (0.04, _box_zoom, "wipe", 6, 36),
    (0.03, _zoom_through, "dissolve", 6, 24),
)
JUMP_SHARES = 0.5, 0.15, 0.05, 0.2, 0.05, 0.05, 0, 0  # between pictures that are much the same
