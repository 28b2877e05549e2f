"""Sound as short frames: their energy for silence, and their cepstra for speakers."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray
from scipy.fft import dct, rfft

from scenedet.media.audio import SAMPLE_RATE

FRAMES_PER_SECOND = 40
FRAME_SAMPLES = SAMPLE_RATE // FRAMES_PER_SECOND  # 25 ms; frames do not overlap
FLOOR_DB = -80.0
_FFT, _BANDS, _CEPSTRA = 512, 32, 19


def sound_frames(blocks: Iterable[NDArray]) -> tuple[NDArray, NDArray]:
    """Decibels below full scale, and mel cepstra without the 0th, so whatever the loudness.

    Every block but the last must be a whole number of frames long.
    """
    window, bands = np.hamming(FRAME_SAMPLES).astype(np.float32), _mel_bands()
    levels, cepstra = [np.zeros(0, np.float32)], [np.zeros((0, _CEPSTRA), np.float32)]
    for block in blocks:
        frames = np.pad(block, (0, -len(block) % FRAME_SAMPLES)).reshape(-1, FRAME_SAMPLES)
        frames = np.nan_to_num(frames, copy=False).clip(-4, 4)
        levels.append(10 * np.log10(frames.var(1).clip(10 ** (FLOOR_DB / 10))))
        power = np.abs(rfft(frames * window, _FFT)) ** 2 @ bands
        # Bands far below the loudest hold only what the codec left there.
        power += 1e-5 * power.max(1, keepdims=True) + 1e-12
        cepstra.append(dct(np.log(power), norm="ortho")[:, 1 : _CEPSTRA + 1].copy())
    return np.concatenate(levels), np.concatenate(cepstra)


def _mel_bands() -> NDArray[np.float32]:
    """Triangles from 60 to 7,000 Hz, with the usual pre-emphasis."""
    hertz = np.fft.rfftfreq(_FFT, 1 / SAMPLE_RATE)
    corners = np.geomspace(760, 7700, _BANDS + 2) - 700
    bands = np.stack([np.interp(hertz, corners[k : k + 3], [0, 1, 0]) for k in range(_BANDS)], 1)
    emphasis = np.abs(1 - 0.97 * np.exp(-2j * np.pi * hertz / SAMPLE_RATE)) ** 2
    return (bands * emphasis[:, None]).astype(np.float32)
