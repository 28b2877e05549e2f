"""Where a shot could be split with the least harm: at pauses and at the ends of sentences."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from scenedet.features.sound.levels import STEPS_PER_SECOND
from scenedet.transcript import SENTENCE_END, Transcript

_LONG_PAUSE_SECONDS = 2.0


def quiet_steps(levels: NDArray) -> NDArray[np.bool_]:
    """For each row of `band_levels`, whether it lies in a pause."""
    if not len(levels):
        return np.zeros(0, bool)
    loudness = np.logaddexp.reduce(levels, 1)
    floor, usual = np.percentile(loudness, [0.5, 70])
    return loudness < max((floor + usual) / 2, usual - 5)


def pauses(quiet: NDArray, transcript: Transcript | None = None) -> list[tuple[float, float]]:
    """Times, each with a strength from 0 to 1. Longer pauses and sentence ends are stronger."""
    found = []
    for start, stop in np.flatnonzero(np.diff(quiet, prepend=0, append=0)).reshape(-1, 2):
        seconds = (stop - start) / STEPS_PER_SECOND
        found.append(((start + stop) / 2 / STEPS_PER_SECOND, 0.7 * _length(seconds)))
    for before, after in pairwise(transcript.cues if transcript else ()):
        gap = max(after.start - before.end, 0)
        ends_sentence = before.text.rstrip("\"'\u201d)").endswith(SENTENCE_END)
        found.append((after.start - gap / 2, 0.1 + 0.4 * ends_sentence + 0.5 * _length(gap)))
    return found


def _length(seconds: float) -> float:
    return seconds / (seconds + _LONG_PAUSE_SECONDS / 2)
