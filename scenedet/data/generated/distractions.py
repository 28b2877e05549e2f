"""What changes a picture without changing the shot."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from scenedet.data.generated import screens
from scenedet.data.generated.layers import (
    COLUMNS,
    HEIGHT,
    ROWS,
    WIDTH,
    averaged,
    blurred,
    colour,
    log_uniform,
    pasted,
    pattern,
    per_frame,
)
from scenedet.data.generated.motion import ramp, wander
from scenedet.data.generated.textures import lettering

_CLEAR_FRAMES = 5  # at either end of a take, where nothing sudden happens


def with_distractions(
    rng: np.random.Generator,
    take: NDArray,
    other: Callable[[int], NDArray],
    *,
    is_studio: bool = False,
) -> NDArray:
    """`other` gives so many frames of another take. A studio has overlays, and steady light."""
    if len(take) < 3 * _CLEAR_FRAMES:
        return take.clip(0, 255)
    lights = (0.15, _exposure), (0.08, _tint), (0.1, _firelight), (0.1, _blaze), (0.06, _focus)
    for chance, distract in () if is_studio else (*lights, (0.12, _flashes), (0.06, _dropped)):
        if rng.random() < chance:
            take = distract(rng, take)
    for chance, cover in ((0.14 * (not is_studio), _passer_by), (0.06 + 0.2 * is_studio, _inset)):
        if rng.random() < chance:
            take = cover(rng, take, other(len(take)))
    for chance, write in ((0.14, titled), (0.1, _lower_third), (0.08, _subtitles)):
        if rng.random() < chance * (1 + is_studio):
            take = write(rng, take)
    return take.clip(0, 255).astype(np.float32, copy=False)


def _rise(rng: np.random.Generator, take: NDArray, softness: float) -> NDArray:
    """From 0 to 1 over the take, or back."""
    return per_frame(ramp(rng, len(take), softness)[:: rng.choice([-1, 1])])


def _exposure(rng: np.random.Generator, take: NDArray) -> NDArray:
    return take * np.exp(rng.normal(0, 0.4) * _rise(rng, take, log_uniform(rng, 0.2, 12)))


def _tint(rng: np.random.Generator, take: NDArray) -> NDArray:
    tint = colour(rng, -0.6, 0.6) * (1 + 0.4 * pattern(rng, 3))
    return take * np.exp(tint * _rise(rng, take, log_uniform(rng, 2, 40)))


def _firelight(rng: np.random.Generator, take: NDArray) -> NDArray:
    patterns = np.stack([pattern(rng, 2) for _ in range(4)])
    mix = wander(rng, len(take), rng.uniform(0.5, 6), 4) * rng.uniform(0.02, 0.16)
    return take * (1 + np.tensordot(mix.astype(np.float32), patterns, 1))[:, None]


def _blaze(rng: np.random.Generator, take: NDArray) -> NDArray:
    """Light or flame that spreads over a part of the picture, and lifts the rest."""
    rise = _rise(rng, take, rng.uniform(3, 25))
    reach = pattern(rng, 2.5) - 2.5 + rng.uniform(1.5, 3.2) * rise
    glare = (reach * rng.uniform(1, 5)).clip(0, 1) * colour(rng, 120)
    return take * (1 + rng.uniform(0, 1.5) * rise) + glare


def _focus(rng: np.random.Generator, take: NDArray) -> NDArray:
    return take + (blurred(take, rng.uniform(0.5, 1.5)) - take) * _rise(
        rng, take, rng.uniform(2, 8)
    )


def _flashes(rng: np.random.Generator, take: NDArray) -> NDArray:
    take = take.copy()
    for start in rng.integers(
        _CLEAR_FRAMES, len(take) - _CLEAR_FRAMES - 3, rng.choice([1, 1, 2, 5])
    ):
        spread = np.hypot(ROWS - rng.normal(0, 0.3), COLUMNS - rng.normal(0, 0.5))
        lit = np.exp(-((spread / rng.uniform(0.8, 6)) ** 2))
        if rng.random() < 0.2:  # a rolling shutter catches part of it
            lit *= (rng.uniform(-0.2, 0.2) > ROWS) == (rng.random() < 0.5)
        gain, glare, decay = rng.uniform(0.3, 2.5), rng.uniform(0, 15) ** 2, rng.uniform(0.3, 1)
        for step in range(rng.choice([1, 1, 2, 3])):
            take[start + step] += lit * decay**step * (gain * take[start + step] + glare)
    return take


def _dropped(rng: np.random.Generator, take: NDArray) -> NDArray:
    """A recorder that stalls for a moment, or loses a frame."""
    start, stall = rng.integers(_CLEAR_FRAMES, len(take) - _CLEAR_FRAMES), rng.integers(1, 4)
    frames = np.arange(len(take))
    frames[start : start + stall] = start - 1
    return take[frames] if rng.random() < 0.6 else np.delete(take, start, 0)


def _passer_by(rng: np.random.Generator, take: NDArray, skin: NDArray) -> NDArray:
    """Something close that crosses the picture, or comes in and hides up to two thirds."""
    skin = skin + (colour(rng, 0, 60) + rng.uniform(0, 150) - skin) * rng.uniform(0.2, 0.95)
    outline = 0.85 - np.hypot(COLUMNS, ROWS * rng.uniform(0.5, 1.6)) + 0.08 * pattern(rng, 2)
    alpha = np.broadcast_to(
        (outline * rng.uniform(6, 30)).clip(0, 1), (len(take), 1, HEIGHT, WIDTH)
    )
    width, height = log_uniform(rng, 0.4, 2), rng.uniform(1, 2)
    if rng.random() < 0.6:
        crossing = min(log_uniform(rng, 6, 50), len(take) - 2)
        moved = (np.arange(len(take)) - rng.uniform(0, len(take) - crossing)) / crossing
        left = moved.clip(0, 1) * (1 + width) - width
    else:
        left = _rise(rng, take, rng.uniform(1, 10)).ravel() * rng.uniform(0.3, 0.75) - width
    top = rng.uniform(1 - height, 0.2) + 0.03 * wander(rng, len(take), 3, 1)[:, 0]
    left = left if rng.random() < 0.5 else 1 - width - left
    box = np.c_[left, top, np.tile([width, height], (len(take), 1))]
    box = box[:, [1, 0, 3, 2]] if rng.random() < 0.2 else box
    layer = pasted(np.float32(0), np.concatenate([skin * alpha, alpha], 1), box)
    return take * (1 - layer[:, 3:]) + layer[:, :3]


def _presence(rng: np.random.Generator, take: NDArray) -> NDArray:
    """How far an overlay has come, in each frame: it comes, goes, or does both."""
    frames, pace = np.arange(len(take)), 1 if rng.random() < 0.4 else log_uniform(rng, 3, 50)
    start, end = np.sort(rng.integers(_CLEAR_FRAMES, len(take) - _CLEAR_FRAMES, 2))
    coming, going = ((frames - start) / pace).clip(0, 1), ((end + 4 - frames) / pace).clip(0, 1)
    return per_frame((coming, going, np.minimum(coming, going))[rng.integers(3)])


def _overlaid(
    rng: np.random.Generator, take: NDArray, picture: NDArray, box: list[float]
) -> NDArray:
    """It fades, slides, unrolls or grows into its place."""
    presence, style = _presence(rng, take), rng.integers(5)
    if style < 2:
        return take + (pasted(take, picture, box) - take) * presence * rng.choice([1, 1, 0.7])
    left, top, width, height = box
    starts = (
        [-width, top, width, height] if rng.random() < 0.5 else [left, 1, width, height],
        [left, top, 0, height],
        [left + width / 2, top + height / 2, 0, 0],
    )
    start = np.array(starts[style - 2])
    return pasted(take, picture, start + (np.array(box) - start) * presence[:, 0, 0])


def _inset(rng: np.random.Generator, take: NDArray, picture: NDArray) -> NDArray:
    width, height = rng.uniform(0.15, 0.45), rng.uniform(0.2, 0.6)
    box = [rng.uniform(0, 1 - width), rng.uniform(0, 1 - height), width, height]
    return _overlaid(rng, take, picture if rng.random() < 0.4 else picture[:1], box)


def _lower_third(rng: np.random.Generator, take: NDArray) -> NDArray:
    width, height = rng.uniform(0.3, 1), rng.uniform(0.08, 0.28)
    top = 1 - height - rng.uniform(0, 0.12) if rng.random() < 0.8 else rng.uniform(0, 1 - height)
    paper = colour(rng, -50, 305).clip(0, 255)
    picture = paper + (colour(rng) - paper) * screens.caption(rng, 30, 50, 2)
    return _overlaid(rng, take, picture, [rng.uniform(0, 1 - width), top, width, height])


def titled(rng: np.random.Generator, take: NDArray) -> NDArray:
    rows = int(rng.integers(HEIGHT // 4, 2 * HEIGHT // 3))
    top, mask = rng.integers(HEIGHT - rows), np.zeros((HEIGHT, WIDTH), np.float32)
    mask[top : top + rows] = averaged(lettering(rng, 3 * WIDTH, 3 * rows, is_title=True))
    ink, presence = 255 if rng.random() < 0.5 else colour(rng), _presence(rng, take)
    mask = (mask * rng.uniform(1, 2)).clip(0, 1)
    if rng.random() < 0.15:  # The picture dims or blurs behind it.
        take = take + (blurred(take, rng.uniform(0.3, 1.5)) * rng.uniform(0.4, 1) - take) * presence
    return take + (ink - take) * mask * presence


def _subtitles(rng: np.random.Generator, take: NDArray) -> NDArray:
    top, size = (
        rng.choice([rng.integers(160, 200), rng.integers(200)], p=[0.8, 0.2]),
        int(rng.integers(7, 18)),
    )
    masks = np.stack([screens.caption(rng, top, size, int(rng.integers(1, 3))) for _ in range(4)])
    masks *= rng.random((4, 1, 1)) < 0.8
    shown = masks[np.cumsum(rng.random(len(take)) < 0.04) % 4, None]
    if rng.random() < 0.3:  # on a dark box
        take = take * (1 - 0.8 * (blurred(shown, 0.6) > 0.04).astype(np.float32))
    return take + (255 - take) * shown
