"""Transitions from a stream of thumbnails, in constant memory."""

from dataclasses import dataclass, field
from functools import cache

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

from scenedet import weights
from scenedet.media.video import VideoReader
from scenedet.shots import network, statistics
from scenedet.timeline import Transition

WEIGHTS = weights.SHOTS / "weights.safetensors"
MARGIN = statistics.REACH + network.REACH
_BLOCK = 768
# Logits: of 0.3 for a gradual span, and of 0.95 for the peak that it needs. The peak is high because
# gradual transitions are far rarer in real films than in the training footage.
_INSIDE, _SURE = -0.85, 3.0
_LONGEST_BLANK = 60  # frames between a fade out and a fade in that are still one transition
_STRAY_FRAMES = 2  # frames with a picture that may lie between two parts of one transition


def boundary_frame(transition: Transition) -> int:
    """The first frame of the new shot: the middle of the transition."""
    return (transition.start_frame + transition.end_frame) // 2


def find_transitions(reader: VideoReader) -> list[Transition]:
    detector = TransitionDetector()
    found = [found for block in reader.blocks() for found in detector.feed(block.thumbnails)]
    return found + detector.finish()


class TransitionDetector:
    """Feed thumbnails in order, then `finish`. The result does not depend on how they are fed."""

    def __init__(self) -> None:
        self._waiting: list[NDArray] = []
        self._events = _Events()

    @property
    def settled(self) -> int:
        """No later call returns a transition that starts before this frame."""
        return self._events.settled

    def feed(self, thumbnails: NDArray) -> list[Transition]:
        if not self._waiting:
            self._waiting.append(thumbnails[:1].repeat(MARGIN, 0))
        self._waiting.append(thumbnails)
        if sum(map(len, self._waiting)) >= _BLOCK + 2 * MARGIN:
            self._classify(least=_BLOCK)
        return self._events.take()

    def finish(self) -> list[Transition]:
        self._waiting.append(self._waiting[-1][-1:].repeat(MARGIN, 0))
        self._classify(least=1)
        self._events.close()
        return self._events.take()

    def _classify(self, least: int) -> None:
        frames = np.concatenate(self._waiting)
        while len(frames) >= least + 2 * MARGIN:
            window, frames = frames[: _BLOCK + 2 * MARGIN], frames[_BLOCK:]
            logits = network.transition_logits(_weights(), statistics.frame_statistics(window))
            self._events.add(logits.tolist(), statistics.is_blank(window[MARGIN:-MARGIN]).tolist())
        self._waiting = [frames]


@dataclass
class _Events:
    """Turns the classifier's output for each frame into transitions."""

    frame: int = 0
    ready: list[Transition] = field(default_factory=list)
    held: Transition | None = None  # the latest, which a fade after blank frames may yet extend
    lit_since_held: int = 0
    run: list[list[float]] = field(default_factory=list)
    lit_in_run: int = 0

    @property
    def settled(self) -> int:
        return self.held.start_frame if self.held else self.frame - len(self.run)

    def take(self) -> list[Transition]:
        ready, self.ready = self.ready, []
        return ready

    def add(self, logits: list[list[float]], blank: list[bool]) -> None:
        for row, is_blank in zip(logits, blank, strict=True):
            is_cut = row[0] > 0 and self.frame > 0
            if self.run and (is_cut or row[1] < _INSIDE):
                self._end_run()
            if is_cut:
                self._found(Transition("cut", self.frame, self.frame))
            if row[1] >= _INSIDE:
                self.run.append(row)
                self.lit_in_run += not is_blank
            else:
                self.lit_since_held += not is_blank
            self.frame += 1
            if self.held and not self.run and self.frame > self.held.end_frame + _LONGEST_BLANK:
                self._release()

    def close(self) -> None:
        self._end_run()
        if self.held and self.held.kind != "cut" and self.lit_since_held <= _STRAY_FRAMES:
            self.held = None  # The video fades out, and no shot follows.
        self._release()

    def _end_run(self) -> None:
        if len(self.run) > 1 and max(row[1] for row in self.run) > _SURE:
            kind = network.GRADUAL_KINDS[np.sum(self.run, 0)[2:].argmax()]
            self._found(Transition(kind, self.frame - len(self.run), self.frame))
        else:
            self.lit_since_held += self.lit_in_run
        self.run, self.lit_in_run = [], 0

    def _found(self, new: Transition) -> None:
        """Join what only blank frames keep apart, unless both are cuts."""
        held, joins = self.held, self.lit_since_held <= _STRAY_FRAMES
        if held and joins and (held.kind, new.kind) != ("cut", "cut"):
            kinds = {held.kind, new.kind} - {"cut"}
            kind = "fade" if "fade" in kinds else min(kinds)
            self.held = Transition(kind, held.start_frame, new.end_frame)
        else:
            self._release()
            opens_video = new.start_frame <= _LONGEST_BLANK and joins and held is None
            self.held = None if opens_video and new.kind != "cut" else new
        self.lit_since_held = 0 if self.held else _STRAY_FRAMES + 1

    def _release(self) -> None:
        if self.held:
            self.ready.append(self.held)
        self.held = None


@cache
def _weights() -> dict[str, NDArray]:
    return load_file(WEIGHTS)
