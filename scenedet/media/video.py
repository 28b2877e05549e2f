"""Read a video once, in display order, on all cores."""

import os
from array import array
from collections import deque
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import Self

import av
import numpy as np
from numpy.typing import NDArray

from scenedet import bounds
from scenedet.errors import ScenedetError
from scenedet.media.area import WHOLE, Crop
from scenedet.media.decode import damage
from scenedet.media.decode.chunks import Chunk, UnsplittableError, from_first_keyframe, split
from scenedet.media.decode.clock import REORDER_FRAMES, frame_edges, true_rate
from scenedet.media.decode.container import open_video, packets
from scenedet.media.decode.length import check_length
from scenedet.media.decode.parallel import parallel_blocks
from scenedet.media.decode.straight import decoded_frames, straight_blocks
from scenedet.media.decode.streams import may_jump, start_seconds, start_timecode
from scenedet.media.frames import FrameBlock, FrameReducer, PictureRequest
from scenedet.media.source import Source, source_label
from scenedet.timeline import Span

Progress = Callable[[int, int], None]
"""Called with the frames read so far and an estimate of their total, which is 0 if unknown."""

FAST_OPTIONS = {"skip_loop_filter": "all"}
_LARGE_BLOCK_BYTES = 30 << 20
_REPEAT_BYTES = 12  # So small a packet says "the same again", and some decoders then give no frame.
_SMALL_FRAME_PIXELS = 500_000
# A decoder holds up to about 20 frames, so many cores at 4K would take many gigabytes.
_BYTES_PER_PIXEL, _DECODER_BUDGET_BYTES = 30, 1_500_000_000


def allowed_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@dataclass(frozen=True)
class Timing:
    """When each frame is shown: `edge_seconds` has an entry for each frame, and one for the end."""

    frame_rate: Fraction
    edge_seconds: NDArray
    unreadable: tuple[Span, ...] = ()
    start_timecode: str | None = None


