"""Transitions from a stream of thumbnails, in constant memory."""

from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

from scenedet import bounds, weights
from scenedet.media.frames import FrameBlock, PictureRequest
from scenedet.media.video import VideoReader
from scenedet.shots import network, statistics
from scenedet.shots.blank import abrupt_steps, blank_frames
from scenedet.shots.blends import without_blends
from scenedet.shots.events import Boundary, Events

WEIGHTS = weights.SHOTS / "weights.safetensors"
MARGIN = statistics.REACH + network.REACH
_BLOCK = 768


def find_transitions(
    reader: VideoReader,
    request: PictureRequest | None = None,
    watch: Callable[[FrameBlock], None] | None = None,
) -> list[Boundary]:
    """`watch` sees each block, with the pictures of `request`, in the same pass."""
    detector, found = TransitionDetector(reader.label), []
    for block in reader.blocks(request):
        found += detector.feed(block.thumbnails)
        if watch:
            watch(block)
    return found + detector.finish()


class TransitionDetector:
    """Feed thumbnails in order, then `finish`. The result does not depend on how they are fed."""

    def __init__(self, label: str = "the video") -> None:
        self._label, self._shots = label, 1
        self._waiting: list[NDArray] = []
        self._events = Events()

    @property
    def settled(self) -> int:
        """No later call returns a transition that starts before this frame."""
        return self._events.settled

    def feed(self, thumbnails: NDArray) -> list[Boundary]:
        if not self._waiting:
            self._waiting.append(thumbnails[:1].repeat(MARGIN, 0))
        self._waiting.append(thumbnails)
        if sum(map(len, self._waiting)) >= _BLOCK + 2 * MARGIN:
            self._classify(least=_BLOCK)
        return self._taken()

    def finish(self) -> list[Boundary]:
        self._waiting.append(self._waiting[-1][-1:].repeat(MARGIN, 0))
        self._classify(least=1)
        self._events.close()
        return self._taken()

    def _taken(self) -> list[Boundary]:
        found = self._events.take()
        self._shots += len(found)
        bounds.check_shots(self._shots, self._label)
        return found

    def _classify(self, least: int) -> None:
        frames = np.concatenate(self._waiting)
        while len(frames) >= least + 2 * MARGIN:
            window, frames = frames[: _BLOCK + 2 * MARGIN], frames[_BLOCK:]
            window = without_blends(window)
            logits = network.transition_logits(_weights(), statistics.frame_statistics(window))
            blank = blank_frames(window)
            for frame in abrupt_steps(window, blank):
                if MARGIN <= frame < len(window) - MARGIN:
                    logits[frame - MARGIN, 0] = np.inf
            self._events.add(logits.tolist(), (blank[MARGIN:-MARGIN] != 0).tolist())
        self._waiting = [frames]


@cache
def _weights() -> dict[str, NDArray]:
    return load_file(WEIGHTS)
