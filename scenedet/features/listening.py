"""Read a recording's pictures while its speech is recognised, under one count of progress."""

from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from dataclasses import replace
from threading import Event

from scenedet.features.recording import Recording

_WAIT_SECONDS = 0.25
_SOUND_FRAMES_PER_SECOND = 25  # Progress counts frames, and sound alone has none.


def watched_while_listening[T](recording: Recording, watch: Callable[[Recording], T]) -> T | None:
    """Find the recording's words. Give what `watch` made meanwhile, if there was speech to hear.

    Progress is that of the slower of the two, and is reported in the caller's thread.
    """
    pool, stop = ThreadPoolExecutor(1), Event()
    watching: Future[T] | None = None
    frames = [0, 0]

    def seen(done: int, total: int) -> None:
        if stop.is_set():
            raise CancelledError
        frames[:] = done, total

    def heard(seconds: float, all_seconds: float) -> None:
        nonlocal watching
        if recording.has_picture and not watching:
            watching = pool.submit(watch, replace(recording, progress=seen))
        done, total = frames
        total = total or round(all_seconds * _SOUND_FRAMES_PER_SECOND)
        through = round(total * min(seconds / all_seconds, 1)) if all_seconds else 0
        if recording.progress:
            is_watched = not watching or watching.done()
            recording.progress(through if is_watched else min(done, through), total)

    recording.sound.on_heard = heard
    try:
        _ = recording.words
        while watching and wait([watching], _WAIT_SECONDS).not_done:
            heard(1, 1)
        return watching.result() if watching else None
    finally:
        stop.set()
        pool.shutdown()
