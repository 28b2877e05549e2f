"""Tell a programme's stories from its adverts and filler."""

from collections import defaultdict
from dataclasses import replace
from itertools import pairwise

from scenedet.features.breaks import Break
from scenedet.features.programme import Programme
from scenedet.timeline import ADVERT, STORY, Segment, Segmentation

_CLEAR_SHARE = 0.75
_LEAST_STORY_LETTERS = 40
_TWO_SPOTS_SECONDS = 65


def with_kinds(result: Segmentation, programme: Programme) -> Segmentation:
    """A segment whose kind is in doubt gets none."""
    kinds = [_kind(segment, programme.breaks) for segment in result.segments]
    if "logo" not in programme.signals:  # An advert's captions can look just like a story's.
        for index, pair in enumerate(pairwise(kinds)):
            if pair == (STORY, ADVERT) and result.segments[index].duration < _TWO_SPOTS_SECONDS:
                kinds[index] = None
    segments = (replace(s, kind=kind) for s, kind in zip(result.segments, kinds, strict=True))
    return replace(result, segments=tuple(segments))


def _kind(segment: Segment, breaks: list[Break]) -> str | None:
    seconds: dict[str, float] = defaultdict(float)
    for start, end, kind in breaks:
        seconds[kind] += max(min(end, segment.end) - max(start, segment.start), 0)
    for kind, shared in seconds.items():
        if shared > _CLEAR_SHARE * segment.duration:
            return kind
    is_clear = sum(seconds.values()) < (1 - _CLEAR_SHARE) * segment.duration
    return STORY if is_clear and len(segment.text or "") >= _LEAST_STORY_LETTERS else None
