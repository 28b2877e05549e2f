"""Where someone speaks (Silero's detector), and what they say (Whisper)."""

import logging
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from scenedet.features import cache
from scenedet.features.cached_json import cached_json
from scenedet.features.sound import whisper
from scenedet.features.sound.track import SoundTrack
from scenedet.media.audio import SAMPLE_RATE
from scenedet.media.source import source_name
from scenedet.transcript import SENTENCE_END, Cue

if TYPE_CHECKING:
    from faster_whisper.transcribe import Word

_STEP = 512  # samples, as the detector takes them
STEP_SECONDS = _STEP / SAMPLE_RATE
_PART_SECONDS = 300  # transcribed and cached at a time, so memory is flat and a rerun resumes
_SEAM_SECONDS, _QUIET_SAMPLES = 20, SAMPLE_RATE // 4
_LEAST_SPEECH_MS = 250
_CUE_GAP_SECONDS, _CUE_SECONDS, _LETTER_SECONDS = 0.5, 6.0, 0.1
log = logging.getLogger(__name__)


def speech_activity(samples: NDArray) -> NDArray[np.float16]:
    """The probability of speech in each step."""
    if not len(samples):
        return np.zeros(0, np.float16)
    from faster_whisper.vad import get_vad_model

    return get_vad_model()(np.pad(samples, (0, -len(samples) % _STEP))).ravel().astype(np.float16)


def recognised(sound: SoundTrack, model: str) -> list[Cue]:
    """What Whisper hears, in any language. Without speech, no model is loaded or downloaded."""
    name, key = source_name(sound.source), (sound.identity, whisper.model_identity(model))
    announced = False

    def heard(part: NDArray, start: float) -> list[tuple[float, float, str]]:
        nonlocal announced
        if not _has_speech(part):
            return []
        if announced:
            log.info("transcribing %s from minute %d", name, round(start / 60))
        else:
            log.info("%s has no subtitles: transcribing it with %s", name, model)
        announced = True
        return _cues(_words(part, model), start)

    def all_heard() -> list[tuple[float, float, str]]:
        return [
            row
            for start, part in _parts(sound)
            for row in cached_json(cache.entry("heard", *key, start), partial(heard, part, start))
        ]

    return [Cue(*row) for row in cached_json(cache.entry("heard", *key), all_heard)]


def _parts(sound: SoundTrack) -> Iterator[tuple[float, NDArray]]:
    """The sound in parts that end at a quiet moment, each with its start in seconds."""
    held, start, most = np.zeros(0, np.float32), 0, _PART_SECONDS * SAMPLE_RATE
    for block in sound.blocks():
        held = np.concatenate([held, block])
        while len(held) > most:
            seam = held[most - _SEAM_SECONDS * SAMPLE_RATE : most].reshape(-1, _QUIET_SAMPLES)
            cut = most - seam.size + int((seam.std(1).argmin() + 0.5) * _QUIET_SAMPLES)
            yield start / SAMPLE_RATE, held[:cut]
            held, start = held[cut:], start + cut
    if len(held):
        yield start / SAMPLE_RATE, held


def _has_speech(sound: NDArray) -> bool:
    from faster_whisper.vad import get_speech_timestamps

    return bool(get_speech_timestamps(sound, min_speech_duration_ms=_LEAST_SPEECH_MS))


def _words(sound: NDArray, model: str) -> Iterator["Word"]:
    import ctranslate2

    recogniser = whisper.loaded(whisper.prepared(model))
    ctranslate2.set_random_seed(0)  # A window that decodes badly is tried again by sampling.
    transcribe = partial(
        recogniser.transcribe,
        sound,
        beam_size=1,
        best_of=1,
        word_timestamps=True,
        # Whisper invents words for silence and music, and repeats them if it is shown them again.
        vad_filter=True,
        vad_parameters={"min_speech_duration_ms": _LEAST_SPEECH_MS},
        condition_on_previous_text=False,
        language_detection_segments=3,
    )
    worker = ThreadPoolExecutor(1)  # A window takes seconds, in which Ctrl-C would not be heard.
    try:
        segments = iter(worker.submit(transcribe).result()[0])
        while segment := worker.submit(lambda: next(segments, None)).result():
            yield from segment.words or ()
    finally:
        worker.shutdown(wait=False)


def _cues(words: Iterable["Word"], offset: float) -> list[tuple[float, float, str]]:
    """A cue ends with a sentence, at a pause, or when it is long."""
    cues: list[tuple[float, float, str]] = []
    for word in words:
        # Whisper gives the pause before a word to that word.
        began = max(word.start, word.end - _LETTER_SECONDS * (len(word.word.encode()) + 1))
        start, end, text = round(offset + began, 3), round(offset + word.end, 3), word.word
        if cues and not cues[-1][2].endswith(SENTENCE_END):
            first, last, said = cues[-1]
            if start - last < _CUE_GAP_SECONDS and end - first < _CUE_SECONDS:
                start, text = first, said + text
                cues.pop()
        cues.append((start, end, text))
    return [(start, end, text.strip()) for start, end, text in cues if text.strip()]
