"""Where spoken segments open: at a model's peaks, a captioner's marks and the edges of breaks."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from scenedet.features.breaks import Break
from scenedet.features.programme import Programme
from scenedet.grouping.constrained import within_limits
from scenedet.grouping.limits import Limits
from scenedet.grouping.placing import Opening
from scenedet.timeline import Segmentation, Shot

_SAME_SECONDS = 5.0  # two kinds of evidence this close speak of one boundary
_SHAPED_FROM_SECONDS = 60
_WELL_MARKED_SHARE, _OVERRULING = 0.5, 0.8


def shaped(
    programme: Programme, found: list[Opening], faint: Callable[[], list[Opening]]
) -> list[Opening]:
    """Keep the task's least length and count. The least sure go, and the surest others come."""
    task, kept = programme.task, list[Opening]()
    edges = [0.0, programme.duration]

    def add(opening: Opening) -> None:
        if min(abs(opening.seconds - edge) for edge in edges) >= task.least_seconds:
            edges.append(opening.seconds)
            kept.append(opening)

    def by_confidence(openings: list[Opening]) -> list[Opening]:
        return sorted(openings, key=lambda each: -each.confidence)

    for opening in by_confidence(found):
        add(opening)
    if len(edges) <= task.least_count and programme.duration >= _SHAPED_FROM_SECONDS:
        even = np.linspace(0, programme.duration, task.least_count + 1)[1:-1]
        # Without any evidence: the sentence, and at last the second, nearest to an even split.
        evenly = [
            Opening(time, 0.0, time)
            for times in (programme.sentences.starts.tolist(), range(len(programme)))
            for time in sorted(times, key=lambda t: np.abs(even - t).min())
        ]
        for opening in (*by_confidence(faint()), *evenly):
            if len(edges) <= task.least_count and opening.seconds < programme.duration:
                add(opening)
    return sorted(kept)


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
    return [*map(Opening, starts, sureness, _words_from(starts, candidates).tolist(), strict=True)]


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
