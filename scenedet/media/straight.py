"""Decode a stream from start to end with one decoder. Works on anything that FFmpeg can read."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

import av
from av.video.frame import VideoFrame
from av.video.stream import VideoStream

from scenedet.media.chunks import Chunk
from scenedet.media.container import packets
from scenedet.media.frames import FrameBlock, FrameReducer, thumbnails

_BLOCK_FRAMES = 128
_MOST_THREADS = 16  # FFmpeg's own ceiling


def straight_blocks(
    stream: VideoStream,
    reducer: FrameReducer,
    options: dict[str, str],
    threads: int,
    done: Chunk | None = None,
) -> Iterator[FrameBlock]:
    """All frames, or those after the chunk that is `done`, which is decoded again as a run-up."""
    codec = stream.codec_context
    codec.options, codec.thread_type = dict(options), "AUTO"
    codec.thread_count = min(threads, _MOST_THREADS)
    decoded = _frames(stream, done.skipped_packets if done else 0)
    if done:
        awaited = set(done.stamps)
        while awaited and (repeated := next(decoded, None)):
            awaited -= {repeated[0].pts}
    frames = enumerate(decoded, done.first + len(done.stamps) if done else 0)
    while True:
        stamps, samples, pictures, damaged = [], [], {}, []
        for index, (frame, is_damaged) in islice(frames, _BLOCK_FRAMES):
            stamps.append(frame.pts)
            samples.append(reducer.samples(frame))
            if index in reducer.request.frames:
                pictures[index] = reducer.picture(frame)
            if is_damaged:
                damaged.append(index)
        if not stamps:
            return
        yield FrameBlock(stamps, thumbnails(samples), samples[-1].duration, pictures, damaged)


def _frames(stream: VideoStream, skipped_packets: int) -> Iterator[tuple[VideoFrame, bool]]:
    """Each frame, and whether it is damaged or follows frames that were lost."""
    broken_stamps: list[int | None] = []
    for packet in islice(_packets(stream), skipped_packets, None):
        try:
            frames, broken = stream.codec_context.decode(packet), packet and packet.is_corrupt
        except av.FFmpegError:
            frames, broken = [], True
        if packet and broken:
            broken_stamps.append(packet.pts)
        for frame in frames:  # They come out some packets after their own.
            later = [s for s in broken_stamps if None not in (s, frame.pts) and s > frame.pts]  # type: ignore[operator]
            yield frame, frame.is_corrupt or len(later) < len(broken_stamps)
            broken_stamps = later


def _packets(stream: VideoStream) -> Iterator[av.Packet | None]:
    """The packets that can be read, then None to drain the decoder."""
    with suppress(av.FFmpegError):  # The caller reports an end before the stated duration.
        yield from packets(stream)
    yield None
