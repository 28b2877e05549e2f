"""The sound of a generated newscast: its lines spoken, room noise, and the adverts' music."""

import numpy as np
from numpy.typing import NDArray
from scipy.signal import resample_poly

from scenedet.data.generated.newscast.script import Line
from scenedet.data.generated.newscast.voices import SPOKEN_RATE, spoken
from scenedet.media.audio import SAMPLE_RATE

_SPEECH_LEVEL, _NOISE_LEVEL, _MUSIC_LEVEL = 0.08, 0.001, 0.03
_SCALE = np.array([0, 2, 4, 7, 9, 12])
_NOTE_SAMPLES = SAMPLE_RATE // 4


def speech(lines: list[tuple[str, str]]) -> list[NDArray[np.float32]]:
    """Each voice's text at one loudness, with no silence at either end."""
    sentences = []
    for raw in spoken(lines):
        samples = np.frombuffer(raw, np.int16).astype(np.float32)
        first, last = np.flatnonzero(np.abs(samples) > 100)[[0, -1]]
        samples = resample_poly(samples[first:last], SAMPLE_RATE, SPOKEN_RATE)
        sentences.append(samples * (_SPEECH_LEVEL / samples.std()))
    return sentences


def mixed(
    rng: np.random.Generator, lines: list[Line], said: list[NDArray], starts: NDArray, end: float
) -> NDArray[np.float32]:
    sound = _NOISE_LEVEL * rng.standard_normal(round(end * SAMPLE_RATE), np.float32)
    for line, samples, start in zip(lines, said, starts, strict=True):
        part = sound[round(start * SAMPLE_RATE) :][: len(samples)]
        part += samples * rng.uniform(0.7, 1.3)
        if line.music is not None:
            part += _tune(np.random.default_rng(line.music), len(part))
    return sound.clip(-1, 1, out=sound)


def _tune(rng: np.random.Generator, count: int) -> NDArray:
    hertz = rng.uniform(200, 400) * 2 ** (rng.choice(_SCALE, (8, 1)) / 12)
    seconds = np.arange(_NOTE_SAMPLES) / SAMPLE_RATE
    notes = sum(np.sin(2 * np.pi * hertz * k * seconds) / k for k in (1, 2, 3))
    return np.resize(2 * _MUSIC_LEVEL * notes * np.exp(-5 * seconds), count)
