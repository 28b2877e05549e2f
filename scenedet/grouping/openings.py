"""Where spoken segments open: at a model's peaks, a captioner's marks and the edges of breaks."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scenedet.features.breaks import Break
from scenedet.features.programme import Programme
from scenedet.grouping.constrained import within_limits
from scenedet.grouping.limits import Limits
from scenedet.grouping.snapping import snapped
from scenedet.timeline import Segmentation, Shot

_SAME_SECONDS = 5.0  # two kinds of evidence this close speak of one boundary
_FROM_WORDS_SECONDS, _FROM_SIGNALS_SECONDS = 5.0, 1.5
_SENTENCE_SECONDS = 3.0
_BREAK_CONFIDENCE = 0.8
_WELL_MARKED_SHARE, _OVERRULING = 0.5, 0.8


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
        self._places = [*((cut.start, 1.0) for cut in cuts), *programme.pauses]

    def __call__(self, seconds: NDArray, confidences: NDArray, from_words: bool) -> list[Opening]:
        reach = _FROM_WORDS_SECONDS if from_words else _FROM_SIGNALS_SECONDS
        said = self._programme.sentences.nearest_start(seconds, _SENTENCE_SECONDS)
        moved = snapped(seconds, self._places, reach)
        return [*map(Opening, moved.tolist(), confidences.tolist(), said.tolist())]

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


def merged(
    marks: list[Opening], edges: list[Opening], guesses: list[Opening], breaks: Sequence[Break]
) -> list[Opening]:
    """Marks outrank the edges of breaks. Those outrank the model, which splits no break.

    Where a captioner marked most stories, a place without a mark is evidence too, and the model
    must be very sure.
    """
    if len(marks) >= _WELL_MARKED_SHARE * len(guesses):
        guesses = [each for each in guesses if each.confidence >= _OVERRULING]
    outside = [g for g in guesses if not any(b.start <= g.seconds < b.end for b in breaks)]
    return joined(joined(marks, edges), outside)


def joined(kept: list[Opening], others: list[Opening]) -> list[Opening]:
    """All that are `kept`, and the others that are not the same boundary as one of those."""
    times = np.array([-np.inf, *sorted(each.seconds for each in kept), np.inf])
    own = np.array([each.seconds for each in others])
    after = np.searchsorted(times, own)
    is_new = np.minimum(times[after] - own, own - times[after - 1]) >= _SAME_SECONDS
    return sorted([*kept, *(each for each, new in zip(others, is_new, strict=True) if new)])


def limited(
    programme: Programme, found: list[Opening], faint: list[Opening], limits: Limits
) -> list[Opening]:
    """Keep a user's limits, if possible with the surest of the `found` and then the `faint`."""
    candidates, chosen = joined(found, faint), set(found)
    count = min(max(round((len(found) + 1) * limits.detail), limits.fewest), limits.most)
    ranked = sorted(candidates, key=lambda each: (each not in chosen, -each.confidence))
    surest = sorted(ranked[: int(count) - 1])
    stories = programme.split_at(each.seconds for each in surest).segments
    if replace(limits, detail=1.0).kept_by([story.duration for story in stories]):
        return surest
    return _regrouped(programme, candidates, limits)


def _regrouped(programme: Programme, candidates: list[Opening], limits: Limits) -> list[Opening]:
    """As scenes are from shots: at the candidates, and at other places only where it must be."""
    seconds, confidences, _ = np.array(candidates).reshape(-1, 3).T
    if (frames := programme.frame_seconds) is None:  # Any time at which it could open will do.
        times = [*range(len(programme) + 1), *programme.sentences.starts, *seconds]
        frames = np.unique(np.minimum(times, programme.duration))
    framed = replace(programme, frame_seconds=frames, transcript=None)
    units = (
        Shot(s.start, s.end, s.start_frame or 0, s.end_frame or 0, score=s.confidence)
        for s in framed.split_at(seconds, confidences).segments
    )
    scored = Segmentation.of_shots(programme.source, Fraction(1), units)
    pauses = [*programme.pauses, *((start, 0.6) for start in programme.sentences.starts.tolist())]
    chosen = within_limits(scored, limits, frames, lambda: pauses).segments[1:]
    starts, sureness = [each.start for each in chosen], [each.confidence for each in chosen]
    return [*map(Opening, starts, sureness, _words_from(starts, candidates).tolist())]


def segments_at(programme: Programme, openings: Sequence[Opening]) -> Segmentation:
    """Each with its text, which is divided between sentences wherever the time has moved to."""
    result = programme.split_at((o.seconds for o in openings), (o.confidence for o in openings))
    if not (words := programme.transcript):
        return result
    inner = _words_from([segment.start for segment in result.segments[1:]], openings)
    edges = pairwise([0.0, *np.maximum.accumulate(inner).tolist(), np.inf])
    segments = (
        replace(segment, text=words.text_between(*span))
        for segment, span in zip(result.segments, edges, strict=True)
    )
    return replace(result, segments=tuple(segments))


def _words_from(seconds: Sequence[float], openings: Sequence[Opening]) -> NDArray:
    """Where the words of segments start, once their openings have been put on frames."""
    if not openings:
        return np.array(seconds)
    times, _, said = np.array(sorted(openings)).T
    nearest = np.searchsorted((times[:-1] + times[1:]) / 2, seconds)
    return np.where(np.abs(times[nearest] - seconds) < 0.5, said[nearest], seconds)
