"""Read a video once, in display order, on all cores."""

import os
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

import av
import numpy as np
from numpy.typing import NDArray

from scenedet.errors import ScenedetError
from scenedet.media.chunks import UnsplittableError
from scenedet.media.clock import frame_edges
from scenedet.media.container import may_jump, open_video, start_seconds, start_timecode
from scenedet.media.frames import FrameBlock, FrameReducer, PictureRequest
from scenedet.media.parallel import parallel_blocks
from scenedet.media.source import Source, source_label
from scenedet.media.straight import straight_blocks
from scenedet.timeline import Span

Progress = Callable[[int, int], None]
"""Called with the frames read so far and an estimate of their total, which is 0 if unknown."""

_FAST_OPTIONS = {"skip_loop_filter": "all"}
_LARGE_BLOCK_BYTES = 30 << 20
_SMALL_FRAME_PIXELS = 500_000
_MISSING_END_SECONDS = 1.0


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
    """Iterate over `blocks`, then ask for the `timing`.

    `plain` turns every shortcut off: one decoder gives every frame at full quality.
    """

    def __init__(
        self,
        source: Source,
        *,
        workers: int | None = None,
        plain: bool = False,
        progress: Progress | None = None,
    ) -> None:
        self.source, self._plain, self._progress = source, plain, progress
        self.label = source_label(source)
        self._stamps: list[NDArray] = []
        self._damaged: list[int] = []
        self.frames_read = self._last_ticks = 0
        with open_video(source) as (container, stream):
            # On small frames, threads often wait for the interpreter lock and a spare one fills in.
            # On large ones it only crowds the processor's cache.
            is_small = stream.width * stream.height < _SMALL_FRAME_PIXELS
            self._workers = workers or allowed_cores() + is_small
            self.frame_rate = Fraction(stream.guessed_rate or stream.average_rate or 25)
            self._tick = float(stream.time_base or 1 / self.frame_rate)
            self._origin = start_seconds(container)
            self._pixel_aspect = float(stream.sample_aspect_ratio or 1)
            self._timecode = start_timecode(container, stream)
            self._may_jump = may_jump(container)
            self._stated_end = _stated_end(stream, self._tick) - self._origin
            seconds = (container.duration or 0) / av.time_base
            self.expected_frames = stream.frames or round(seconds * self.frame_rate)

    def blocks(self, request: PictureRequest | None = None) -> Iterator[FrameBlock]:
        # Once it has freed a block this large, glibc keeps freed frames for reuse. Otherwise it
        # returns them to the kernel, and faulting them in again takes a tenth of the whole pass.
        np.empty(_LARGE_BLOCK_BYTES, np.uint8)
        with closing(self._decoded(request or PictureRequest())) as blocks:
            for block in blocks:
                self._stamps.append(np.array(block.stamps, float))
                self._last_ticks = block.last_ticks
                self._damaged += block.damaged
                self.frames_read += len(block.stamps)
                if self._progress:
                    self._progress(self.frames_read, self.expected_frames)
                yield block
        if not self.frames_read:
            raise ScenedetError(f"cannot read {self.label}: none of its frames can be decoded")

    def timing(self) -> Timing:
        stamps = np.concatenate(self._stamps) * self._tick - self._origin
        frame_seconds = float(1 / self.frame_rate)
        edges = frame_edges(stamps, frame_seconds, may_jump=self._may_jump)
        # A slide show's last picture can stay for long.
        edges[-1] = round(edges[-1] + max(self._last_ticks * self._tick - frame_seconds, 0), 6)
        unreadable: list[Span] = []
        for frame in self._damaged:
            start, end = float(edges[max(frame - 1, 0)]), float(edges[frame + 1])
            if unreadable and start <= unreadable[-1].end:
                start = unreadable.pop().start
            unreadable.append(Span(start, end))
        if not self._may_jump and self._stated_end > edges[-1] + _MISSING_END_SECONDS:
            unreadable.append(Span(float(edges[-1]), self._stated_end))
        return Timing(self.frame_rate, edges, tuple(unreadable), self._timecode)

    def _decoded(self, request: PictureRequest) -> Generator[FrameBlock, None, None]:
        turns = _quarter_turns(self.source) if request.frames else 0
        reducer = partial(FrameReducer, request, self._pixel_aspect, turns)
        options = {} if self._plain else _FAST_OPTIONS
        done = None
        if not self._plain:
            with suppress(UnsplittableError), open_video(self.source) as (_, stream):
                with closing(parallel_blocks(stream, reducer, options, self._workers)) as blocks:
                    for chunk, block in blocks:
                        done = chunk
                        yield block
                return
        with open_video(self.source) as (_, stream):
            yield from straight_blocks(stream, reducer(), options, self._workers, done)


def _quarter_turns(source: Source) -> int:
    """The container's rotation shows only on frames from the container's own decoder."""
    with open_video(source) as (container, stream), suppress(av.FFmpegError):
        for frame in container.decode(stream):
            return round(frame.rotation / 90)
    return 0


def _stated_end(stream: av.VideoStream, tick: float) -> float:
    """Where the header says that the picture ends, or 0 if it does not say."""
    if stream.duration:
        return ((stream.start_time or 0) + stream.duration) * tick
    try:  # Matroska keeps it in a tag.
        hours, minutes, seconds = map(float, stream.metadata["DURATION"].split(":"))
    except (KeyError, ValueError):
        return 0.0
    return 3600 * hours + 60 * minutes + seconds
