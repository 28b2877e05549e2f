"""Takes for training: real and drawn footage, filmed anew by a virtual camera."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise

import numpy as np
from numpy.typing import NDArray

from scenedet.data.generated import screens
from scenedet.data.generated.distractions import titled, with_distractions
from scenedet.data.generated.editing import Take
from scenedet.data.generated.layers import (
    COLUMNS,
    HEIGHT,
    ROWS,
    WIDTH,
    blurred,
    colour,
    log_uniform,
    pasted,
    pattern,
    per_frame,
)
from scenedet.data.generated.motion import knock, path, ramp, wander


@dataclass(frozen=True)
class Stock:
    """The shots of one film, each (frames, height, width, 4) bytes, and how often to use them.

    `least_view` is the smallest share of the picture's width that still has detail enough.
    """

    shots: Sequence[NDArray]
    weight: float
    least_view: float


def endless_takes(rng: np.random.Generator, stocks: Sequence[Stock]) -> Iterator[Take]:
    """Takes of every kind. Neighbours often come from one film, or even from one shot."""
    weights = np.array([stock.weight for stock in stocks])
    energy, cards = log_uniform(rng, 0.15, 3), rng.choice([0.02, 0.6], p=[0.95, 0.05])
    longest, soft = rng.choice([40, 110], p=[0.15, 0.85]), rng.choice([0.06, 0.6], p=[0.85, 0.15])

    stills = rng.choice([0.03, 0.8], p=[0.92, 0.08])  # A slide show has little else.

    def chosen() -> tuple[Stock, int]:
        stock = stocks[rng.choice(len(stocks), p=weights / weights.sum())]
        return stock, int(rng.integers(len(stock.shots)))

    def other(frames: int, energy: float = 0.3) -> NDArray:
        stock, shot = chosen()
        return _refilmed(rng, stock.shots[shot], frames, stock.least_view, energy)

    stock, shot = chosen()
    while True:
        frames = int(
            rng.integers(2, 12) if rng.random() < 0.08 else rng.integers(longest // 6, longest)
        )
        kind = rng.random()
        if rng.random() < cards:
            yield Take(_card(rng, frames))
        elif rng.random() < stills:
            pair = (other(1).repeat(200, 0) for _ in range(2))
            yield from islice(_dialogue(rng, *pair), rng.choice([1, 6], p=[0.8, 0.2]))
        elif kind < 0.03:
            yield from screens.presentation(rng, _talking_head(rng, other(2), other(3), 120))
        elif kind < 0.08:
            yield from _jump_cuts(rng, _talking_head(rng, other(2), other(3), 330), other(60))
        elif kind < 0.13:
            yield from _jump_cuts(rng, other(250, 0.1), other(60))
        elif kind < 0.17:
            yield from _dialogue(rng, other(200, 0.03), other(200, 0.03))
        elif kind < 0.19:
            yield Take(_title_card(rng, frames + 30))
        elif kind < 0.25:
            yield Take(titled(rng, other(frames + 60, 0.1)).clip(0, 255))
        elif kind < 0.28:
            ground = other(frames, 0.1) * rng.choice([0, 0, 0.3, 0.8])
            yield Take(ground + (250 - ground) * screens.credits(rng, frames))
        else:
            step = rng.choice([0, 1, 2], p=[0.14, 0.45, 0.41])
            stock, shot = chosen() if step == 2 else (stock, (shot + step) % len(stock.shots))
            take = _refilmed(rng, stock.shots[shot], frames, stock.least_view, energy)
            if rng.random() < soft:  # out of focus, or flat as in a cartoon
                take = blurred(take, log_uniform(rng, 0.7, 3))
            yield Take(with_distractions(rng, take, other), is_jump=step == 0)


def _refilmed(
    rng: np.random.Generator, shot: NDArray, frames: int, least_view: float, energy: float
) -> NDArray:
    """A part of the picture, at another speed, under a camera that may move."""
    speed = rng.choice([0, 1, 2, 3, 4], p=[0.04, 0.66, 0.16, 0.07, 0.07]) if energy > 0.4 else 1
    times = _folded(rng.integers(2 * len(shot)) + speed * np.arange(frames), len(shot))
    view = np.full(frames, 1.0 if rng.random() < 0.3 else log_uniform(rng, least_view, 1))
    centre = np.tile(0.5 + (1 - view[0]) * rng.uniform(-0.5, 0.5, 2), (frames, 1))
    if rng.random() < 0.4 * min(energy + 0.2, 1):
        centre += view[0] * path(rng, frames, 0.008 * energy * log_uniform(rng, 0.3, 2))
        view *= np.exp(path(rng, frames, 0.003 * energy)[:, 0].clip(-0.7, 0.4))
    if rng.random() < 0.2:  # a slow, steady move, in which pixels change as in a dissolve
        course = np.arange(frames) - frames / 2
        view *= np.exp(rng.normal(0, 0.002) * course)
        centre += view[0] * np.outer(course, rng.normal(0, 0.001, 2) * rng.integers(2))
    if rng.random() < 0.05 * min(energy, 1):
        centre += view[0] * knock(rng, frames) * 0.04
    if is_whipped := rng.random() < 0.1 * min(energy, 1):
        centre += view[0] * np.outer(
            ramp(rng, frames, rng.uniform(1, 8)), rng.normal(0, [0.6, 0.3])
        )
    if rng.random() < 0.04 * min(energy, 1):  # a crash zoom
        view *= np.exp(-rng.uniform(0.2, 0.9) * ramp(rng, frames, rng.uniform(2, 8)))[
            :: rng.choice([-1, 1])
        ]
    _, height, width, _ = shot.shape
    # A small live area gives the detector fewer samples for each pixel of a thumbnail.
    down, across = ((3, 3), (2, 2), (1, 3), (1, 1))[rng.choice(4, p=[0.45, 0.4, 0.1, 0.05])]

    def places(axis: int, cells: int, samples: int, size: int) -> NDArray:
        offsets = (np.arange(cells) + (np.arange(samples)[:, None] + 0.5) / samples) / cells - 0.5
        shares = centre[:, axis, None, None] + view[:, None, None] * offsets
        return _folded(np.floor(shares * size).astype(int), size)

    rows = (times[:, None, None] * height + places(1, HEIGHT, down, height)) * width
    index = rows[:, :, None, :, None] + places(0, WIDTH, across, width)[:, None, :, None, :]
    pixels = shot.view(np.uint32).reshape(-1).take(index).view(np.uint8)
    sums = pixels.reshape(frames, down * across, HEIGHT, WIDTH, 4).sum(1, np.uint16)
    channels = rng.permutation(3) if rng.random() < 0.15 else np.arange(3)
    take = np.moveaxis(sums, 3, 1)[:, channels].astype(np.float32, order="C")
    take *= np.float32(log_uniform(rng, 0.65, 1.15) / (down * across))
    if is_whipped and frames > 1 and rng.random() < 0.75:  # Such speed blurs.
        speeds = np.hypot(*np.gradient(centre, axis=0).T) * WIDTH / view
        take += (blurred(take, 1.2) - take) * per_frame((speeds / 4).clip(0, 1))
    if rng.random() < 0.15:  # haze, or a flat grade
        take += (take.mean((0, 2, 3), keepdims=True) - take) * rng.uniform(0.2, 0.7)
    return take


def _folded(places: NDArray, size: int) -> NDArray:
    """There and back again, for places outside the range."""
    return size - 1 - np.abs(places % (2 * size - 2) - size + 1)


def _talking_head(rng: np.random.Generator, room: NDArray, skins: NDArray, frames: int) -> NDArray:
    """A body, a head and hands that move before a fixed camera."""
    take = room[:1] + (room.mean((0, 2, 3), keepdims=True) - room[:1]) * rng.uniform(0, 0.7)
    size, sway = rng.uniform(0.6, 1.3), log_uniform(rng, 0.008, 0.035)
    middle = [rng.uniform(0.3, 0.7), 0.5] + wander(rng, frames, rng.uniform(8, 20)) * [
        sway,
        sway / 2,
    ]
    oval = (4 * (1 - np.hypot(ROWS / 0.56, COLUMNS))).clip(0, 1)[None]
    parts = [((0.0, 0.5), (0.5, 0.8), 0.003), ((0, -0.1), (0.2, 0.48), sway / 2)]
    parts += [((rng.normal(0, 0.15), 0.45), (0.1, 0.2), 0.09)] * rng.integers(2)
    knocks = sum(knock(rng, frames) for _ in range(frames // 130 + 1)) * (rng.random() < 0.5)
    for (place, extent, motion), skin in zip(parts, skins, strict=False):
        centre = middle + size * np.array(place) + motion * wander(rng, frames, rng.uniform(3, 8))
        centre += knocks * min(3 * motion + 0.01, 0.05)
        box = np.c_[centre - size * np.array(extent) / 2, np.tile(extent, (frames, 1)) * size]
        layer = np.concatenate([(0.5 * skin + 0.5 * colour(rng)) * oval, oval])
        layer = pasted(np.float32(0), layer, box)
        take = take * (1 - layer[:, 3:]) + layer[:, :3]
    return take


def _jump_cuts(rng: np.random.Generator, take: NDArray, insert: NDArray) -> Iterator[Take]:
    """One take with pieces left out. The editor may punch in, and lays captions over it."""
    start, is_close = 0, False
    while start < len(take) - 25:
        piece = take[start : start + rng.integers(25, 110)]
        if is_close := not is_close and rng.random() < 0.2:
            piece = pasted(
                piece, piece, [0, 0, 1, 1] + rng.uniform(0.05, 0.25) * np.array([-1, -1, 2, 2])
            )
        shown = with_distractions(
            rng,
            piece,
            lambda frames: insert[_folded(np.arange(frames), len(insert))],
            is_studio=True,
        )
        yield Take(shown, is_jump=start > 0)
        start += len(piece) + int(rng.integers(12, 40))


def _dialogue(rng: np.random.Generator, *cameras: NDArray) -> Iterator[Take]:
    """Two cameras in turn, so that the picture before a cut soon comes back."""
    ends = np.cumsum([int(log_uniform(rng, 7, 60)) for _ in range(6)])
    for turn, (start, end) in enumerate(pairwise([0, *ends[ends <= len(cameras[0])]])):
        yield Take(cameras[turn % 2][start:end])


def _title_card(rng: np.random.Generator, frames: int) -> NDArray:
    """A plain ground on which a single line comes and goes."""
    paper, ink = rng.permutation([colour(rng, 0, 40), colour(rng, 215, 255)])
    lines = [
        screens.caption(rng, int(rng.integers(60, 200)), int(rng.integers(5, 15)), 1)
        for _ in range(3)
    ]
    shown = np.stack([lines[0], 0 * lines[0], lines[1], 0 * lines[0]])
    shown = shown[(rng.integers(4) + np.cumsum(rng.random(frames) < 0.04)) % 4, None]
    return paper + (ink - paper) * (shown + lines[2] * rng.integers(2)).clip(0, 1)


def _card(rng: np.random.Generator, frames: int) -> NDArray:
    """A plain colour or colour bars, at times under snow or uneven light."""
    bars = rng.choice([1, 1, 1, 7])
    colours = rng.uniform(-80, 335, (3, 1, bars))[..., np.arange(WIDTH) * bars // WIDTH]
    snow = rng.standard_normal((frames, 1, HEIGHT, WIDTH), np.float32) * rng.choice(
        [0, 0, 0, 3, 16]
    )
    return (colours + snow + rng.choice([0, 0, 5]) * pattern(rng, 3)).clip(0, 255).astype("f")
