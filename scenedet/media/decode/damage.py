"""Which times of a video could not be read.

A step in the timestamps may be a picture that stays, and a header may state a wrong duration. So
neither counts as a loss unless the file's bytes bear it out.
"""

import os
from collections.abc import Iterable, Iterator

import av
import numpy as np
from av.video.stream import VideoStream
from numpy.typing import NDArray

from scenedet import bounds
from scenedet.media.decode.container import open_video, stored_packets
from scenedet.media.decode.streams import may_jump, start_seconds
from scenedet.media.decode.structure import (
    ends_mid_packet,
    first_broken_chunk,
    has_avi_index,
    is_whole,
)
from scenedet.media.source import Source, open_bytes
from scenedet.timeline import Span

Times = tuple[float, float]

_GAP_FRAMES = 1.75  # film on video has steps of 1.5 frames
_LONGEST_SMEAR_SECONDS = 12.0
_MISSING_END_SECONDS, _LOST_REST_SECONDS = 1.0, 2.0
_BROADCAST_FORMATS = ("mpegts", "mpeg")
_PADDING_BYTES = 4096
_HOLE_BYTES = 256  # more than lies between two packets of Matroska or FLV


def merged(times: Iterable[Times]) -> tuple[Span, ...]:
    spans: list[Span] = []
    for start, end in sorted((round(float(a), 6), round(float(b), 6)) for a, b in times):
        if spans and start <= spans[-1].end:
            before = spans.pop()
            start, end = before.start, max(before.end, end)
        spans.append(Span(start, end))
    return tuple(spans)


def until_keyframes(times: Iterable[Times], edges: NDArray, keys: NDArray) -> Iterator[Times]:
    """Frames that are predicted from damaged ones carry the damage, up to the next keyframe.

    That one counts too: the picture clears there, which can look like a cut.
    """
    keys = np.append(np.sort(keys), np.inf)
    for start, end in times:
        clear = min(keys[keys.searchsorted(end - 1e-3)], end + _LONGEST_SMEAR_SECONDS)
        yield start, max(end, edges[min(edges.searchsorted(clear + 1e-3), len(edges) - 1)])


def around_frames(edges: NDArray, frames: list[int]) -> Iterator[Times]:
    """Each run of frames, with the one before it, which stays on screen while others are lost."""
    for run in np.split(frames, np.flatnonzero(np.diff(frames) > 1) + 1) if frames else ():
        yield edges[max(run[0] - 1, 0)], edges[run[-1] + 1]


def lost_unnoticed(
    source: Source, edges: NDArray, frame_seconds: float, last_position: int, is_damaged: bool
) -> list[Times]:
    """What never reached the decoder: stretches that the demuxer skipped, and a missing end.

    `last_position` is the byte at which the picture's last packet starts. A file that `is_damaged`
    elsewhere gets no benefit of the doubt.
    """
    end, steps = edges[-1], np.diff(edges)[1:-1]
    gap_frames = np.flatnonzero(steps > _GAP_FRAMES * frame_seconds) + 1
    gaps = np.stack([edges[gap_frames], edges[gap_frames + 1]], 1)
    with open_bytes(source) as file, open_video(source) as (container, stream):
        size, name = file.seek(0, os.SEEK_END), container.format.name.partition(",")[0]
        whole = False if name == "mpegts" and ends_mid_packet(file) else is_whole(file)
        is_damaged |= whole is False
        has_constant_rate = len(gaps) < 0.05 * len(steps)
        are_losses = has_constant_rate and (is_damaged or name in (*_BROADCAST_FORMATS, "mxf"))
        times: list[Times] = [*map(tuple, gaps)] if are_losses else []
        if name == "avi" and not has_avi_index(file) and (broken := first_broken_chunk(file)):
            times += _after_lost_chunks(source, broken, end)
        may_have_holes = len(gaps) > 0 and name in ("matroska", "flv")

        is_fragmented = name == "mov" and not stream.frames
        stated_end = 0 if may_jump(container) or is_fragmented else _stated_end(container, stream)
        least_missing = _GAP_FRAMES * frame_seconds if whole is False else _MISSING_END_SECONDS
        is_short = stated_end - end > least_missing
        has_no_index = name in (*_BROADCAST_FORMATS, "flv") or is_fragmented
        if has_no_index and whole is False:  # How much is cut off, nothing tells.
            times.append((edges[max(len(edges) - 3, 0)], end))

        def seconds_after(position: int) -> float:
            return end * (size - position) / position if 0 < position < size - _PADDING_BYTES else 0

        # With no index to account for them, bytes after the last packet are lost packets.
        may_have_rest = has_no_index and not (is_fragmented and whole)
        may_have_rest &= seconds_after(last_position) > _LOST_REST_SECONDS
        if not (is_short or may_have_rest or may_have_holes):
            return times
        holes, position, sound_end = _scanned(container, stream)
    for before, after in holes if may_have_holes else ():
        first, stop = gaps[:, 1].searchsorted(before), gaps[:, 0].searchsorted(after, "right")
        times += map(tuple, gaps[first:stop])
    rest = seconds_after(position)
    is_short &= stated_end - sound_end > least_missing  # Some headers state the sound's length.
    if is_short and (not whole or rest > (stated_end - end) / 4):
        times.append((end, min(stated_end, bounds.MOST_SECONDS)))
    elif may_have_rest and rest > _LOST_REST_SECONDS:
        times.append((end, min(end + rest, bounds.MOST_SECONDS)))
    return times


def _after_lost_chunks(source: Source, position: int, end: float) -> Iterator[Times]:
    """Without an index, an AVI's clock counts chunks. So after a loss, every time is uncertain."""
    with open_video(source) as (container, stream):
        held = (packet for packet in stored_packets(container, [stream]) if packet.size)
        stamps = [((packet.pos or 0) < position, packet.dts or 0) for packet in held]
        if stamps and not stamps[-1][0]:
            last_sure = max((stamp for is_before, stamp in stamps if is_before), default=0)
            yield min(last_sure * float(stream.time_base or 0), end), end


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


def _scanned(
    container: av.container.InputContainer, stream: VideoStream
) -> tuple[list[Times], int, float]:
    """The picture's times on both sides of bytes that no packet holds, the byte at which packets
    end, and the time at which the sound does."""
    tick, origin = float(stream.time_base or 0), start_seconds(container)
    holes, end, seconds, heard, skipped = [], 0, 0.0, 0.0, False
    for packet in stored_packets(container, list(container.streams)):
        if packet.pos is not None and packet.size:
            skipped |= 0 < end < packet.pos - _HOLE_BYTES
            end = max(end, packet.pos) + packet.size  # Laced packets share one position.
        if packet.stream_index == stream.index and packet.pts is not None:
            before, seconds = seconds, packet.pts * tick - origin
            if skipped:
                holes.append((before, seconds))
            skipped = False
        elif packet.pts is not None and container.streams[packet.stream_index].type == "audio":
            heard = float((packet.pts + (packet.duration or 0)) * packet.time_base) - origin
    return holes, end, heard
