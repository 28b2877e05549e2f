"""Read a video's sound, on the same clock as its picture."""

from collections.abc import Iterator
from contextlib import suppress

import av
import numpy as np
from numpy.typing import NDArray

from scenedet.media.clock import JUMP_SECONDS
from scenedet.media.container import may_jump, open_media, packets, start_seconds
from scenedet.media.source import Source

SAMPLE_RATE = 16000
_SLACK_SECONDS = 0.1  # timestamps this close to the running count are rounding, not a gap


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
    with open_media(source) as container:
        stream = container.streams.best("audio")
        if not isinstance(stream, av.AudioStream):
            return
        jumps = may_jump(container)
        origin, written, setup = start_seconds(container), 0, None
        for frame in _frames(stream):
            gap = 0.0 if frame.time is None else frame.time - origin - written / SAMPLE_RATE
            if gap < -1 or (jumps and gap > JUMP_SECONDS):
                origin += gap
            elif gap > _SLACK_SECONDS:
                seconds, rest = divmod(round(gap * SAMPLE_RATE), SAMPLE_RATE)
                yield from (np.zeros(size, np.float32) for size in [SAMPLE_RATE] * seconds + [rest])
                written += seconds * SAMPLE_RATE + rest
            if setup != (setup := (frame.format.name, frame.layout.name, frame.sample_rate)):
                resampler = av.AudioResampler("flt", "mono", SAMPLE_RATE)
            for resampled in resampler.resample(frame):
                written += resampled.samples
                yield resampled.to_ndarray()[0]


def _frames(stream: av.AudioStream) -> Iterator[av.AudioFrame]:
    """The frames that decode. What is damaged becomes a gap."""
    with suppress(av.FFmpegError):
        for packet in packets(stream):
            with suppress(av.FFmpegError):
                yield from stream.decode(packet)
