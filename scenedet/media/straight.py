"""Decode a stream from start to end with one decoder. Works on anything that FFmpeg can read."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

import av
from av.video.frame import VideoFrame
from av.video.stream import VideoStream

from scenedet.media.container import packets
from scenedet.media.frames import FrameBlock, FrameReducer, thumbnails

_BLOCK_FRAMES = 128


def straight_blocks(
    stream: VideoStream, reducer: FrameReducer, options: dict[str, str], threads: int, first: int
) -> Iterator[FrameBlock]:
    """The stream's frames from index `first` on."""
    codec = stream.codec_context
    codec.options, codec.thread_count, codec.thread_type = dict(options), threads, "AUTO"
    frames = islice(enumerate(_frames(stream)), first, None)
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
        yield FrameBlock(stamps, thumbnails(samples), pictures, damaged)


def _frames(stream: VideoStream) -> Iterator[tuple[VideoFrame, bool]]:
    """Each frame, and whether it is damaged or follows frames that were lost."""
    lost = False
    for packet in _packets(stream):
        try:
            frames = stream.codec_context.decode(packet)
        except av.FFmpegError:
            lost = True
            continue
        for frame in frames:
            yield frame, lost or frame.is_corrupt
            lost = False
        lost = lost or (packet is not None and packet.is_corrupt)


def _packets(stream: VideoStream) -> Iterator[av.Packet | None]:
    """The packets that can be read, then None to drain the decoder."""
    with suppress(av.FFmpegError):  # The caller reports an end before the stated duration.
        yield from packets(stream)
    yield None
