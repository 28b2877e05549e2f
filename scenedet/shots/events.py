"""From the classifier's output for each frame to the boundaries between shots.

Lengths here count the frames that the classifier saw, about 27 a second.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from scenedet.shots.network import GRADUAL_KINDS
from scenedet.timeline import Transition

_INSIDE = -0.85  # the logit from which a frame belongs to a gradual span
# The logits at which a cut is as likely as not, and a span by its mean or else by its peak. They
# are above 0 because training has far more hard transitions than films do.
_EVEN_CUT, _EVEN_MEAN, _EVEN_PEAK = 1.0, 1.3, 4.5
_LONGEST_BLANK = 60  # frames between a fade out and a fade in that are still one transition
# In frames. A shorter change is a cut or the judder of repeated frames, a longer one is content.
_SHORTEST_RUN, _LONGEST_RUN = 3, 1500
_STRAY_FRAMES = 2  # frames with a picture that may lie between two parts of one transition


class Boundary(NamedTuple):
    """`frame` starts the new shot: where a fade's blank frames end, at a cut, or in the middle."""

    frame: int
    transition: Transition


class Events:
    """Takes frames in order. A boundary is held back while a later part could still join it."""

    def __init__(self) -> None:
        self._frame = self._seen = self._seen_at_found = 0
        self._ready: list[Boundary] = []
        self._held: Boundary | None = None
        self._run: list[list[float]] = []  # the logits of the gradual span that is still open
        self._run_start, self._last_cut = 0, -1
        self._lit_in_run = self._lit_since_found = 0  # frames that are not blank
        self._was_blank, self._blank_end = False, 0

    @property
    def settled(self) -> int:
        if self._held:
            return self._held.transition.start_frame
        return self._run_start if self._run else self._frame

    def take(self) -> list[Boundary]:
        ready, self._ready = self._ready, []
        return ready

    def add(self, frames: list[int], logits: list[list[float]], blank: list[bool]) -> None:
        for frame, row, is_blank in zip(frames, logits, blank, strict=True):
            self._frame = frame
            if self._was_blank:
                self._blank_end = frame
            is_cut = row[0] > _EVEN_CUT and frame > 0
            if self._run and (is_cut or row[1] < _INSIDE or len(self._run) == _LONGEST_RUN):
                self._end_run()
            if is_cut:
                self._last_cut = frame
                self._found("cut", frame, row[0] - _EVEN_CUT)
            if row[1] >= _INSIDE:
                self._run_start = self._run_start if self._run else frame
                self._run.append(row)
                self._lit_in_run += not is_blank
            else:
                self._lit_since_found += not is_blank
            self._seen, self._was_blank = self._seen + 1, is_blank
            waited = self._seen - self._seen_at_found > _LONGEST_BLANK
            if waited and len(self._run) in (0, _LONGEST_RUN):
                self._release()

    def close(self, frames: int) -> None:
        self._frame = frames
        self._end_run()
        fades_out = self._held and self._held.transition.kind != "cut"
        if fades_out and self._lit_since_found <= _STRAY_FRAMES:
            self._held = None  # No shot follows.
        self._release()

    def _end_run(self) -> None:
        may_count = _SHORTEST_RUN <= len(self._run) < _LONGEST_RUN and self._lit_in_run > 1
        if may_count and (logit := _span_logit([row[1] for row in self._run])) > 0:
            self._found(GRADUAL_KINDS[np.sum(self._run, 0)[2:].argmax()], self._run_start, logit)
        else:
            self._lit_since_found += self._lit_in_run
        self._run, self._lit_in_run = [], 0

    def _found(self, kind: str, start: int, logit: float) -> None:
        """Join what only blank frames keep apart, unless both are cuts."""
        confidence = round(1 / (1 + float(np.exp(-logit))), 3)
        new = Transition(kind, start, self._frame, confidence=confidence)
        held = self._held.transition if self._held else None
        only_blank_before = self._lit_since_found <= _STRAY_FRAMES
        is_early = self._seen - len(self._run) <= _LONGEST_BLANK
        if held and only_blank_before and (kinds := {held.kind, kind} - {"cut"}):
            new = replace(
                new,
                kind="fade" if "fade" in kinds else min(kinds),
                start_frame=held.start_frame,
                confidence=max(confidence, held.confidence or 0),
            )
        elif not held and only_blank_before and kind != "cut" and is_early:
            self._lit_since_found = _STRAY_FRAMES + 1  # The video fades in: no shot came before.
            return
        else:
            self._release()
        through_blank = new.kind == "fade" and self._blank_end > new.start_frame
        frame = self._blank_end if through_blank else (new.start_frame + new.end_frame) // 2
        if not through_blank and new.start_frame <= self._last_cut <= new.end_frame:
            frame = self._last_cut
        self._held, self._lit_since_found, self._seen_at_found = Boundary(frame, new), 0, self._seen

    def _release(self) -> None:
        if self._held:
            self._ready.append(self._held)
        self._held = None


def _span_logit(logits: list[float]) -> float:
    """Motion makes brief peaks, and a transition a plateau."""
    return max(sum(logits) / len(logits) - _EVEN_MEAN, max(logits) - _EVEN_PEAK)
