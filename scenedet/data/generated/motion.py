"""Random movements over the frames of a generated take."""

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import gaussian_filter1d


def wander(rng: np.random.Generator, frames: int, smoothness: float, axes: int = 2) -> NDArray:
    noise = rng.normal(size=(frames + 200, axes))
    return gaussian_filter1d(noise, smoothness, axis=0)[100:-100] * np.sqrt(3.5 * smoothness)


def path(rng: np.random.Generator, frames: int, speed: float) -> NDArray:
    """Drift with a little shake, centred on 0."""
    drift = wander(rng, frames, np.exp(rng.uniform(0.5, 3.5))).cumsum(0)
    shake = wander(rng, frames, rng.uniform(0.6, 2)) * rng.choice([0, 0, 0.7])
    return speed * (drift - drift.mean(0) + shake)


def ramp(rng: np.random.Generator, frames: int, softness: float) -> NDArray:
    """A rise from 0 to 1 somewhere in the take."""
    return (0.5 + np.tanh((np.arange(frames) - rng.uniform(0, frames)) / softness) / 2).astype("f")


def knock(rng: np.random.Generator, frames: int) -> NDArray:
    """A blow that moves something within one frame, after which it swings on and settles."""
    after = (np.arange(frames) - rng.integers(frames)).clip(0)
    speed = (
        rng.uniform(0.25, 0.6) * rng.uniform(0.6, 0.9) ** after * np.cos(after * rng.random() / 2)
    )
    speed = np.where(after > 1, 1.5 * speed * rng.choice([-1, 1]), after)
    return np.outer(speed.cumsum(), rng.normal(0, 1, 2))
