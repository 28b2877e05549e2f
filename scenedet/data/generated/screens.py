"""Slides, documents, credits and captions, as the detector's sparse samples see their text."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from scenedet.data.generated.editing import Take
from scenedet.data.generated.layers import averaged, colour, log_uniform, pasted
from scenedet.data.generated.motion import path
from scenedet.media.frames import SAMPLED_HEIGHT, SAMPLED_WIDTH

_FINE = 4  # rows of a page to a row of samples, so that it can scroll smoothly
_PAGE_ROWS = _FINE * SAMPLED_HEIGHT


def text(
    rng: np.random.Generator, rows: int, size: int, left: int | None, spacing: float
) -> NDArray:
    """Ink from 0 to 1, in lines `size` fine rows high. Without `left` they are centred."""
    ink = np.zeros((rows, SAMPLED_WIDTH), np.float32)
    weight, longest = (
        rng.uniform(0.15, 0.45),
        rng.uniform(0.45, 0.95) * (SAMPLED_WIDTH - (left or 0)),
    )
    for top in range(0, rows - size + 1, int(size * spacing)):
        length = int(longest * rng.uniform(0.35, 1))
        start = (SAMPLED_WIDTH - length) // 2 if left is None else left
        strokes = ((weight - rng.random((3, length))) * 5 + 0.5).clip(0, 1)
        ink[top : top + size, start : start + length] = strokes[np.arange(size) * 3 // size]
    return ink


def caption(rng: np.random.Generator, top: int, size: int, lines: int) -> NDArray:
    """A mask of centred lines, from the fine row `top` or as low as they fit."""
    page, rows = np.zeros((_PAGE_ROWS, SAMPLED_WIDTH), np.float32), int(1.4 * size) * lines
    top = min(top, _PAGE_ROWS - rows)
    page[top : top + rows] = text(rng, rows, size, None, 1.4)
    return averaged(page[::_FINE])


def credits(rng: np.random.Generator, frames: int) -> NDArray:
    """A mask of lines that scroll evenly."""
    places = np.arange(frames) * log_uniform(rng, 0.4, 8)
    page = text(
        rng, _PAGE_ROWS + int(places[-1]) + 1, int(rng.integers(4, 16)), None, rng.uniform(1.3, 4)
    )
    return _scrolled(page, places)


def presentation(rng: np.random.Generator, picture: NDArray) -> Iterator[Take]:
    """Slides of one design. `picture` is a take, for a backdrop or for the speaker in a corner."""
    paper, ink = colour(rng, 215, 255), colour(rng, 0, 90)
    if rng.random() < 0.35:
        paper, ink = colour(rng, 0, 70), colour(rng, 170, 255)
    ground = paper + (picture[0] - paper) * rng.choice([0, 0, 0, 0.25])
    if rng.random() < 0.5:
        bar = [0, 0, 1, rng.uniform(0.04, 0.22)] if rng.random() < 0.7 else [0, 0, 0.15, 1]
        ground = pasted(ground, colour(rng) + 0 * ground, bar)[0]
    size, spacing = int(rng.integers(5, 18)), rng.uniform(1.3, 2.6)
    left = None if rng.random() < 0.2 else int(rng.integers(3, 20))
    heading, keeps_heading = text(rng, 20, 16, left, 2), rng.random() < 0.4
    corner = [*rng.choice([0.02, 0.76], 2), 0.22, 0.22] if rng.random() < 0.3 else None
    shown = 0
    for _ in range(rng.integers(3, 8)):
        frames = int(rng.integers(25, 100))
        if rng.random() < 0.2:
            mask = _document(rng, frames, size, left)
        else:
            page = np.zeros((_PAGE_ROWS, SAMPLED_WIDTH), np.float32)
            page[14:34] = heading if keeps_heading else text(rng, 20, 16, left, 2)
            rows = min(int(size * spacing * rng.integers(3, 9)), 145)
            page[60 : 60 + rows] = text(rng, rows, size, left, spacing)
            mask = _written(rng, page, frames, 60 + rows, int(size * spacing))
        take = ground + (ink - ground) * mask
        if rng.random() < 0.4:
            place = (rng.random(2) + path(rng, frames, log_uniform(rng, 0.003, 0.05))) % 1
            take = pasted(take, ink + 0 * ground, np.c_[place, np.tile([0.015, 0.04], (frames, 1))])
        if corner:
            turn = np.abs((shown + np.arange(frames)) % (2 * len(picture) - 2) - len(picture) + 1)
            take = pasted(take, picture[turn], corner)
        shown += frames
        yield Take(take)


def _written(rng: np.random.Generator, page: NDArray, frames: int, end: int, line: int) -> NDArray:
    """A page that stands, or whose last line is typed or comes at a click."""
    whole = np.tile(averaged(page[::_FINE]), (frames, 1, 1, 1))
    if rng.random() < 0.5:
        return whole
    page[end - line : end] = 0
    start, pace = rng.integers(5, frames - 5), rng.choice([100, log_uniform(rng, 0.1, 1)])
    reached = (np.arange(frames) - start) // rng.integers(1, 5) * pace
    is_written = np.arange(whole.shape[-1]) < reached[:, None, None, None]
    return np.where(is_written, whole, averaged(page[::_FINE]))


def _document(rng: np.random.Generator, frames: int, size: int, left: int | None) -> NDArray:
    """A long page that is scrolled now and then, smoothly or by the notches of a wheel."""
    speeds = np.zeros(frames)
    for start in rng.integers(3, frames - 10, rng.integers(1, 4)):
        length = min(rng.integers(4, 40), frames - 3 - start)
        if rng.random() < 0.6:
            swell = np.hanning(length + 2)[1:-1] if rng.random() < 0.6 else 1
            speeds[start : start + length] = log_uniform(rng, 1, 20) * swell
        else:
            speeds[start : start + length : rng.integers(2, 9)] = size * rng.uniform(1.3, 4)
    places = speeds.cumsum()
    page = text(rng, _PAGE_ROWS + int(places[-1]) + 1, size, left, rng.uniform(1.3, 2))
    return _scrolled(page, places)


def _scrolled(page: NDArray, places: NDArray) -> NDArray:
    columns = page.reshape(len(page), -1, 3).mean(2)
    rows = places.astype(int)[:, None] + np.arange(0, _PAGE_ROWS, 3 * _FINE)
    return sum(columns[rows + _FINE * offset] for offset in range(3))[:, None] / 3  # type: ignore[index]
