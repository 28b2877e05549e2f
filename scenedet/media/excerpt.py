"""Read a stretch of a video as if it were all: its frames and seconds count from 0."""

from collections.abc import Container, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from scenedet.errors import ScenedetError
from scenedet.media.decode import damage
from scenedet.media.decode.chunks import Chunk
from scenedet.media.decode.frame_index import FrameIndex
from scenedet.media.frames import FrameBlock, PictureRequest
from scenedet.media.source import Source
from scenedet.media.video import Timing, VideoReader


class ExcerptReader(VideoReader):
    """Where the stream can be split, decoding starts at the keyframe before the first frame."""

    def __init__(self, source: Source, index: FrameIndex, frames: range, **options: Any) -> None:
        super().__init__(source, **options)
        self._index, self._frames, self.expected_frames = index, frames, len(frames)

    def blocks(self, request: PictureRequest | None = None) -> Iterator[FrameBlock]:
        request = request or PictureRequest()
        moved = replace(request, frames=_Later(request.frames, self._frames.start))
        with self._decoders:
            for block in self._decoders.enter_context(closing(self._decoded(moved))):
                if (part := _part(block, self._frames)).stamps:
                    self._damaged += part.damaged
                    self.frames_read += len(part.stamps)
                    if self._progress:
                        self._progress(self.frames_read, self.expected_frames)
                    yield part
                if self.frames_read == len(self._frames):
                    break
        if not self.frames_read:
            raise ScenedetError(f"cannot read {self.label}: no frame of that part can be decoded")

    def timing(self) -> Timing:
        edges = self._index.edge_seconds[self._frames.start : self._frames.stop + 1]
        keys, edges = self._index.keyframe_seconds() - edges[0], (edges - edges[0]).round(6)
        read = edges[: self.frames_read + 1]
        lost = [*damage.until_keyframes(damage.around_frames(read, self._damaged), read, keys)]
        lost += [(read[-1], edges[-1])] * (len(read) < len(edges))
        return Timing(self._index.frame_rate, read, damage.merged(lost), self._timecode)

    def _needed(self, chunks: Iterator[Chunk]) -> Iterator[Chunk]:
        for chunk in chunks:
            if chunk.first >= self._frames.stop:
                return
            if chunk.first + len(chunk.stamps) > self._frames.start:
                yield chunk


@dataclass(frozen=True)
class _Later:
    frames: Container[int]
    by: int

    def __contains__(self, frame: object) -> bool:
        return isinstance(frame, int) and frame - self.by in self.frames


def _part(block: FrameBlock, frames: range) -> FrameBlock:
    rows = slice(*np.clip([frames.start - block.first, frames.stop - block.first], 0, None))
    return replace(
        block,
        first=max(block.first - frames.start, 0),
        stamps=block.stamps[rows],
        samples=block.samples[rows],
        thumbnails=block.thumbnails[rows],
        pictures={
            f - frames.start: picture for f, picture in block.pictures.items() if f in frames
        },
        damaged=[frame - frames.start for frame in block.damaged if frame in frames],
    )
