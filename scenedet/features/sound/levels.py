"""Sound as a coarse spectrum ten times a second: a descriptor for shots, and a guide to pauses."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from scenedet.media.audio import SAMPLE_RATE

STEPS_PER_SECOND = 10
_STEP = SAMPLE_RATE // STEPS_PER_SECOND
_BAND_EDGES = (np.geomspace(60, 7600, 21) / STEPS_PER_SECOND).round().astype(int)


def band_levels(samples: NDArray) -> NDArray[np.float32]:
    """Log energy in 20 bands, as (steps, 20)."""
    steps = np.pad(samples, (0, -len(samples) % _STEP)).reshape(-1, _STEP)
    power = np.abs(np.fft.rfft(steps * np.hanning(_STEP).astype(np.float32))) ** 2
    return np.log(np.add.reduceat(power, _BAND_EDGES, 1)[:, :-1] + 1e-4, dtype=np.float32)


def shot_sound(levels: NDArray, edge_seconds: NDArray) -> NDArray[np.float32]:
    """Each band's mean and spread over each shot, as (shots, 40)."""
    steps = (edge_seconds * STEPS_PER_SECOND).round().astype(int).clip(0, len(levels) - 1)
    spans = (levels[a : max(b, a + 1)] for a, b in pairwise(steps))
    return np.stack([np.concatenate([span.mean(0), span.std(0)]) for span in spans])