class VideoReader:
    """Iterate over `blocks`, then ask for the `timing`. Leaving a `with` block stops the decoders.

    `plain` turns every shortcut off: one decoder gives every frame at full quality. With a
    `crop`, samples and pictures show that part alone.
    """

    def __init__(
        self,
        source: Source,
        *,
        workers: int | None = None,
        plain: bool = False,
        crop: Crop | None = None,
        progress: Progress | None = None,
    ) -> None:
        self.source, self.label = source, source_label(source)
        self._plain, self._progress = plain, progress
        self._stamps: list[NDArray] = []
        self._damaged: list[int] = []
        self._key_stamps = array("d")
        self._first_packet: av.Packet | None = None
        self._last_packets: deque[av.Packet] = deque(maxlen=REORDER_FRAMES)
        self._decoders = ExitStack()
        self.frames_read = self._last_ticks = 0
        with open_video(source) as (container, stream):
            rate = stream.guessed_rate or stream.average_rate or 25
            self.frame_rate = Fraction(rate.numerator, rate.denominator)
            self._tick = float(stream.time_base or 1 / self.frame_rate)
            self._origin, self._may_jump = start_seconds(container), may_jump(container)
            self._pixel_aspect = float(stream.sample_aspect_ratio or 1)
            self._timecode = start_timecode(container, stream)
            seconds = (container.duration or 0) / av.time_base
            self.expected_frames = stream.frames or round(seconds * self.frame_rate)
            check_length(source, stream.index)
            # Only the container's own decoder tells the rotation, and only on a frame.
            first, _ = next(decoded_frames(stream), (None, False))
        if first is None:
            raise ScenedetError(f"cannot read {self.label}: none of its frames can be decoded")
        bounds.check_size(first.width, first.height, self.label)
        self._first_stamp, self._turns = first.pts, round(first.rotation / 90)
        width, height = round(first.width * self._pixel_aspect), first.height
        size = (height, width) if self._turns % 2 else (width, height)
        self._crop = crop.area(*size, self.label) if crop else WHOLE
        # On small frames, threads often wait for the interpreter lock and a spare one fills in.
        # On large ones it only crowds the processor's cache.
        pixels = first.width * first.height
        workers = workers or allowed_cores() + (pixels < _SMALL_FRAME_PIXELS)
        self._workers = min(workers, max(_DECODER_BUDGET_BYTES // (_BYTES_PER_PIXEL * pixels), 2))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._decoders.close()

    def blocks(self, request: PictureRequest | None = None) -> Iterator[FrameBlock]:
        decoded = closing(self._decoded(request or PictureRequest()))
        with self._decoders:
            for block in self._decoders.enter_context(decoded):
                self._stamps.append(stamps := np.array(block.stamps, float) * self._tick)
                self._last_ticks = block.last_ticks
                self._damaged += block.damaged
                self.frames_read += len(stamps)
                bounds.check_frames(self.frames_read, self.label)
                if len(stamps) > REORDER_FRAMES and not np.isnan(earliest := stamps.min()):
                    bounds.check_seconds(earliest - self._origin, self.label)
                if self._progress:
                    total = self.expected_frames and max(self.expected_frames, self.frames_read)
                    self._progress(self.frames_read, total)
                yield block
        if not self.frames_read:
            raise ScenedetError(f"cannot read {self.label}: none of its frames can be decoded")

    def timing(self) -> Timing:
        stamps = np.concatenate(self._stamps) - self._origin
        rate = true_rate(stamps, self.frame_rate, self._tick)
        frame_seconds = float(1 / rate)
        edges = frame_edges(stamps, frame_seconds, may_jump=self._may_jump)
        # A slide show's last picture can stay for long.
        edges[-1] = round(edges[-1] + max(self._last_ticks * self._tick - frame_seconds, 0), 6)
        bounds.check_seconds(edges[-1], self.label)
        last_position = max(packet.pos or 0 for packet in self._last_packets)
        lost = [
            *damage.around_frames(edges, self._damaged),
            *damage.lost_unnoticed(
                self.source, edges, frame_seconds, last_position, bool(self._damaged)
            ),
        ]
        keys = np.array(self._key_stamps) * self._tick - self._origin
        ends = self._undecoded_ends(stamps, edges, frame_seconds)
        unreadable = damage.merged([*damage.until_keyframes(lost, edges, keys), *ends])
        return Timing(rate, edges, unreadable, self._timecode)

    def _undecoded_ends(
        self, stamps: NDArray, edges: NDArray, frame_seconds: float
    ) -> Iterator[damage.Times]:
        """The times of packets before the first frame and after the last."""

        def seconds(packet: av.Packet | None) -> float:
            if packet is None or packet.pts is None or packet.is_discard:
                return np.nan
            return packet.pts * self._tick - self._origin

        if stamps[0] - seconds(self._first_packet) > 0.75 * frame_seconds:
            yield 0, edges[1]
        last = stamps[-REORDER_FRAMES:].max()
        for packet in self._last_packets:
            beyond = seconds(packet) - last
            is_lost = packet.size > _REPEAT_BYTES and beyond > 0.75 * frame_seconds
            if is_lost and beyond < bounds.MOST_SECONDS - edges[-1]:
                yield edges[-1], edges[-1] + beyond

    def _decoded(self, request: PictureRequest) -> Generator[FrameBlock]:
        # Once it has freed a block this large, glibc keeps freed frames for reuse. Otherwise it
        # returns them to the kernel, and faulting them in again takes a tenth of the whole pass.
        np.empty(_LARGE_BLOCK_BYTES, np.uint8)
        reducer = partial(self._reducer, request)
        options = {} if self._plain else FAST_OPTIONS
        done = None
        if not self._plain and self._first_stamp is not None:
            with suppress(UnsplittableError), open_video(self.source) as (_, stream):
                chunks = self._needed(split(self._packets(stream), self._first_stamp))
                blocks = parallel_blocks(stream, chunks, reducer, options, self._workers)
                with closing(blocks):
                    for chunk, block in blocks:
                        done = chunk
                        yield block
                return
        with open_video(self.source) as (_, stream):
            read = self._packets(stream)
            yield from straight_blocks(stream, read, reducer(), options, self._workers, done)

    def _reducer(self, request: PictureRequest) -> FrameReducer:
        shown = self._pixel_aspect, self._turns, self._tick, self.frame_rate, self._crop
        return FrameReducer(request, *shown)

    def _needed(self, chunks: Iterator[Chunk]) -> Iterator[Chunk]:
        return chunks

    def _packets(self, stream: av.VideoStream) -> Iterator[av.Packet]:
        def noted() -> Iterator[av.Packet]:
            for packet in packets(stream):
                if self._first_packet is None:
                    self._first_packet = packet
                self._last_packets.append(packet)
                if packet.is_keyframe and packet.pts is not None:
                    self._key_stamps.append(packet.pts)
                yield packet

        return from_first_keyframe(noted())
