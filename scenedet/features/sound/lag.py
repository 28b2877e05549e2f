"""How far captions run behind the speech: the shift at which they best cover it."""

import re

import numpy as np
from numpy.typing import NDArray

from scenedet.features.sound.speech import STEP_SECONDS
from scenedet.transcript import Transcript

LIVE_ALLOWANCE_SECONDS = 3.0
_EARLIEST_SECONDS, _LATEST_SECONDS = -10.0, 20.0
_WELL_TIMED_SECONDS = 1.0
_LETTERS_PER_SECOND = 14
_TREND_SECONDS, _CHANCE_SECONDS = 20, 300
_CLEAR_SCORE, _CLEAR_CORRELATION, _RIVAL_SHARE = 4.5, 0.7, 0.8
_LEAST_CUES = 4
_UNSPOKEN = re.compile(r"\[[^\[\]]*\]|\([^()]*\)|>{2,}|♪")


def caption_lag(transcript: Transcript, speech: NDArray) -> float:
    """The seconds to take out, given the probability of speech in each step.

    Where the sound settles nothing, live captions get an allowance and others are left alone.
    """
    allowance = LIVE_ALLOWANCE_SECONDS if transcript.is_live else 0.0
    if len(transcript.cues) < _LEAST_CUES or not (speech > 0.5).any():
        return allowance
    shifts, match = _correlation(_covered(transcript, len(speech)), speech.astype(np.float32))
    tried = (shifts >= _EARLIEST_SECONDS) & (shifts <= _LATEST_SECONDS)
    chance = match[~tried].std() if (~tried).sum() > tried.sum() else np.inf
    shifts, match = shifts[tried], match[tried]
    best = match.argmax()
    if _stands_out(match, best) and match[best] > min(_CLEAR_SCORE * chance, _CLEAR_CORRELATION):
        return round(float(shifts[best]), 1) if abs(shifts[best]) >= _WELL_TIMED_SECONDS else 0.0
    # Even weak evidence is enough to leave captions where they are.
    return 0.0 if abs(shifts[best]) < _WELL_TIMED_SECONDS else allowance


def _covered(transcript: Transcript, steps: int) -> NDArray:
    """1 where the captions say that someone speaks. A caption outstays its words."""
    covered = np.zeros(steps)
    for cue in transcript.cues:
        letters = len(_UNSPOKEN.sub("", cue.text).strip().encode())  # Bytes suit dense scripts.
        end = min(cue.end, cue.start + letters / _LETTERS_PER_SECOND)
        covered[round(cue.start / STEP_SECONDS) : round(end / STEP_SECONDS)] = 1
    return covered


def _correlation(late: NDArray, early: NDArray) -> tuple[NDArray, NDArray]:
    """Shifts in seconds, and the correlation at each. Slow changes say little, and are removed."""
    width = round(_TREND_SECONDS / STEP_SECONDS)
    reach = min(round(_CHANCE_SECONDS / STEP_SECONDS), len(late) // 2)
    size = 1 << (len(late) + reach).bit_length()
    spectra = []
    for signal in (late, early):
        sums = np.pad(signal, (width // 2 + 1, width // 2), "reflect").cumsum(dtype=float)
        quick = signal - (sums[-len(signal) :] - sums[: len(signal)]) / (len(sums) - len(signal))
        spectra.append(np.fft.rfft(quick / max(np.sqrt(quick @ quick), 1e-3), size))
    steps = np.arange(-reach, reach + 1)
    return steps * STEP_SECONDS, np.fft.irfft(spectra[0] * spectra[1].conj(), size)[steps]


def _stands_out(match: NDArray, best: np.intp) -> bool:
    """Whether the peak falls away on both sides, with no rival: regular speech has many."""
    hills = np.cumsum(match < match[best] / 2)
    rivals = match[hills != hills[best]]
    is_inside = 0 < hills[best] < hills[-1]
    return bool(is_inside and rivals.max() < _RIVAL_SHARE * match[best])
