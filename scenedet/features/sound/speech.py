"""Where someone speaks (Silero's detector), and what they say (Whisper)."""

import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
from numpy.typing import NDArray

from scenedet.features import cache
from scenedet.features.cached_json import cached_json
from scenedet.features.sound import whisper
from scenedet.features.sound.hearing import WINDOW_SECONDS, Hearing, Word
from scenedet.features.sound.track import SoundTrack
from scenedet.media.audio import SAMPLE_RATE
from scenedet.media.source import source_name
from scenedet.media.video import allowed_cores
from scenedet.transcript import SENTENCE_END, Cue

_STEP = 512  # samples, as the detector takes them
STEP_SECONDS = _STEP / SAMPLE_RATE
_PART_SECONDS = 600  # transcribed and cached at a time, so memory is flat and a rerun resumes
_SEAM_SHARE, _HOP_SAMPLES, _QUIET_HOPS = 0.25, SAMPLE_RATE // 20, 6
_LEAST_SPEECH_MS = 250
_CUE_GAP_SECONDS, _CUE_SECONDS, _LETTER_SECONDS = 0.5, 6.0, 0.1
log = logging.getLogger(__name__)


def speech_activity(samples: NDArray) -> NDArray[np.float16]:
    """The probability of speech in each step."""
    if not len(samples):
        return np.zeros(0, np.float16)
    from faster_whisper.vad import get_vad_model

    return get_vad_model()(np.pad(samples, (0, -len(samples) % _STEP))).ravel().astype(np.float16)


def recognised(sound: SoundTrack, models: Sequence[str], workers: int | None = None) -> list[Cue]:
    """What Whisper hears, in any language. Without speech, no model is loaded or downloaded."""
    key = sound.identity, *map(whisper.model_identity, models)
    announced = False

    def heard(part: NDArray, start: float) -> list[tuple[float, float, str]]:
        nonlocal announced
        if not (spans := _speech_spans(part)):
            return []
        if not announced:
            name, chosen = source_name(sound.source), " or ".join(models)
            log.info("%s has no subtitles: transcribing it with %s", name, chosen)
        announced, seconds = True, sound.stated_seconds()

        def advance(share: float) -> None:
            sound.on_heard(start + share * len(part) / SAMPLE_RATE, seconds)

        advance(0)
        return _cues(_words(part, spans, models, workers or allowed_cores(), advance), start)

    def all_heard() -> list[tuple[float, float, str]]:
        return [
            row
            for start, part in _pieces(sound.blocks(), _PART_SECONDS)
            for row in cached_json(cache.entry("heard", *key, start), partial(heard, part, start))
        ]

    return [Cue(*row) for row in cached_json(cache.entry("heard", *key), all_heard)]


def _pieces(blocks: Iterable[NDArray], seconds: int) -> Iterator[tuple[float, NDArray]]:
    """The sound in pieces of at most that length, cut where it is quiet, each with its start."""
    held, start, most = np.zeros(0, np.float32), 0, seconds * SAMPLE_RATE
    hops = int(_SEAM_SHARE * WINDOW_SECONDS * SAMPLE_RATE / _HOP_SAMPLES)
    for block in blocks:
        held = np.concatenate([held, block])
        while len(held) > most:
            seam = held[most - hops * _HOP_SAMPLES : most].reshape(hops, -1)
            quietest = np.convolve(seam.std(1), np.ones(_QUIET_HOPS), "valid").argmin()
            cut = most - seam.size + int(quietest + _QUIET_HOPS // 2) * _HOP_SAMPLES
            yield start / SAMPLE_RATE, held[:cut]
            held, start = held[cut:], start + cut
    if len(held):
        yield start / SAMPLE_RATE, held


def _speech_spans(sound: NDArray) -> list[dict[str, int]]:
    from faster_whisper.vad import get_speech_timestamps

    return get_speech_timestamps(sound, min_speech_duration_ms=_LEAST_SPEECH_MS)


def _words(
    sound: NDArray,
    spans: list[dict[str, int]],
    models: Sequence[str],
    workers: int,
    advance: Callable[[float], None],
) -> Iterator[Word]:
    """Whisper hears the `spans` alone, end to end, since it invents words for silence and music."""
    import ctranslate2
    from faster_whisper.vad import SpeechTimestampsMap

    ctranslate2.set_random_seed(0)  # A window that decodes badly is tried again by sampling.
    speech = np.concatenate([sound[span["start"] : span["end"]] for span in spans])
    starts, windows = zip(*_pieces([speech], WINDOW_SECONDS), strict=True)
    pool = ThreadPoolExecutor(workers)
    try:
        found = Hearing(windows, pool, workers).words(models, lambda n: advance(n / len(windows)))
    finally:
        pool.shutdown(wait=False, cancel_futures=True)  # Ctrl-C must not wait for a batch.
    clock = SpeechTimestampsMap(spans, SAMPLE_RATE)
    for offset, words in zip(starts, found, strict=True):
        for start, end, text in words:
            span = clock.get_chunk_index(offset + (start + end) / 2)
            began, ended = (clock.get_original_time(offset + t, span) for t in (start, end))
            yield Word(began, ended, text)


def _cues(words: Iterable[Word], offset: float) -> list[tuple[float, float, str]]:
    """A cue ends with a sentence, at a pause, or when it is long."""
    cues: list[tuple[float, float, str]] = []
    for word in words:
        # Whisper gives the pause before a word to that word.
        began = max(word.start, word.end - _LETTER_SECONDS * (len(word.text.encode()) + 1))
        start, end, text = round(offset + began, 3), round(offset + word.end, 3), word.text
        if cues and not cues[-1][2].endswith(SENTENCE_END):
            first, last, said = cues[-1]
            is_long = end - first >= _CUE_SECONDS and not (said[-1].isascii() and text[0] != " ")
            if start - last < _CUE_GAP_SECONDS and not is_long:
                start, text = first, said + text
                cues.pop()
        cues.append((start, end, text))
    return [(start, end, text.strip()) for start, end, text in cues if text.strip()]
