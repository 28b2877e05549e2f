"""Give segments that have words their titles."""

from collections.abc import Callable
from dataclasses import replace

from scenedet.models.titles.titler import Write, shipped_titler
from scenedet.tasks import task_named
from scenedet.timeline import Segmentation

Titler = Callable[[str], str | None]


def with_titles(
    result: Segmentation, titler: Titler | None = None, write: Write | None = None
) -> Segmentation:
    """A break has no title of its own: its words would name one advert of many."""
    texts = {at: s.text for at, s in enumerate(result.segments) if s.text and not s.is_break}
    if not texts:
        return result
    if titler:
        found = [titler(text) for text in texts.values()]
    else:
        found = shipped_titler()(list(texts.values()), task_named(result.task), write)
    titles = dict(zip(texts, found, strict=True))
    segments = (replace(s, title=titles.get(at) or None) for at, s in enumerate(result.segments))
    return replace(result, segments=tuple(segments))
