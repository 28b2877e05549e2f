"""A programme's picture and sound features, a value a second: measured on request, and cached."""

import logging
import math
from collections.abc import Collection, Iterable
from functools import partial

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from scenedet.errors import ScenedetError
from scenedet.features import cache
from scenedet.features.breaks import BREAK_SIGNALS
from scenedet.features.extraction import shot_features, watch_shots
from scenedet.features.listening import watched_while_listening
from scenedet.features.news.region import Logo, Region
from scenedet.features.news.sound.cepstra import mel_cepstra
from scenedet.features.news.sound.frames import FRAMES_PER_SECOND, frame_decibels
from scenedet.features.programme import Programme
from scenedet.features.recording import Recording
from scenedet.features.sound.levels import band_levels
from scenedet.features.sound.pauses import quiet_steps
from scenedet.features.video import Needs
from scenedet.media.source import Source
from scenedet.media.video import Progress, Timing
from scenedet.tasks import STORIES, Task
from scenedet.timeline import Segmentation

log = logging.getLogger(__name__)

PICTURE_SIGNALS = (
    *("cut", "gradual", "face", "anchor", "junk", "black", "bars"),
    *("activity", "logo", "screen_text", "cluster"),
)
SOUND_SIGNALS = ("silence", "speaker")
SIGNALS = (*PICTURE_SIGNALS, *SOUND_SIGNALS)
Arrays = dict[str, NDArray]
Signals = tuple[Arrays, Segmentation | None, Timing | None]


def programme_of(
    recording: Recording,
    needs: Needs,
    task: Task = STORIES,
    channel: str = "",
    logo: Logo | Region | None = None,
) -> Programme:
    """With its words, its cuts and pauses, and the signals that the model and the decoder read.

    `logo` is the channel's logo, or the region in which to look for this programme's.
    """
    if recording.is_transcript:
        if not (recording.words and recording.words.cues):
            name = recording.words.source if recording.words else recording.label
            raise ScenedetError(f"cannot split {name}: it has no captions")
        return Programme.of_words(recording.words, channel, task)
    names = {*(SIGNALS if needs.signals is True else needs.signals or ())}
    names.update(BREAK_SIGNALS * task.has_breaks)
    _expect(recording, names)
    seen = watched_while_listening(recording, partial(_seen, names=names, logo=logo))
    words = recording.words
    if needs.words and not (words and words.cues) and task.has_breaks:
        names, seen = {*names, "anchor"}, None  # for the model that stands in
    signals, shots, timing = _signals(recording, names, seen or _seen(recording, names, logo))
    return Programme(
        recording.name,
        _duration(recording, timing),
        signals,
        words,
        channel,
        shots,
        timing.edge_seconds if timing else None,
        quiet_steps(recording.sound.measured(band_levels)),
        task,
    )


def programme_signals(
    source: Source,
    *,
    workers: int | None = None,
    progress: Progress | None = None,
    logo: Logo | Region | None = None,
) -> Signals:
    """Every signal that the programme has, and the shots and timing of its picture, if any."""
    recording = Recording(source, workers=workers, progress=progress)
    _expect(recording, SIGNALS)
    return _signals(recording, SIGNALS, _seen(recording, SIGNALS, logo))


def channel_logo(sources: Iterable[Source]) -> Logo | None:
    """The logo that the programmes of one channel share, if there is one."""
    from scenedet.features.news.picture.logo import learn_logo

    videos = (recording for recording in map(Recording, sources) if recording.has_picture)
    return learn_logo(_of_picture(video, {"logo"})["edge_maps"] for video in videos)


def _expect(recording: Recording, names: Collection[str]) -> None:
    recording.sound.expect(frame_decibels, *[mel_cepstra] * ("speaker" in names))


def _seen(recording: Recording, names: Collection[str], logo: Logo | Region | None) -> Signals:
    if not recording.has_picture:
        return {}, None, None
    arrays = {}
    if of_picture := {*names} & {*PICTURE_SIGNALS}:
        arrays = _with_logo(recording, _of_picture(recording, of_picture), logo)
    video, timing = shot_features(recording, Needs())
    return arrays, video.shots, timing


def _signals(recording: Recording, names: Collection[str], seen: Signals) -> Signals:
    arrays, shots, timing = seen
    duration = _duration(recording, timing)
    if (of_sound := {*names} & {*SOUND_SIGNALS}) and len(recording.sound.measured(frame_decibels)):
        arrays |= _of_sound(recording, of_sound, duration)
    return {name: arrays[name] for name in SIGNALS if name in arrays}, shots, timing


def _duration(recording: Recording, timing: Timing | None) -> float:
    if timing:
        return float(timing.edge_seconds[-1])
    if recording.is_transcript or not (frames := len(recording.sound.measured(frame_decibels))):
        raise ScenedetError(f"cannot read {recording.label}: it holds no picture and no sound")
    return frames / FRAMES_PER_SECOND


def _of_picture(recording: Recording, names: set[str]) -> Arrays:
    """Measured in the pass that finds the shots."""

    def measured() -> Arrays:
        from scenedet.features.news.picture.watcher import Watcher

        watcher = Watcher(names)
        with threadpool_limits(1):  # One thread gives the same clusters on any machine.
            return watcher.signals(*watch_shots(recording, watcher.request, watcher))

    return cache.cached(cache.entry("news", recording.identity, sorted(names)), measured)


def _with_logo(recording: Recording, arrays: Arrays, known: Logo | Region | None) -> Arrays:
    if "edge_maps" not in arrays:
        return arrays
    if known:
        from scenedet.features.news.picture.logo import logo_signal

        logo = logo_signal(arrays["edge_maps"], arrays["edge_map_of_second"], known)
        arrays = {name: values for name, values in arrays.items() if name != "logo"} | logo
    if "logo" not in arrays:
        log.info("%s shows no logo%s", recording.name, " where its channel has it" * bool(known))
    return arrays


def _of_sound(recording: Recording, names: set[str], duration: float) -> Arrays:
    """Sound that outlasts the picture is left out, and after a shorter one there is silence."""

    def measured() -> Arrays:
        from scenedet.features.news.sound.silence import quiet_frames, silent_seconds
        from scenedet.features.news.sound.speakers import speaker_of_seconds

        frames = max(math.ceil(round(duration * FRAMES_PER_SECOND, 6)), 1)
        with threadpool_limits(1):
            quiet = quiet_frames(recording.sound.measured(frame_decibels))[:frames]
            quiet = np.pad(quiet, (0, frames - len(quiet)), constant_values=True)
            arrays = {"silence": silent_seconds(quiet)}
            if "speaker" in names:
                cepstra = recording.sound.measured(mel_cepstra)
                return arrays | {"speaker": speaker_of_seconds(cepstra, quiet)}
        return arrays

    return cache.cached(cache.entry("news", recording.identity, sorted(names)), measured)
