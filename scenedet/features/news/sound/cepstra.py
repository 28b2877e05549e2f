"""The mel cepstra by which speakers are told apart."""

import numpy as np
from numpy.typing import NDArray

from scenedet.features.news.sound.frames import FRAME_SAMPLES, short_frames
from scenedet.media.audio import SAMPLE_RATE

_FFT, _BANDS, _CEPSTRA = 512, 32, 19


def mel_cepstra(samples: NDArray) -> NDArray:
    """Of each frame. They lack the 0th, so loudness does not count."""
    from scipy.fft import dct, rfft

    window = np.hamming(FRAME_SAMPLES).astype(np.float32)
    power = np.abs(rfft(short_frames(samples) * window, _FFT)) ** 2 @ _mel_bands()
    # Bands far below the loudest hold only what the codec left there.
    power += 1e-5 * power.max(1, keepdims=True) + 1e-12
    return dct(np.log(power), norm="ortho")[:, 1 : _CEPSTRA + 1].copy()


def _mel_bands() -> NDArray[np.float32]:
    """Triangles from 60 to 7,000 Hz, with the usual pre-emphasis."""
    hertz = np.fft.rfftfreq(_FFT, 1 / SAMPLE_RATE)
    corners = np.geomspace(760, 7700, _BANDS + 2) - 700
    bands = np.stack([np.interp(hertz, corners[k : k + 3], [0, 1, 0]) for k in range(_BANDS)], 1)
    emphasis = np.abs(1 - 0.97 * np.exp(-2j * np.pi * hertz / SAMPLE_RATE)) ** 2
    return (bands * emphasis[:, None]).astype(np.float32)
