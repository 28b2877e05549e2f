"""Read a video's sound, on the same clock as its picture."""

import math
from bisect import bisect_left
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from typing import cast

import av
import numpy as np
from av.container import InputContainer
from numpy.typing import NDArray

from scenedet import bounds
from scenedet.media.decode.clock import STRAY_FRAMES
from scenedet.media.decode.container import open_media, packets
from scenedet.media.decode.length import check_length
from scenedet.media.decode.streams import may_jump, start_seconds
from scenedet.media.decode.streams import sound_stream as sound_stream
from scenedet.media.source import Source, source_label

SAMPLE_RATE = 16000
_SLACK_SECONDS = 0.02  # timestamps this close to the running count are rounding, not a gap
_RESTART_SECONDS = 1.0
_RUN_UP_SECONDS = 0.05  # A decoder's first frame lacks what the one before it would add.


def stated_seconds(source: Source) -> float:
    with open_media(source) as container:
        return (container.duration or 0) / av.time_base


def sound_blocks(
    source: Source, block_samples: int, start: float = 0, end: float = math.inf
) -> Iterator[NDArray[np.float32]]:
    """Mono samples between two times, with silence in gaps. The last block may be short."""
    held: list[NDArray] = []
    count = 0
    for piece in _between(_pieces(source), round(start * SAMPLE_RATE), end * SAMPLE_RATE):
        held.append(piece)
        count += len(piece)
        if count >= block_samples:
            joined = np.concatenate(held)
            count %= block_samples
            yield from joined[: len(joined) - count].reshape(-1, block_samples)
            held = [joined[len(joined) - count :]]
    if count:
        yield np.concatenate(held)


def placed_sound(
    stream: av.AudioStream, label: str, rate: int = SAMPLE_RATE, layout: str = "mono"
) -> Iterator[NDArray[np.float32]]:
    """The track from second 0 on, as (channels, samples). Gaps are silent, overlaps left out."""
    container = cast(InputContainer, stream.container)
    can_restart = not may_jump(container)
    offset = start_seconds(container)  # of the timestamps from the samples given so far
    slack, surplus, given = 0.0, 0, 0
    for samples, offsets in _with_offsets(_frames(stream), _Mixer(rate, layout)):
        gap = offsets[0] - offset
        if abs(gap) > _SLACK_SECONDS:  # A timestamp that the next do not bear out is damaged.
            gap = min((later - offset for later in offsets), key=abs)
        if abs(gap) > slack:
            offset += gap
            # Files joined end to end start their clock again, as their picture does.
            if not (can_restart and given and gap < -_RESTART_SECONDS):
                surplus -= round(gap * rate)
        slack = _SLACK_SECONDS
        bounds.check_seconds((given - surplus) / rate, label)
        while surplus < 0:
            yield np.zeros((len(samples), count := min(-surplus, rate)), np.float32)
            surplus, given = surplus + count, given + count
        kept = samples[:, surplus:]
        surplus, given = max(surplus - samples.shape[1], 0), given + kept.shape[1]
        yield kept


def sound_at(source: Source, starts: NDArray, count: int) -> Iterator[NDArray[np.float32]]:
    """`count` mono samples from each of the rising times, or nothing if there is no sound track.

    The sound between them is not decoded.
    """
    with open_media(source) as container:
        if not (stream := sound_stream(container)):
            return
        seconds = count / SAMPLE_RATE
        pieces = _pieces_near(stream, starts.tolist(), seconds)
        held: list[tuple[float, NDArray]] = []
        for start in starts:
            while (not held or held[-1][0] < start + seconds) and (piece := next(pieces, None)):
                held.append(piece)
            held = [
                (at, samples) for at, samples in held if at + len(samples) / SAMPLE_RATE > start
            ]
            late = min(round((held[0][0] - start) * SAMPLE_RATE), count) if held else count
            parts = np.zeros(max(late, 0)), *(samples for _, samples in held), np.zeros(count)
            yield np.concatenate(parts, dtype=np.float32)[max(-late, 0) :][:count]


