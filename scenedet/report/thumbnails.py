"""A picture of each segment: as a file, or as text that a page can hold."""

import base64
import io
from collections.abc import Sequence
from pathlib import Path

from numpy.typing import NDArray
from PIL import Image

from scenedet.errors import ScenedetError
from scenedet.files import Replacing, replacing
from scenedet.media.source import Source
from scenedet.media.stills import stills
from scenedet.timeline import Segment, Segmentation

SUFFIXES = (".jpg", ".jpeg", ".png", ".webp")


def write_thumbnails(
    result: Segmentation, video: Source, paths: Sequence[Path], replacing: Replacing = replacing
) -> None:
    """Write each segment's keyframe at full size, in the format of its path's extension."""
    for path in paths:
        if path.suffix.lower() not in SUFFIXES:
            raise ScenedetError(f"cannot write {path}: a thumbnail is one of {', '.join(SUFFIXES)}")
    in_order = sorted(zip(map(keyframe_seconds, result.segments), paths, strict=True))
    pictures = stills(video, (seconds for seconds, _ in in_order))
    for (_, path), rgb in zip(in_order, pictures, strict=True):
        with replacing(path) as scratch:
            Image.fromarray(rgb).save(scratch, quality=90)


def keyframe_seconds(segment: Segment) -> float:
    """The segment's own keyframe if that lies inside it, or else its middle."""
    if segment.keyframe is not None and segment.start <= segment.keyframe < segment.end:
        return segment.keyframe
    return (segment.start + segment.end) / 2


def data_url(rgb: NDArray) -> str:
    content = io.BytesIO()
    Image.fromarray(rgb).save(content, "WEBP", quality=65, method=0)
    return f"data:image/webp;base64,{base64.b64encode(content.getvalue()).decode()}"
