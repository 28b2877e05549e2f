"""Films joined by FFmpeg's `xfade`, for tests and benchmarks. Training never uses it."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import cast

import numpy as np
from av.filter import Graph
from av.video.frame import VideoFrame
from numpy.typing import NDArray

from scenedet.timeline import Transition

_RATE = 25


def joined(
    takes: Iterable[NDArray], joins: Iterable[tuple[str, int]]
) -> tuple[NDArray, list[Transition]]:
    """RGB takes, each joined to the next by one of `xfade`'s transitions, so many frames long."""
    first, *others = (take.astype(np.uint8) for take in takes)
    pieces, transitions, position = [first], [], len(first)
    for take, (name, frames) in zip(others, joins, strict=False):
        last = pieces.pop()
        mixed = np.stack([*_mixed(last[-frames:], take[:frames], name)])
        pieces += [last[:-frames], mixed, take[frames:]]
        transitions.append(Transition("gradual", position - frames, position))
        position += len(take) - frames
    return np.concatenate(pieces), transitions


def _mixed(old: NDArray, new: NDArray, name: str) -> Iterator[NDArray]:
    count, height, width, _ = old.shape
    graph = Graph()
    graph.threads = 1
    setup = f"video_size={width}x{height}:pix_fmt=gbrp:time_base=1/{_RATE}:frame_rate={_RATE}"
    xfade = graph.add("xfade", f"transition={name}:duration={count / _RATE}")
    sources = [graph.add("buffer", setup) for _ in range(2)]
    for place, source in enumerate(sources):
        source.link_to(xfade, 0, place)
    xfade.link_to(graph.add("buffersink"))
    graph.configure()
    for source, pictures in zip(sources, (old, new), strict=True):
        for index, picture in enumerate(pictures):
            frame = VideoFrame.from_ndarray(np.ascontiguousarray(picture), "gbrp")
            frame.pts, frame.time_base = index, Fraction(1, _RATE)
            source.push(frame)
        source.push(None)

    for _ in range(count):
        yield cast(VideoFrame, graph.pull()).to_ndarray()