def _pieces_near(
    stream: av.AudioStream, starts: list[float], seconds: float
) -> Iterator[tuple[float, NDArray]]:
    zero, tick = start_seconds(cast(InputContainer, stream.container)), float(stream.time_base or 0)
    mixer = _Mixer(SAMPLE_RATE, "mono")
    for packet in packets(stream):
        at = (packet.pts or 0) * tick - zero
        if (due := bisect_left(starts, at - seconds)) == len(starts):
            return
        if starts[due] < at + (packet.duration or 0) * tick + _RUN_UP_SECONDS:
            with suppress(av.FFmpegError):
                if samples := [mixer.samples(frame)[0] for frame in stream.decode(packet)]:
                    yield at, np.concatenate(samples)


def _pieces(source: Source) -> Iterator[NDArray]:
    with open_media(source) as container:
        if stream := sound_stream(container):
            check_length(source, stream.index)
            yield from (samples[0] for samples in placed_sound(stream, source_label(source)))


def _between(pieces: Iterator[NDArray], first: int, stop: float) -> Iterator[NDArray]:
    position = 0
    for piece in pieces:
        kept = piece[max(first - position, 0) : round(min(stop - position, len(piece)))]
        if len(kept):
            yield kept
        if (position := position + len(piece)) >= stop:
            return


class _Mixer:
    """To one rate and layout. Broadcasts change their channels midway."""

    def __init__(self, rate: int, layout: str) -> None:
        self._rate, self._layout = rate, layout
        self._channels = av.AudioLayout(layout).nb_channels
        self._setup: tuple[str, str, int] | None = None

    def samples(self, frame: av.AudioFrame) -> NDArray:
        if self._setup != (setup := (frame.format.name, frame.layout.name, frame.sample_rate)):
            # FFmpeg cannot mix the unnamed channels of a master. Packed, any number of them fit.
            layout = None if "channels" in frame.layout.name else self._layout
            # Its threads would last until garbage is collected, which hangs a forked process.
            self._resampler = av.AudioResampler("flt", layout, self._rate, threads=1)
            self._setup = setup
        try:
            parts = [self._mixed(part) for part in self._resampler.resample(frame)]
        except av.FFmpegError:  # A damaged frame can claim any channels.
            count = round(frame.samples * self._rate / frame.sample_rate)
            return np.zeros((self._channels, count), np.float32)
        if len(parts) == 1:
            return parts[0]
        return np.hstack([np.zeros((self._channels, 0), np.float32), *parts])

    def _mixed(self, frame: av.AudioFrame) -> NDArray:
        channels = frame.to_ndarray().reshape(frame.samples, -1).T
        if len(channels) == self._channels:
            return np.ascontiguousarray(channels)
        # Most of a master's channels are silent, so a mean would be too quiet.
        return np.tile((channels.sum(0) / 2).clip(-1, 1), (self._channels, 1))


def _with_offsets(
    frames: Iterator[av.AudioFrame], mixer: _Mixer
) -> Iterator[tuple[NDArray, deque[float]]]:
    """Each frame's samples, and for it and the next few: its time, less all sound before it."""
    held: deque[NDArray] = deque()
    offsets: deque[float] = deque()
    seconds = offset = 0.0
    for frame in chain(frames, [None]):
        if frame is not None:
            offset = offset if frame.time is None else frame.time - seconds
            seconds += frame.samples / frame.sample_rate
            held.append(mixer.samples(frame))
            offsets.append(offset)
        while held and (frame is None or len(held) > STRAY_FRAMES):
            yield held.popleft(), offsets
            offsets.popleft()


def _frames(stream: av.AudioStream) -> Iterator[av.AudioFrame]:
    """The frames that decode. What is damaged becomes a gap."""
    for packet in packets(stream):
        try:
            frames = stream.decode(packet)
        except av.FFmpegError:
            continue
        yield from frames
