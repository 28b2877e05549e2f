"""Read chosen frames of a video, and decode only what leads up to them."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import islice
from typing import Any

import numpy as np
from av.video.frame import VideoFrame
from numpy.typing import NDArray

from scenedet.media.decode import damage
from scenedet.media.decode.frame_index import FrameIndex
from scenedet.media.decode.wanted import wanted_frames
from scenedet.media.frames import FrameBlock, Picture, PictureRequest
from scenedet.media.source import Source
from scenedet.media.video import FAST_OPTIONS, Timing, VideoReader

_BLOCK_FRAMES = 128


class SparseReader(VideoReader):
    """Of the stretch `frames`, whose frames and seconds count from 0."""

    def __init__(self, source: Source, index: FrameIndex, frames: range, **options: Any) -> None:
        super().__init__(source, **options)
        self._index, self._frames = index, frames

    def pictures(self, frames: NDArray, size: tuple[int, int]) -> Iterator[Picture]:
        """Of each of the rising frames."""
        reducer = self._reducer(PictureRequest((), *size))
        for number, frame in zip(frames.tolist(), self._wanted(frames), strict=True):
            if self._progress:
                self._progress(number + 1, len(self._frames))
            yield reducer.picture(frame)

    def stretches(self, spans: Sequence[range]) -> Iterator[Iterator[FrameBlock]]:
        """The blocks of each of the rising spans, which must not overlap. Use them in order."""
        reducer = self._reducer(PictureRequest())
        samples = map(reducer.samples, self._wanted(np.concatenate([*map(np.array, spans)])))

        def blocks(span: range) -> Iterator[FrameBlock]:
            for first in range(0, len(span), _BLOCK_FRAMES):
                if self._progress:
                    self._progress(len(self._frames), len(self._frames))
                count = min(_BLOCK_FRAMES, len(span) - first)
                yield reducer.block(first, [*islice(samples, count)], {})

        return map(blocks, spans)

    def timing(self) -> Timing:
        """Of damage it knows only the packets that are missing."""
        index, whole = self._index, self._index.edge_seconds
        edges, lost = whole[self._frames.start : self._frames.stop + 1], []
        if len(edges) == len(whole):
            frame_seconds = float(1 / index.frame_rate)
            lost = damage.lost_unnoticed(self.source, whole, frame_seconds, index.last_byte, False)
        unreadable = damage.merged(damage.until_keyframes(lost, whole, index.keyframe_seconds()))
        return Timing(index.frame_rate, (edges - edges[0]).round(6), unreadable, self._timecode)

    def _wanted(self, frames: NDArray) -> Iterator[VideoFrame]:
        numbers = frames + self._frames.start
        found = wanted_frames(self.source, self._index, numbers, FAST_OPTIONS, self._workers)
        return (frame for _, frame in self._decoders.enter_context(closing(found)))
