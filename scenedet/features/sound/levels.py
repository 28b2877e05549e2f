"""Sound as a coarse spectrum ten times a second: a descriptor for shots, and a guide to pauses."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from scenedet.features import cache
from scenedet.media.audio import SAMPLE_RATE, sound_blocks
from scenedet.media.source import Source

STEPS_PER_SECOND = 10
_STEP = SAMPLE_RATE // STEPS_PER_SECOND
_BAND_EDGES = (np.geomspace(60, 7600, 21) / STEPS_PER_SECOND).round().astype(int)


def band_levels(source: Source) -> NDArray[np.float32]:
    """Log energy in 20 bands, as (steps, 20). It has no rows for a silent film."""
    entry = cache.entry("sound", cache.file_identity(source))
    return cache.cached(entry, lambda: {"levels": _measured(source)})["levels"]


def _measured(source: Source) -> NDArray[np.float32]:
    window, rows = np.hanning(_STEP).astype(np.float32), [np.zeros((0, len(_BAND_EDGES) - 1))]
    for block in sound_blocks(source, 300 * _STEP):
        steps = np.pad(block, (0, -len(block) % _STEP)).reshape(-1, _STEP)
        power = np.abs(np.fft.rfft(steps * window)) ** 2
        rows.append(np.log(np.add.reduceat(power, _BAND_EDGES, 1)[:, :-1] + 1e-4))
    return np.concatenate(rows, dtype=np.float32)


def shot_sound(levels: NDArray, edge_seconds: NDArray) -> NDArray[np.float32]:
    """Each band's mean and spread over each shot, as (shots, 40)."""
    steps = (edge_seconds * STEPS_PER_SECOND).round().astype(int).clip(0, len(levels) - 1)
    spans = (levels[a : max(b, a + 1)] for a, b in pairwise(steps))
    return np.stack([np.concatenate([span.mean(0), span.std(0)]) for span in spans])
