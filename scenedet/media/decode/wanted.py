"""Exact frames of a video, decoding only what leads up to them."""

from collections.abc import Generator, Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import groupby, islice

import av
import numpy as np
from av.codec.context import Flags
from av.video.frame import PictureType, VideoFrame
from av.video.stream import VideoStream
from numpy.typing import NDArray

from scenedet.errors import ScenedetError
from scenedet.media.decode.container import open_video, packets
from scenedet.media.decode.frame_index import FrameIndex, numbered_frames
from scenedet.media.decode.straight import MOST_THREADS
from scenedet.media.source import Source, source_label

# In other codecs, such as HEVC, a "non-reference" frame can still serve a higher temporal layer.
_SKIPPING_CODECS = {"h264", "mpeg1video", "mpeg2video"}


def wanted_frames(
    source: Source,
    index: FrameIndex,
    wanted: NDArray,
    options: Mapping[str, str] | None = None,
    threads: int = 0,
) -> Generator[tuple[VideoStream, VideoFrame]]:
    """Each of the rising frame numbers, with its open stream. 0 `threads` means all cores."""
    done = 0
    for decode in (_from_keyframes, _from_the_start):
        if done < len(wanted):
            with open_video(source) as (_, stream):
                codec = stream.codec_context
                codec.options, codec.thread_type = dict(options or {}), "AUTO"
                codec.thread_count = min(threads, MOST_THREADS)
                for frame in decode(stream, index, wanted[done:]):
                    done += 1
                    yield stream, frame
    if done < len(wanted):
        raise ScenedetError(f"cannot read {source_label(source)}: no frame can be decoded")


def _from_keyframes(
    stream: VideoStream, index: FrameIndex, wanted: NDArray
) -> Iterator[VideoFrame]:
    """The wanted frames, up to the first that does not come out as the index promises."""
    if index.stamps is None or index.key_packets is None:
        return
    # No decode starts earlier than the first frame's does, and an edit list may hide its keyframe.
    is_early = index.key_packets[wanted] == index.key_packets[0]
    awaited = zip(index.stamps[wanted].tolist(), is_early.tolist(), strict=True)
    stamp, early = next(awaited)
    # H.264's decoder holds back some whole pictures at which it starts, though they are right.
    stream.codec_context.flags |= Flags.output_corrupt.value
    with suppress(av.FFmpegError):
        for frames in _runs(stream, index, wanted):
            # Some streams flag frames that refresh only a part of the picture as keyframes.
            has_whole = False
            for frame in frames:
                is_whole = frame.pict_type == PictureType.I
                has_whole |= is_whole
                if frame.pts is None or frame.pts > stamp:
                    return
                if frame.pts == stamp:
                    if not (is_whole or ((has_whole or early) and not frame.is_corrupt)):
                        return
                    yield frame
                    stamp, early = next(awaited, (np.inf, False))


def _runs(
    stream: VideoStream, index: FrameIndex, wanted: NDArray
) -> Iterator[Iterator[VideoFrame]]:
    """The frames of each stretch of packets that runs from a keyframe to a wanted frame."""
    assert index.own_packets is not None and index.key_packets is not None
    own_packets = index.own_packets[wanted].tolist()
    needed = np.zeros(max(own_packets) + 1, bool)
    for first, last in zip(index.key_packets[wanted].tolist(), own_packets, strict=True):
        needed[first : last + 1] = True
    codec, kept = stream.codec_context, set(own_packets)
    can_skip = codec.name in _SKIPPING_CODECS

    def decoded(run: Iterable[tuple[int, av.Packet]]) -> Iterator[VideoFrame]:
        for number, packet in run:
            codec.skip_frame = "NONREF" if can_skip and number not in kept else "DEFAULT"
            yield from codec.decode(packet)
        yield from codec.decode(None)
        codec.flush_buffers()

    numbered = enumerate(islice(packets(stream), len(needed)))
    return (decoded(run) for used, run in groupby(numbered, lambda p: needed[p[0]]) if used)


def _from_the_start(
    stream: VideoStream, index: FrameIndex, wanted: NDArray
) -> Iterator[VideoFrame]:
    """In place of a frame that is lost, the one that a player would leave on screen."""
    frames = numbered_frames(stream, index)
    shown = coming = next(frames, None)
    for number in wanted:
        while coming and coming[0] <= number:
            shown, coming = coming, next(frames, None)
        if shown:
            yield shown[1]
