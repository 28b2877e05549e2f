"""Sound as short frames, and their energy."""

import numpy as np
from numpy.typing import NDArray

from scenedet.media.audio import SAMPLE_RATE

FRAMES_PER_SECOND = 40
FRAME_SAMPLES = SAMPLE_RATE // FRAMES_PER_SECOND  # 25 ms; frames do not overlap
FLOOR_DB = -80.0


def short_frames(samples: NDArray) -> NDArray:
    frames = np.pad(samples, (0, -len(samples) % FRAME_SAMPLES)).reshape(-1, FRAME_SAMPLES)
    return np.nan_to_num(frames, copy=False).clip(-4, 4)


def frame_decibels(samples: NDArray) -> NDArray:
    """Below full scale."""
    return 10 * np.log10(short_frames(samples).var(1).clip(10 ** (FLOOR_DB / 10)))
