"""Move a spoken segment's opening to the cut or pause where a person would put it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scenedet.features.breaks import Break
from scenedet.features.programme import Programme
from scenedet.features.sound.levels import STEPS_PER_SECOND
from scenedet.grouping.snapping import snapped

_FROM_WORDS_SECONDS, _FROM_SIGNALS_SECONDS = 5.0, 1.5
_SENTENCE_SECONDS = _CUT_SECONDS = 3.0
_PAUSE_SECONDS = 1.0
_BREAK_CONFIDENCE = 0.8


class Opening(NamedTuple):
    """Its words start at `words_from`, so that moving it to a cut splits no sentence."""

    seconds: float
    confidence: float
    words_from: float


class Placer:
    """Turns rough times into openings on the programme's cuts and pauses, if it has any."""

    def __init__(self, programme: Programme) -> None:
        cuts = programme.shots.shots[1:] if programme.shots else ()
        self._programme = programme
        self._cuts = [(cut.start, 1.0) for cut in cuts]
        self._places = [*self._cuts, *programme.pauses]

    def __call__(self, seconds: NDArray, confidences: NDArray, from_words: bool) -> list[Opening]:
        reach = _FROM_WORDS_SECONDS if from_words else _FROM_SIGNALS_SECONDS
        said = self._programme.sentences.nearest_start(seconds, _SENTENCE_SECONDS)
        if self._programme.task.has_breaks:  # A newscast's stories start on cuts.
            moved = snapped(seconds, self._places, reach)
        else:
            moved = self._between_words(said)
        return [*map(Opening, moved.tolist(), confidences.tolist(), said.tolist(), strict=True)]

    def _between_words(self, seconds: NDArray) -> NDArray:
        """At a cut or a change of slide where nobody speaks, or else in the nearest pause."""
        cuts = [cut for cut in self._cuts if not _is_in_speech(self._programme, cut[0])]
        at_cuts = snapped(seconds, cuts, _CUT_SECONDS)
        # A pause counts from its end, so that a chapter does not open with a long silence.
        quiet = self._programme.quiet
        ends = np.flatnonzero(quiet[:-1] & ~quiet[1:])
        pauses = zip(ends / STEPS_PER_SECOND, (s for _, s in self._programme.pauses), strict=False)
        in_pauses = snapped(seconds, [*pauses], _PAUSE_SECONDS)
        return np.where(np.isin(at_cuts, [time for time, _ in cuts]), at_cuts, in_pauses)

    def marks(self, seconds: Sequence[float]) -> list[Opening]:
        """Each stays a boundary: where two would share a cut, the later keeps its time."""
        placed = self(np.array(seconds), np.ones(len(seconds)), from_words=True)
        kept: list[Opening] = []
        for time, opening in zip(seconds, placed, strict=True):
            is_taken = kept and opening.seconds <= kept[-1].seconds
            kept.append(Opening(time if is_taken else opening.seconds, 1.0, time))
        return kept

    def edges(self, breaks: Sequence[Break]) -> list[Opening]:
        seconds = np.unique([(each.start, each.end) for each in breaks]).astype(float)
        seconds = seconds[(seconds > 0) & (seconds < self._programme.duration)]
        if not self._places:
            seconds = self._programme.sentences.nearest_start(seconds, 1.0)
        return self(seconds, np.full(len(seconds), _BREAK_CONFIDENCE), from_words=False)


def _is_in_speech(programme: Programme, seconds: float) -> bool:
    """By the sound where it pauses, and otherwise by the times of the sentences."""
    step, sentences = int(seconds * STEPS_PER_SECOND), programme.sentences
    if programme.quiet[step : step + 1].any():
        return False
    return bool(((sentences.starts < seconds) & (seconds < sentences.ends)).any())
