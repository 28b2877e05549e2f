"""Which frames a video has and when each is shown, from its packets alone where they can tell.

Nothing seeks: in many files a seek lands on another frame than the one asked for.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice

import numpy as np
from av import Packet
from av.container import InputContainer
from av.video.frame import VideoFrame
from av.video.stream import VideoStream
from numpy.typing import NDArray

from scenedet.media.decode.clock import frame_edges, true_rate
from scenedet.media.decode.container import open_video, packets
from scenedet.media.decode.straight import decoded_frames
from scenedet.media.decode.streams import may_jump, start_seconds
from scenedet.media.source import Source
from scenedet.media.video import VideoReader

ROUNDING_SECONDS = 0.001  # Many files and labels keep times in milliseconds.
_CHECKED_FRAMES = 6
_MOST_REORDERED = 64  # packets; by any more, the clock has stepped back
_PACKET = np.dtype(
    [("stamp", "f8"), ("ticks", "f8"), ("key", "?"), ("hidden", "?"), ("size", "i8"), ("at", "i8")]
)


@dataclass(frozen=True)
class FrameIndex:
    """`edge_seconds` has an entry for each frame, and one for the end.

    Where frames can be found without decoding them all, the rest holds each frame's timestamp, the
    number and size of its packet, and the number of the packet at which its decoding must start.
    The last packet starts at `last_byte`.
    """

    frame_rate: Fraction
    edge_seconds: NDArray
    stamps: NDArray | None = None
    own_packets: NDArray | None = None
    key_packets: NDArray | None = None
    sizes: NDArray | None = None
    last_byte: int = 0

    def frames_at(self, seconds: NDArray) -> NDArray:
        """The frames on screen at these times."""
        return np.searchsorted(self.edge_seconds[1:-1], seconds + ROUNDING_SECONDS, "right")

    def keyframe_seconds(self) -> NDArray:
        if self.stamps is None:
            return np.empty(0)
        return self.edge_seconds[:-1][self.own_packets == self.key_packets]


def packet_index(source: Source) -> FrameIndex | None:
    """None where only decoding every frame can tell."""
    rate = VideoReader(source).frame_rate
    with open_video(source) as (_, stream):
        first = [frame.pts for frame, _ in islice(decoded_frames(stream), _CHECKED_FRAMES)]
    with open_video(source) as (container, stream):
        return _from_packets(container, stream, first, rate)


def frame_index(source: Source) -> FrameIndex:
    if index := packet_index(source):
        return index
    with VideoReader(source) as reader:
        for _ in reader.blocks():
            pass
    timing = reader.timing()
    return FrameIndex(timing.frame_rate, timing.edge_seconds)


def numbered_frames(stream: VideoStream, index: FrameIndex) -> Iterator[tuple[int, VideoFrame]]:
    """A plain decode. Numbers only rise, and skip the frames that are lost to damage."""
    stream.codec_context.thread_type = "AUTO"
    last = -1
    for count, (frame, _) in enumerate(decoded_frames(stream)):
        number = count
        if index.stamps is not None:
            number = last + 1 if frame.pts is None else int(index.stamps.searchsorted(frame.pts))
        if last < number < len(index.edge_seconds) - 1:
            yield (last := number), frame


def _from_packets(
    container: InputContainer,
    stream: VideoStream,
    first_stamps: list[int | None],
    stated_rate: Fraction,
) -> FrameIndex | None:
    """None unless each packet is one frame with its display time, on a clock that only rises."""
    stamped_in_decoding_order = container.format.name == "avi" and stream.codec_context.has_b_frames
    if stamped_in_decoding_order or None in first_stamps:
        return None
    table = np.fromiter(map(_row, packets(stream)), _PACKET)
    all_stamps, keys = table["stamp"], np.flatnonzero(table["key"])
    # A recording that starts between keyframes opens with packets that give no frame.
    shown = np.flatnonzero(~table["hidden"] & (all_stamps >= first_stamps[0]))
    shown = shown[np.argsort(all_stamps[shown])]
    stamps = all_stamps[shown]
    if (
        np.isnan(all_stamps).any()
        or stamps[: len(first_stamps)].tolist() != first_stamps
        or (np.diff(stamps) == 0).any()
        or (np.diff(all_stamps[keys]) <= 0).any()
        or (np.diff(shown) < -_MOST_REORDERED).any()
        or (all_stamps[shown[0] + _MOST_REORDERED :] < stamps[0]).any()
    ):
        return None
    key_packets = np.concatenate([[0], keys])[all_stamps[keys].searchsorted(stamps, "right")]
    tick = float(stream.time_base or 1 / stated_rate)
    seconds = stamps * tick - start_seconds(container)
    rate = true_rate(seconds, stated_rate, tick)
    edges = frame_edges(seconds, float(1 / rate), may_jump=may_jump(container))
    edges[-1] += max(table["ticks"][shown[-1]] * tick - float(1 / rate), 0)
    sizes, last_byte = table["size"][shown], int(table["at"].max())
    return FrameIndex(rate, edges.round(6), stamps, shown, key_packets, sizes, last_byte)


def _row(packet: Packet) -> tuple[float, int, bool, bool, int, int]:
    stamp = np.nan if packet.pts is None else packet.pts
    flags = packet.is_keyframe, packet.is_discard
    return stamp, packet.duration or 0, *flags, packet.size, packet.pos or 0
