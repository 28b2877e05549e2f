"""Exact frames of a video as upright pictures."""

from collections.abc import Iterable, Iterator
from functools import cache

import numpy as np
from numpy.typing import NDArray

from scenedet.media.decode.frame_index import FrameIndex, frame_index
from scenedet.media.decode.wanted import wanted_frames
from scenedet.media.display import Display
from scenedet.media.source import Source


def stills(
    source: Source,
    seconds: Iterable[float],
    width: int | None = None,
    *,
    index: FrameIndex | None = None,
) -> Iterator[NDArray[np.uint8]]:
    """The picture on screen at each of the rising `seconds`, as RGB in the shape a player shows.

    Without a `width` it has its full size. A time past the end gives the last frame.
    """
    times = np.fromiter(seconds, float)
    if (np.diff(times) < 0).any():
        raise ValueError("the times of stills must be in order")
    index = index or frame_index(source)
    wanted, repeats = np.unique(index.frames_at(times), return_counts=True)
    display = cache(Display)
    for (stream, frame), count in zip(wanted_frames(source, index, wanted), repeats, strict=True):
        yield from [display(stream).rgb(frame, width)] * count
