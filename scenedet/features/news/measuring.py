"""Measure a programme: its picture in the pass that finds the shots, and its sound beside that."""

import math
from concurrent.futures import ThreadPoolExecutor
from itertools import takewhile
from threading import Event

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from scenedet.errors import ScenedetError
from scenedet.features.extraction import Extractor
from scenedet.features.news.picture.logo import logo_signal
from scenedet.features.news.picture.watcher import REQUEST, Watcher
from scenedet.features.news.sound.cepstra import FRAME_SAMPLES, FRAMES_PER_SECOND, sound_frames
from scenedet.features.news.sound.silence import quiet_frames, silent_seconds
from scenedet.features.news.sound.speakers import speaker_of_seconds
from scenedet.media.audio import sound_blocks
from scenedet.media.decode.container import has_picture
from scenedet.media.source import Source, source_label

_BLOCK_SAMPLES = 1200 * FRAME_SAMPLES


def measure(source: Source, extractor: Extractor) -> dict[str, NDArray]:
    """The signals, the `duration`, and the edge maps from which another logo can be learned."""
    stop = Event()
    blocks = takewhile(lambda _: not stop.is_set(), sound_blocks(source, _BLOCK_SAMPLES))
    # The matrices are small, and one thread gives the same clusters on any machine.
    with threadpool_limits(1), ThreadPoolExecutor(1) as pool:
        try:
            hearing = pool.submit(sound_frames, blocks)
            arrays = _of_picture(source, extractor) if has_picture(source) else {}
            levels, cepstra = hearing.result()
        finally:
            stop.set()
        if len(levels):
            arrays.setdefault("duration", np.array([len(levels) / FRAMES_PER_SECOND]))
            arrays |= _of_sound(levels, cepstra, arrays["duration"][0])
    if not arrays:
        raise ScenedetError(f"cannot read {source_label(source)}: it holds no picture and no sound")
    return arrays


def _of_picture(source: Source, extractor: Extractor) -> dict[str, NDArray]:
    watcher = Watcher()
    shots, timing = extractor.watched(source, REQUEST, watcher)
    arrays = watcher.signals(shots, timing) | {"duration": timing.edge_seconds[-1:]}
    return arrays | logo_signal(arrays["edge_maps"], arrays["edge_map_of_second"])


def _of_sound(levels: NDArray, cepstra: NDArray, duration: float) -> dict[str, NDArray]:
    """Sound that outlasts the picture is left out, and after a shorter one there is silence."""
    frames = max(math.ceil(round(duration * FRAMES_PER_SECOND, 6)), 1)
    quiet = quiet_frames(levels)[:frames]
    quiet = np.pad(quiet, (0, frames - len(quiet)), constant_values=True)
    return {"silence": silent_seconds(quiet), "speaker": speaker_of_seconds(cepstra, quiet)}
