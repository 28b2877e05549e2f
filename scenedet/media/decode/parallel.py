"""Decode chunks side by side, one single-threaded decoder each, which beats frame threads."""

from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from threading import Event
from typing import cast

import av
from av.video.codeccontext import VideoCodecContext
from av.video.frame import PictureType, VideoFrame
from av.video.stream import VideoStream

from scenedet.media.decode.chunks import Chunk, UnsplittableError
from scenedet.media.frames import FrameBlock, FrameReducer

# Their decoders need nothing from the container but the extradata.
_SPLITTABLE = {"h264", "hevc", "mpeg2video", "vp8", "vp9", "libdav1d"}


def parallel_blocks(
    stream: VideoStream,
    chunks: Iterator[Chunk],
    reducer: Callable[[], FrameReducer],
    options: dict[str, str],
    workers: int,
) -> Generator[tuple[Chunk, FrameBlock]]:
    """Blocks in order, until the end or an `UnsplittableError`. Those already given are right."""
    if stream.codec_context.name not in _SPLITTABLE:
        raise UnsplittableError
    decoder = _ChunkDecoder(stream, reducer, options)
    running: deque[Future[tuple[Chunk, FrameBlock]]] = deque()
    pool = ThreadPoolExecutor(workers)
    try:
        for chunk in chunks:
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
        self.stop = Event()

    def block(self, chunk: Chunk) -> tuple[Chunk, FrameBlock]:
        """Decode a chunk, and check that exactly the frames that its packets promise came out."""
        reducer, owned = self._reducer(), set(chunk.stamps)
        stamps: list[int | None] = []
        samples, pictures = [], {}
        for frame in self._frames(chunk):
            if frame.pts not in owned:
                continue
            index = chunk.first + len(stamps)
            unsafe_start = 0 < index == chunk.first and frame.pict_type != PictureType.I
            if frame.is_corrupt or unsafe_start:
                raise UnsplittableError
            if reducer.wants(index, frame):
                pictures[index] = reducer.picture(frame)
            stamps.append(frame.pts)
            samples.append(reducer.samples(frame))
        if len(stamps) != len(chunk.stamps) or set(stamps) != owned:
            raise UnsplittableError
        return chunk, reducer.block(chunk.first, samples, pictures)

    def _frames(self, chunk: Chunk) -> Iterator[VideoFrame]:
        codec = cast(VideoCodecContext, av.CodecContext.create(self._name, "r"))
        codec.extradata, codec.options, codec.thread_count = self._extradata, dict(self._options), 1
        for packet in chunk.packets:
            if self.stop.is_set() or packet.is_corrupt:
                raise UnsplittableError
            yield from codec.decode(packet)
        yield from codec.decode(None)
