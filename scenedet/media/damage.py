"""Which times of a video could not be read.

A step in the timestamps may be a picture that stays, and a header may state a wrong duration. So
neither counts as a loss unless the file's bytes bear it out.
"""

import os
from collections.abc import Iterable, Iterator
from typing import BinaryIO

import av
import numpy as np
from av.video.stream import VideoStream
from numpy.typing import NDArray

from scenedet import bounds
from scenedet.media.container import open_video, stored_packets
from scenedet.media.source import Source, open_bytes
from scenedet.media.streams import may_jump, start_seconds
from scenedet.timeline import Span

Times = tuple[float, float]

_GAP_FRAMES = 1.75  # film on video has steps of 1.5 frames
_MISSING_END_SECONDS = 1.0
_HOLE_BYTES = 256  # more than lies between two packets of Matroska or FLV


def merged(times: Iterable[Times]) -> tuple[Span, ...]:
    spans: list[Span] = []
    for start, end in sorted((round(float(a), 6), round(float(b), 6)) for a, b in times):
        if spans and start <= spans[-1].end:
            before = spans.pop()
            start, end = before.start, max(before.end, end)
        spans.append(Span(start, end))
    return tuple(spans)


def around_frames(edges: NDArray, frames: list[int]) -> Iterator[Times]:
    """Each run of frames, with the one before it, which stays on screen while others are lost."""
    for run in np.split(frames, np.flatnonzero(np.diff(frames) > 1) + 1) if frames else ():
        yield edges[max(run[0] - 1, 0)], edges[run[-1] + 1]


def lost_unnoticed(source: Source, edges: NDArray, frame_seconds: float) -> list[Times]:
    """What never reached the decoder: stretches that the demuxer skipped, and a missing end."""
    steps = np.diff(edges)[1:-1]
    gaps = [
        (edges[i + 1], edges[i + 2]) for i in np.flatnonzero(steps > _GAP_FRAMES * frame_seconds)
    ]
    with open_video(source) as (container, stream):
        name = container.format.name.partition(",")[0]
        if may_jump(container):  # Broadcasts have a constant rate, and no stated duration.
            return gaps if name in ("mpegts", "mpeg") and len(gaps) < 0.05 * len(steps) else []
        stated_end = min(_stated_end(container, stream), bounds.MOST_SECONDS)
        missing = stated_end - edges[-1]
        gaps = gaps if name in ("matroska", "flv") else []
        if not gaps and missing < _MISSING_END_SECONDS:
            return []
        holes, used_bytes = _holes(container, stream)
    starts, ends = np.array(gaps).reshape(-1, 2).T
    lost = [gaps[i] for a, b in holes for i in np.flatnonzero((starts <= b) & (ends >= a))]
    if missing >= _MISSING_END_SECONDS:
        with open_bytes(source) as file:
            size = file.seek(0, os.SEEK_END)
            unused_seconds = edges[-1] * (size - used_bytes) / max(used_bytes, 1)
            if unused_seconds > missing / 4 or not _is_whole(file, size, name):
                lost.append((edges[-1], stated_end))
    return lost


def _stated_end(container: av.container.InputContainer, stream: VideoStream) -> float:
    """Where the header says that the picture ends, or 0 if it does not say."""
    tick, origin = float(stream.time_base or 0), start_seconds(container)
    # For an AVI that is cut off, FFmpeg shortens the duration and leaves the count.
    if ticks := stream.frames if container.format.name == "avi" else stream.duration:
        return ((stream.start_time or 0) + ticks) * tick - origin
    for key, value in stream.metadata.items():  # Matroska keeps it in a tag.
        if key.startswith("DURATION"):
            try:
                hours, minutes, seconds = map(float, value.split(":"))
            except ValueError:
                break
            return 3600 * hours + 60 * minutes + seconds - origin
    return (container.duration or 0) / av.time_base - origin


def _holes(container: av.container.InputContainer, stream: VideoStream) -> tuple[list[Times], int]:
    """The picture's times on both sides of bytes that no packet holds, and where packets end."""
    tick, origin = float(stream.time_base or 0), start_seconds(container)
    holes, end, seconds, skipped = [], 0, 0.0, False
    for packet in stored_packets(container, list(container.streams)):
        if packet.pos is not None and packet.size:
            skipped |= 0 < end < packet.pos - _HOLE_BYTES
            end = max(end, packet.pos) + packet.size  # Laced packets share one position.
        if packet.stream_index == stream.index and packet.pts is not None:
            before, seconds = seconds, packet.pts * tick - origin
            if skipped:
                holes.append((before, seconds))
            skipped = False
    return holes, end


def _is_whole(file: BinaryIO, size: int, name: str) -> bool:
    """Whether the file is as long as its own structure says. Unknown formats get no such credit."""

    def number(at: int, length: int, order: str = "big") -> int:
        file.seek(at)
        return int.from_bytes(file.read(length), "little" if order == "little" else "big")

    at = 0
    if name == "flv":  # It ends with the size of its last tag.
        tag = number(size - 4, 4)
        return 11 <= tag < size - 4 and number(size - 4 - tag + 1, 3) + 11 == tag
    if name == "mxf":  # It ends with the size of a list of its parts, which starts with a key.
        pack = number(size - 4, 4)
        return 16 < pack < size and number(size - pack, 4) == 0x060E2B34
    for _ in range(bounds.MOST_SECONDS if name in ("avi", "mov", "matroska") else 0):
        if at >= size:
            break
        if name == "avi":
            at += 8 + (number(at + 4, 4, "little") + 1) // 2 * 2
        elif name == "mov":
            length = number(at, 4)
            at += max(number(at + 8, 8) if length == 1 else length or size, 8)
        else:
            width = 9 - number(at + 4, 1).bit_length()
            at += 4 + width + number(at + 4, width) % (1 << 7 * width)
    return at == size
