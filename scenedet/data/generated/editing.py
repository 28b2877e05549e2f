"""Splice takes with known transitions, and add flashes: footage whose truth is exact."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from scenedet.shots.network import GRADUAL_KINDS
from scenedet.timeline import Transition

_CLEAR_FRAMES = 6  # of a take, that no gradual transition or flash touches at either end


@dataclass
class Editor:
    """`frames` yields the film piece by piece; `transitions` and `flashes` fill as it does."""

    rng: np.random.Generator
    gradual_share: float = 0.35
    flash_share: float = 0.25
    gradual_frames: tuple[int, int] = (6, 60)
    kind_shares: tuple[float, float, float] = (0.4, 0.3, 0.3)
    transitions: list[Transition] = field(default_factory=list)
    flashes: list[int] = field(default_factory=list)

    def frames(self, takes: Iterable[NDArray]) -> Iterator[NDArray]:
        """Takes are (frames, height, width, 3), from 0 to 255."""
        takes = (take.astype(np.float32) for take in takes)
        position, current = 0, next(takes)
        for following in takes:
            length = int(np.exp(self.rng.uniform(*np.log(self.gradual_frames))))
            length = min(length, min(len(current), len(following)) - _CLEAR_FRAMES)
            if length < self.gradual_frames[0] or self.rng.random() >= self.gradual_share:
                length = 0
            body = current[: len(current) - length]
            yield self._flashed(body, position)
            position += len(body)
            kind, span = "cut", 0
            if length:
                kind = str(self.rng.choice(GRADUAL_KINDS, p=self.kind_shares))
                join = {"dissolve": _dissolve, "fade": _fade, "wipe": _wipe}[kind]
                joined = join(self.rng, current[-length:], following[:length])
                span = len(joined)
                yield joined
            self.transitions.append(Transition(kind, position, position + span))
            position, current = position + span, following[length:]
        yield current

    def _flashed(self, take: NDArray, position: int) -> NDArray:
        rng = self.rng
        if len(take) < 2 * _CLEAR_FRAMES + 4 or rng.random() >= self.flash_share:
            return take
        _, height, width, _ = take.shape
        rows, columns = np.mgrid[0 : 1 : height * 1j, 0 : 1 : width * 1j]
        spots = np.arange(_CLEAR_FRAMES, len(take) - _CLEAR_FRAMES - 3, 4)
        for start in rng.choice(spots, min(len(spots), rng.choice([1, 1, 2, 4])), replace=False):
            self.flashes.append(position + int(start))
            spread = np.hypot(rows - rng.random(), columns - rng.random()) / rng.uniform(0.4, 3)
            lit = np.exp(-(spread**2))
            if rng.random() < 0.2:  # a rolling shutter catches part of it
                lit = lit * ((rows < rng.uniform(0.3, 0.7)) == (rng.random() < 0.5))
            gain, glare, decay = rng.uniform(0.3, 2.5), rng.uniform(0, 15) ** 2, rng.uniform(0.3, 1)
            for step in range(rng.choice([1, 1, 2, 3])):
                frame = take[start + step]
                frame += (lit * decay**step)[..., None] * (gain * frame + glare)
                frame.clip(0, 255, out=frame)
        return take


def _progress(rng: np.random.Generator, frames: int) -> NDArray:
    linear = np.linspace(0, 1, frames + 2, dtype=np.float32)[1:-1, None, None, None]
    return linear if rng.random() < 0.7 else linear**2 * (3 - 2 * linear)


def _dissolve(rng: np.random.Generator, old: NDArray, new: NDArray) -> NDArray:
    return old + (new - old) * _progress(rng, len(old))


def _fade(rng: np.random.Generator, old: NDArray, new: NDArray) -> NDArray:
    """Through black or white. One side may be abrupt, and the colour may be held."""
    colour = 0 if rng.random() < 0.8 else 255
    half = len(old) if rng.random() < 0.5 else max(len(old) // 2, 4)
    hold = 1 if rng.random() < 0.5 else int(rng.integers(1, 20))
    parts = [
        colour + (old[:half] - colour) * _progress(rng, half)[::-1],
        np.full((hold, *old.shape[1:]), colour, np.float32),
        colour + (new[-half:] - colour) * _progress(rng, half),
    ]
    if colour == 0 and rng.random() < 0.25:
        del parts[rng.choice([0, 2])]
    return np.concatenate(parts)


def _wipe(rng: np.random.Generator, old: NDArray, new: NDArray) -> NDArray:
    """A straight edge at any angle, an iris, barn doors or a clock hand."""
    _, height, width, _ = old.shape
    rows, columns = np.mgrid[-0.6 : 0.6 : height * 1j, -1 : 1 : width * 1j]
    angle = rng.integers(8) * np.pi / 4
    straight = columns * np.cos(angle) + rows * np.sin(angle)
    shapes = straight, np.hypot(rows, columns), np.abs(straight), np.arctan2(columns, rows)
    order = shapes[rng.choice(4, p=[0.6, 0.15, 0.15, 0.1])] * rng.choice([-1, 1])
    order = ((order - order.min()) / np.ptp(order)).astype(np.float32)[..., None]
    softness = float(rng.choice([0.005, 0.005, 0.1]))
    return old + (new - old) * ((_progress(rng, len(old)) - order) / softness + 0.5).clip(0, 1)
