"""Read a video's sound, on the same clock as its picture."""

from collections import deque
from collections.abc import Iterator
from itertools import chain

import av
import numpy as np
from numpy.typing import NDArray

from scenedet import bounds
from scenedet.media.clock import STRAY_FRAMES
from scenedet.media.container import open_media, packets
from scenedet.media.length import check_length
from scenedet.media.source import Source, source_label
from scenedet.media.streams import may_jump, start_seconds
from scenedet.media.streams import sound_stream as sound_stream

SAMPLE_RATE = 16000
_SLACK_SECONDS = 0.02  # timestamps this close to the running count are rounding, not a gap
_RESTART_SECONDS = 1.0


def sound_blocks(source: Source, block_samples: int) -> Iterator[NDArray[np.float32]]:
    """Mono samples from second 0 on, with silence in gaps. The last block may be short."""
    held: list[NDArray] = []
    count = 0
    for piece in _pieces(source):
        held.append(piece)
        count += len(piece)
        if count >= block_samples:
            joined = np.concatenate(held)
            count %= block_samples
            yield from joined[: len(joined) - count].reshape(-1, block_samples)
            held = [joined[len(joined) - count :]]
    if count:
        yield np.concatenate(held)


def _pieces(source: Source) -> Iterator[NDArray]:
    """Where timestamps leave a gap there is silence, and what they overlap is left out."""
    with open_media(source) as container:
        if (stream := sound_stream(container)) is None:
            return
        check_length(source, stream.index)
        label, can_restart = source_label(source), not may_jump(container)
        offset = start_seconds(container)  # of the timestamps from the samples given so far
        surplus = given = 0
        for frame, offsets in _with_offsets(_frames(stream), _Mixer()):
            # A timestamp that those after it do not bear out is damaged.
            gap = offsets[0] - offset
            if abs(gap) > _SLACK_SECONDS:
                gap = min((later - offset for later in offsets), key=abs)
            if abs(gap) > _SLACK_SECONDS:
                offset += gap
                # Files joined end to end start their clock again, as their picture does.
                if not (can_restart and given and gap < -_RESTART_SECONDS):
                    surplus -= round(gap * SAMPLE_RATE)
            bounds.check_seconds((given - surplus) / SAMPLE_RATE, label)
            while surplus < 0:
                yield (silence := np.zeros(min(-surplus, SAMPLE_RATE), np.float32))
                surplus, given = surplus + len(silence), given + len(silence)
            kept = frame[surplus:]
            surplus, given = surplus - len(frame) + len(kept), given + len(kept)
            yield kept


class _Mixer:
    """To mono at `SAMPLE_RATE`. Broadcasts change their channels midway."""

    def __init__(self) -> None:
        self._setup: tuple[str, str, int] | None = None

    def samples(self, frame: av.AudioFrame) -> NDArray:
        if self._setup != (setup := (frame.format.name, frame.layout.name, frame.sample_rate)):
            # FFmpeg cannot mix the unnamed channels of a master.
            layout = None if "channels" in frame.layout.name else "mono"
            self._setup, self._resampler = setup, av.AudioResampler("fltp", layout, SAMPLE_RATE)
        parts = [_mono(part) for part in self._resampler.resample(frame)]
        return parts[0] if len(parts) == 1 else np.concatenate([np.zeros(0, np.float32), *parts])


def _mono(frame: av.AudioFrame) -> NDArray:
    channels = frame.to_ndarray()
    return channels[0] if len(channels) == 1 else channels.sum(0) / np.float32(2)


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
