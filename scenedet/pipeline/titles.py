"""Give segments that have words their titles."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from scenedet.features.text.keywords import keywords
from scenedet.tasks import task_named
from scenedet.timeline import Segmentation

Titler = Callable[[str], str | None]


def with_titles(result: Segmentation, titler: Titler | None = None) -> Segmentation:
    """A break has no title of its own: its words would name one advert of many."""
    texts = [segment.text or "" for segment in result.segments]
    if titler:
        titles = [titler(s.text) if s.text and not s.is_break else None for s in result.segments]
    elif any(texts) and task_named(result.task).is_spoken:
        means = np.array([segment.embedding for segment in result.segments])
        joined = (", ".join(each) for each in keywords(texts, means))
        titles = [title[:1].upper() + title[1:] for title in joined]
    else:
        return result
    segments = (
        replace(segment, title=None if segment.is_break else title or None)
        for segment, title in zip(result.segments, titles, strict=True)
    )
    return replace(result, segments=tuple(segments))
