"""The chapters that a video file holds."""

from pathlib import Path

from scenedet.media.decode.container import open_media, start_seconds
from scenedet.timeline import Segment


def embedded_chapters(path: Path) -> list[Segment]:
    with open_media(path) as container:
        origin, found = start_seconds(container), []
        for chapter in container.chapters():
            tick = float(chapter["time_base"] or 0)
            tags = {name.lower(): _text(value) for name, value in chapter["metadata"].items()}
            start, end = (max(t * tick - origin, 0) for t in (chapter["start"], chapter["end"]))
            found.append(Segment(start, end, title=tags.get("title")))
    return found


def _text(tag: str) -> str:
    """PyAV gives bytes that are not UTF-8 as surrogates, which no file could be written with."""
    return tag.encode(errors="surrogateescape").decode(errors="replace")
