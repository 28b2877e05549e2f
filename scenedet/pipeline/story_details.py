"""Give each story its text, its title, its kind and its mean embedding."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from scenedet.features.breaks import ADVERT, Break
from scenedet.features.programme import Programme
from scenedet.features.text.embeddings import sentence_embeddings
from scenedet.features.text.keywords import keywords
from scenedet.pipeline.openings import Opening, words_from
from scenedet.timeline import Segment, Segmentation

STORY = "story"
_CLEAR_SHARE = 0.75
_LEAST_STORY_LETTERS = 40
_TWO_SPOTS_SECONDS = 65


def told(programme: Programme, openings: Sequence[Opening], breaks: list[Break]) -> Segmentation:
    result = programme.stories((o.seconds for o in openings), (o.confidence for o in openings))
    segments = list(result.segments)
    if words := programme.transcript:
        inner = words_from([segment.start for segment in segments[1:]], openings)
        edges = [0.0, *np.maximum.accumulate(inner).tolist(), np.inf]
        texts = [words.text_between(start, end) for start, end in pairwise(edges)]
        rows = sentence_embeddings(programme.sentences.texts)["alone"].astype(np.float32)
        firsts = np.searchsorted(programme.sentences.starts, edges)
        means = np.array([rows[a:b].sum(0) / max(b - a, 1) for a, b in pairwise(firsts)])
        titles = (", ".join(each) for each in keywords(texts, means))
        segments = [
            replace(segment, text=text, title=title[:1].upper() + title[1:] or None, embedding=mean)
            for segment, text, title, mean in zip(segments, texts, titles, means, strict=True)
        ]
    segments = [_with_kind(segment, breaks) for segment in segments]
    if "logo" not in programme.signals:  # An advert's captions can look just like a story's.
        for index, (segment, following) in enumerate(pairwise(segments)):
            is_short = segment.duration < _TWO_SPOTS_SECONDS
            if is_short and (segment.kind, following.kind) == (STORY, ADVERT):
                segments[index] = replace(segment, kind=None)
    return replace(result, segments=tuple(segments))


def _with_kind(segment: Segment, breaks: list[Break]) -> Segment:
    """A break has no title of its own: its words would name one advert of many."""
    seconds: dict[str, float] = {}
    for start, end, kind in breaks:
        shared = min(end, segment.end) - max(start, segment.start)
        seconds[kind] = seconds.get(kind, 0) + max(shared, 0)
    for kind, shared in seconds.items():
        if shared > _CLEAR_SHARE * segment.duration:
            return replace(segment, kind=kind, title=None)
    is_clear = sum(seconds.values()) < (1 - _CLEAR_SHARE) * segment.duration
    is_story = is_clear and len(segment.text or "") >= _LEAST_STORY_LETTERS
    return replace(segment, kind=STORY if is_story else None)
