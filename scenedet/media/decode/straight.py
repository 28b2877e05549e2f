"""Decode a stream from start to end with one decoder. Works on anything that FFmpeg can read."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, islice

import av
from av.codec import Capabilities
from av.codec.context import ThreadType
from av.video.frame import VideoFrame
from av.video.stream import VideoStream

from scenedet.media.decode.chunks import Chunk, from_first_keyframe
from scenedet.media.decode.container import packets
from scenedet.media.frames import FrameBlock, FrameReducer

_BLOCK_FRAMES = 128
MOST_THREADS = 16  # FFmpeg's own ceiling


def straight_blocks(
    stream: VideoStream,
    read: Iterable[av.Packet],
    reducer: FrameReducer,
    options: dict[str, str],
    threads: int,
    done: Chunk | None = None,
) -> Iterator[FrameBlock]:
    """All frames, or those after the chunk that is `done`, which is decoded again as a run-up."""
    codec = stream.codec_context
    codec.options, codec.thread_type = dict(options), "AUTO"
    codec.thread_count = min(threads, MOST_THREADS)
    decoded = _decoded(stream, islice(read, done.skipped_packets if done else 0, None))
    if done:
        awaited = set(done.stamps)
        while awaited and (repeated := next(decoded, None)):
            awaited -= {repeated[0].pts}
    frames = enumerate(decoded, done.first + len(done.stamps) if done else 0)
    while True:
        samples, pictures, damaged = [], {}, []
        for index, (frame, is_damaged) in islice(frames, _BLOCK_FRAMES):
            samples.append(reducer.samples(frame))
            if reducer.wants(index, frame):
                pictures[index] = reducer.picture(frame)
            if is_damaged:
                damaged.append(index)
        if not samples:
            return
        yield reducer.block(index + 1 - len(samples), samples, pictures, damaged)


def decoded_frames(stream: VideoStream) -> Iterator[tuple[VideoFrame, bool]]:
    """Each frame that counts, and whether it is damaged or follows frames that were lost."""
    return _decoded(stream, from_first_keyframe(packets(stream)))


def _decoded(stream: VideoStream, read: Iterable[av.Packet]) -> Iterator[tuple[VideoFrame, bool]]:
    codec = stream.codec_context
    is_threaded = codec.thread_type in (ThreadType.FRAME, ThreadType.AUTO)
    has_threads = is_threaded and codec.codec.capabilities & Capabilities.frame_threads
    # With a thread for each frame, an error comes out that many packets after its cause.
    recent: deque[int | None] = deque(maxlen=max(codec.thread_count, 1) if has_threads else 1)
    broken: list[int | None] = []
    for packet in chain(read, [None]):
        if packet is not None:
            recent.append(packet.pts)
            if packet.is_corrupt:
                broken.append(packet.pts)
        try:
            frames = codec.decode(packet)
        except MemoryError:
            raise
        except av.FFmpegError:
            frames = []
            broken += islice(recent, 1)
        for frame in frames:  # They come out some packets after their own.
            stamp = frame.pts
            later = [s for s in broken if s is not None and stamp is not None and s > stamp]
            yield frame, frame.is_corrupt or len(later) < len(broken)
            broken = list(later)
        del broken[:-_BLOCK_FRAMES]
