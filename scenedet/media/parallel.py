"""Decode chunks side by side, one single-threaded decoder each, which beats frame threads."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from threading import Event
from typing import cast

import av
import numpy as np
from av import Packet
from av.video.codeccontext import VideoCodecContext
from av.video.frame import PictureType, VideoFrame
from av.video.stream import VideoStream

from scenedet.media import skipping
from scenedet.media.chunks import Chunk, UnsplittableError, split
from scenedet.media.container import packets
from scenedet.media.frames import THUMBNAIL_SIZE, FrameBlock, FrameReducer, thumbnails

# Their decoders need nothing from the container but the extradata.
_SPLITTABLE = {"h264", "hevc", "mpeg2video", "vp8", "vp9", "libdav1d"}


def parallel_blocks(
    stream: VideoStream, reducer: Callable[[], FrameReducer], options: dict[str, str], workers: int
) -> Iterator[FrameBlock]:
    """Blocks in order, until the end or an `UnsplittableError`. Those already given are right."""
    if stream.codec_context.name not in _SPLITTABLE:
        raise UnsplittableError
    decoder = _ChunkDecoder(stream, reducer, options)
    running: deque[Future[FrameBlock]] = deque()
    pool = ThreadPoolExecutor(workers)
    try:
        for chunk in split(packets(stream)):
            running.append(pool.submit(decoder.block, chunk))
            if len(running) > 2 * workers + 1:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    except av.FFmpegError as error:
        raise UnsplittableError from error
    finally:
        decoder.stop.set()
        pool.shutdown(cancel_futures=True)


class _ChunkDecoder:
    def __init__(
        self,
        stream: VideoStream,
        reducer: Callable[[], FrameReducer],
        options: dict[str, str],
    ) -> None:
        self._name, self._extradata = stream.codec_context.name, stream.codec_context.extradata
        self._reducer, self._options = reducer, options
        self._skip = self._name in skipping.CODECS
        self.stop = Event()

    def block(self, chunk: Chunk) -> FrameBlock:
        """Decode a chunk, and check that exactly the frames that its packets promise came out."""
        reducer = self._reducer()
        rows = {stamp: row for row, stamp in enumerate(chunk.stamps)}
        if len(rows) < len(chunk.stamps):
            raise UnsplittableError
        wanted = {s for s, row in rows.items() if chunk.first + row in reducer.request.frames}
        optional = skipping.skippable(chunk.packets) - wanted if self._skip else set()
        block = FrameBlock(list(chunk.stamps), np.empty((len(rows), THUMBNAIL_SIZE), np.float32))

        def fill(group: list[Packet], optional: set[int]) -> list[int]:
            filled, samples = [], []
            for frame in self._frames(group, optional):
                if frame.pts is None or (row := rows.get(frame.pts)) is None:
                    continue
                unsafe_start = chunk.first and not row and frame.pict_type != PictureType.I
                if frame.is_corrupt or unsafe_start:
                    raise UnsplittableError
                if frame.pts in wanted:
                    block.pictures[chunk.first + row] = reducer.picture(frame)
                filled.append(row)
                samples.append(reducer.samples(frame))
            if not filled or filled != sorted(set(filled)):
                raise UnsplittableError
            block.thumbnails[filled] = thumbnails(np.stack(samples))
            return filled

        def check(filled: list[int], optional: set[int]) -> None:
            if not {chunk.stamps[row] for row in filled} >= rows.keys() - optional:
                raise UnsplittableError

        check(decoded := fill(chunk.packets, optional), optional)
        if len(decoded) < len(rows):
            doubts = {
                chunk.stamps[r] for r in skipping.doubtful(block.thumbnails, np.array(decoded))
            }
            if doubts:
                last = max(at for at, packet in enumerate(chunk.packets) if packet.pts in doubts)
                decoded += fill(chunk.packets[: last + 1], rows.keys() - doubts)
                check(decoded, optional - doubts)
            skipping.blend_missing(block.thumbnails, np.unique(decoded))
        return block

    def _frames(self, group: list[Packet], optional: set[int]) -> Iterator[VideoFrame]:
        codec = cast(VideoCodecContext, av.CodecContext.create(self._name, "r"))
        codec.extradata, codec.options, codec.thread_count = self._extradata, dict(self._options), 1
        for packet in group:
            if self.stop.is_set() or packet.is_corrupt:
                raise UnsplittableError
            codec.skip_frame = "NONREF" if packet.pts in optional else "DEFAULT"
            yield from codec.decode(packet)
        yield from codec.decode(None)
