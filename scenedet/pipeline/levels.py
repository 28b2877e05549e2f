"""A result at other levels of detail, between which the review page lets a person choose."""

from bisect import bisect, insort
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import pairwise

import numpy as np

from scenedet.grouping.limits import Limits
from scenedet.grouping.overlap import best_overlap
from scenedet.models.store import kind_of, load_segmenter
from scenedet.pipeline.details import with_details
from scenedet.pipeline.titles import with_titles
from scenedet.tasks import SCENES, task_named
from scenedet.timeline import Segment, Segmentation

DETAILS = (0.25, 0.5, 0.75, 1.0, 1.25, 1.5, 2.0, 3.0)


def other_levels(result: Segmentation) -> list[Segmentation]:
    """One for each other number of segments. Labels and ranges with gaps have none."""
    if any(before.end != after.start for before, after in pairwise(result.segments)):
        return []
    if task_named(result.task).is_spoken:
        found = list(_by_confidence(result))
    else:
        found = list(_from_scores(result)) if result.task == SCENES.name else []
    by_count = {len(level.segments): level for level in found}
    by_count.pop(len(result.segments), None)
    return [_dressed(level, result) for level in by_count.values()]


def _from_scores(result: Segmentation) -> Iterator[Segmentation]:
    """Scenes are decoded again from the scores of the cuts, which a saved result has too."""
    shots, scenes = result.shots, result.segments
    scores = np.array([shot.score for shot in shots[1:]], float)
    if not len(scores) or np.isnan(scores).any():
        return
    if (shots[0].start, shots[-1].end) == (scenes[0].start, scenes[-1].end):
        edges = np.array([shots[0].start, *(shot.end for shot in shots)])
        model = load_segmenter(SCENES.name, SCENES)
        decode = partial(best_overlap, price=model.scene_price, firmness=model.scene_firmness)
        are_probabilities = (result.made_by or {}).get("model") in (SCENES.name, kind_of(model))
        confidences = model.confidences(scores) if are_probabilities else scores
        for detail in DETAILS:
            level = result.grouped(decode(edges, scores, Limits(detail=detail)) or [], confidences)
            yield replace(level, shots=shots)


def _by_confidence(result: Segmentation) -> Iterator[Segmentation]:
    """The least sure boundaries go first, and the surest of the `finer` ones come first."""
    own = result.segments
    starts = [segment.start for segment in own]
    parts = result.finer if {*starts} <= {part.start for part in result.finer} else own
    # A captioner's marks and the edges of breaks stay at every level.
    fixed = {b.start for a, b in pairwise(own) if b.confidence == 1 or a.is_break or b.is_break}
    ranked = [s.start for s in sorted(own[1:], key=lambda s: (s.start not in fixed, -s.confidence))]
    edges, least = [*starts, own[-1].end], task_named(result.task).least_seconds
    for part in sorted(parts[1:], key=lambda part: -part.confidence):
        after = bisect(edges, part.start)
        room = min(part.start - edges[after - 1], edges[min(after, len(edges) - 1)] - part.start)
        if room > 0 and room >= least and not own[bisect(starts, part.start) - 1].is_break:
            insort(edges, part.start)
            ranked.append(part.start)
    for detail in DETAILS:
        chosen = {*ranked[: max(round(len(own) * detail) - 1, len(fixed))]}
        firsts = [at for at, part in enumerate(parts) if not at or part.start in chosen]
        segments = (_joined(parts[a:b]) for a, b in pairwise([*firsts, len(parts)]))
        kinds = (replace(s, kind=own[bisect(starts, s.start) - 1].kind) for s in segments)
        yield replace(result, segments=tuple(kinds))


def _joined(parts: tuple[Segment, ...]) -> Segment:
    texts = [part.text for part in parts if part.text is not None]
    text = " ".join(filter(None, texts)) if texts else None
    return replace(parts[0], end=parts[-1].end, end_frame=parts[-1].end_frame, text=text)


def _dressed(level: Segmentation, result: Segmentation) -> Segmentation:
    """With keyframes and titles. What a level shares with the result stays as it is there."""
    level = with_details(level, result.transcript)
    if any(segment.title for segment in result.segments):
        level = with_titles(level)
    own = {segment.start: segment for segment in result.segments}

    def shared(segment: Segment) -> Segment:
        if not (same := own.get(segment.start)):
            return segment
        if same.end == segment.end:
            return same
        return replace(segment, confidence=same.confidence, extra=same.extra)

    return replace(level, segments=tuple(map(shared, level.segments)))
