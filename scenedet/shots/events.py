"""From the classifier's output for each frame to the boundaries between shots."""

from typing import NamedTuple

import numpy as np

from scenedet.shots.network import GRADUAL_KINDS
from scenedet.timeline import Transition

# Logits: of 0.3 for a gradual span, and of 0.95 for the peak that it needs. The peak is high
# because gradual transitions are far rarer in real films than in the training footage.
_INSIDE, _SURE = -0.85, 3.0
_LONGEST_BLANK = 60  # frames between a fade out and a fade in that are still one transition
# In frames. A shorter change is a cut or the judder of repeated frames, a longer one is content.
_SHORTEST_RUN, _LONGEST_RUN = 3, 1500
_STRAY_FRAMES = 2  # frames with a picture that may lie between two parts of one transition


class Boundary(NamedTuple):
    """`frame` starts the new shot: where a fade's blank frames end, or else the span's middle."""

    frame: int
    transition: Transition


class Events:
    """Takes frames in order. A boundary is held back while a later part could still join it."""

    def __init__(self) -> None:
        self._frame = 0
        self._ready: list[Boundary] = []
        self._held: Boundary | None = None
        self._run: list[list[float]] = []  # the logits of the gradual span that is still open
        self._lit_in_run = self._lit_since_found = 0  # frames that are not blank
        self._blank_end = 0

    @property
    def settled(self) -> int:
        return self._held.transition.start_frame if self._held else self._frame - len(self._run)

    def take(self) -> list[Boundary]:
        ready, self._ready = self._ready, []
        return ready

    def add(self, logits: list[list[float]], blank: list[bool]) -> None:
        for row, is_blank in zip(logits, blank, strict=True):
            is_cut = row[0] > 0 and self._frame > 0
            if self._run and (is_cut or row[1] < _INSIDE or len(self._run) == _LONGEST_RUN):
                self._end_run()
            if is_cut:
                self._found(Transition("cut", self._frame, self._frame))
            if row[1] >= _INSIDE:
                self._run.append(row)
                self._lit_in_run += not is_blank
            else:
                self._lit_since_found += not is_blank
            self._frame += 1
            if is_blank:
                self._blank_end = self._frame
            waited = self._held and self._frame - self._held.transition.end_frame > _LONGEST_BLANK
            if waited and len(self._run) in (0, _LONGEST_RUN):
                self._release()

    def close(self) -> None:
        self._end_run()
        fades_out = self._held and self._held.transition.kind != "cut"
        if fades_out and self._lit_since_found <= _STRAY_FRAMES:
            self._held = None  # No shot follows.
        self._release()

    def _end_run(self) -> None:
        may_count = _SHORTEST_RUN <= len(self._run) < _LONGEST_RUN
        if may_count and self._lit_in_run > 1 and max(row[1] for row in self._run) > _SURE:
            kind = GRADUAL_KINDS[np.sum(self._run, 0)[2:].argmax()]
            self._found(Transition(kind, self._frame - len(self._run), self._frame))
        else:
            self._lit_since_found += self._lit_in_run
        self._run, self._lit_in_run = [], 0

    def _found(self, new: Transition) -> None:
        """Join what only blank frames keep apart, unless both are cuts."""
        held = self._held.transition if self._held else None
        only_blank_before = self._lit_since_found <= _STRAY_FRAMES
        if held and only_blank_before and (kinds := {held.kind, new.kind} - {"cut"}):
            kind = "fade" if "fade" in kinds else min(kinds)
            new = Transition(kind, held.start_frame, new.end_frame)
        elif (
            not held
            and only_blank_before
            and new.kind != "cut"
            and new.start_frame <= _LONGEST_BLANK
        ):
            self._lit_since_found = _STRAY_FRAMES + 1  # The video fades in: no shot came before.
            return
        else:
            self._release()
        through_blank = new.kind == "fade" and self._blank_end > new.start_frame
        frame = self._blank_end if through_blank else (new.start_frame + new.end_frame) // 2
        self._held, self._lit_since_found = Boundary(frame, new), 0

    def _release(self) -> None:
        if self._held:
            self._ready.append(self._held)
        self._held = None
