"""Generated speech whose words and times are known, and captions of it."""

import subprocess
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import av
import numpy as np
from numpy.typing import NDArray
from scipy.signal import resample_poly

from scenedet.media.audio import SAMPLE_RATE
from scenedet.transcript import Cue

SENTENCES = (
    "Good evening, and welcome to the news.",
    "The president will travel to London next week to talk about the economy.",
    "Thank you very much.",
    "Heavy rain is expected in the north of the country tomorrow, and many schools will be closed.",
    "Police are still looking for the driver.",
    "The price of oil went up again today.",
    "That is right.",
    "Doctors say that people should drink more water in the summer, and stay out of the sun.",
    "We will be back after the break.",
    "The home team won the final game of the season last night.",
)


@cache
def said(text: str, voice: str = "en-us") -> NDArray:
    command = ["espeak-ng", "--stdout", "-z", "-s", "155", "-v", voice, text]
    wave = subprocess.run(command, capture_output=True, check=True).stdout
    samples = np.trim_zeros(np.frombuffer(wave[44:], "<i2")) / 32768
    return resample_poly(samples, SAMPLE_RATE, 22050).astype(np.float32)


def spoken_at(
    starts: Sequence[float], texts: Sequence[str], seconds: float, voice: str = "en-us"
) -> tuple[NDArray, list[Cue]]:
    """The sound, and a cue for each text."""
    sound = np.random.default_rng(0).normal(0, 1e-3, round(seconds * SAMPLE_RATE))
    cues = []
    for start, text in zip(starts, texts, strict=True):
        samples, at = said(text, voice), round(start * SAMPLE_RATE)
        sound[at : at + len(samples)] += samples
        cues.append(Cue(start, start + len(samples) / SAMPLE_RATE, text))
    return sound.astype(np.float32), cues


def programme(
    rng: np.random.Generator, seconds: float, long_pauses: float = 0.25
) -> tuple[NDArray, list[Cue]]:
    """Sentences with short pauses between them, and now and then a long one."""
    starts, texts, at = [], [], 1.0
    while at < seconds - 10:
        starts.append(at)
        texts.append(SENTENCES[rng.integers(len(SENTENCES))])
        pause = rng.uniform(1, 5) if rng.random() < long_pauses else rng.uniform(0.2, 0.7)
        at += len(said(texts[-1])) / SAMPLE_RATE + pause
    return spoken_at(starts, texts, seconds)


def typed_live(
    rng: np.random.Generator, cues: Sequence[Cue], lag: float, wander: float = 0.7
) -> list[Cue]:
    """Lines of up to 32 letters, each shown until the next, behind by a lag that wanders."""
    lines: list[tuple[float, str]] = []
    drift = 0.0
    for cue in cues:
        drift = 0.8 * drift + 0.6 * wander * rng.normal()
        text = ">> " * (rng.random() < 0.3) + cue.text.upper()
        for at in range(0, len(text), 32):
            start = cue.start + (cue.end - cue.start) * at / len(text) + lag + drift
            lines.append((max(start, lines[-1][0] + 0.2 if lines else 0), text[at : at + 32]))
    ends = [start for start, _ in lines[1:]] + [lines[-1][0] + 2]
    return [Cue(at, min(end, at + 5), text) for (at, text), end in zip(lines, ends, strict=True)]


def music(rng: np.random.Generator, seconds: float) -> NDArray:
    """Chords of plucked notes."""
    time = np.arange(SAMPLE_RATE // 2) / SAMPLE_RATE
    pitches = 220 * 2 ** (rng.choice([0, 2, 4, 7, 9, 12, 16], (round(2 * seconds), 3, 1)) / 12)
    notes = np.sum([np.sin(2 * np.pi * part * pitches * time) / part for part in (1, 2, 3)], 0)
    return (0.05 * notes.sum(1) * np.exp(-4 * time)).ravel().astype(np.float32)


def write_sound(path: Path, sound: NDArray) -> Path:
    with av.open(f"file:{path}", "w") as container:
        stream = container.add_stream("pcm_s16le", SAMPLE_RATE, layout="mono")
        frame = av.AudioFrame.from_ndarray(sound[None].astype(np.float32), "flt", "mono")
        frame.sample_rate = SAMPLE_RATE
        container.mux([*stream.encode(frame), *stream.encode()])
    return path
