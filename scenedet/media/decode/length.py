"""Refuse a file that is too long before decoding it, and never on its header's word alone."""

from contextlib import suppress
from itertools import islice

import av
from av.stream import Stream

from scenedet import bounds
from scenedet.media.decode.container import open_media, packets
from scenedet.media.decode.streams import may_jump, start_seconds
from scenedet.media.source import Source, source_label

_SAMPLED_PACKETS = 100


def check_length(source: Source, stream_index: int) -> None:
    """What this cannot see, such as the length of a raw stream, is refused as it is read."""
    with open_media(source) as container:
        stream, origin = container.streams[stream_index], start_seconds(container)
        tick, stated = float(stream.time_base or 0), (container.duration or 0) / av.time_base
        if may_jump(container):
            # Here the stated duration is the last timestamp less the first, jumps and all.
            by_size = (container.size or 0) * _seconds_per_byte(stream)
            if stated > bounds.MOST_SECONDS and 0.8 < by_size / stated < 1.25:
                bounds.check_seconds(stated, source_label(source))
            if max(by_size, min(stated, 2 * by_size)) <= bounds.MOST_SECONDS:
                return
        elif stated <= bounds.MOST_SECONDS or not tick:
            return
    with open_media(source) as container:
        stream, late = container.streams[stream_index], 0
        if not may_jump(container):
            with suppress(av.FFmpegError):
                container.seek(round((origin + bounds.MOST_SECONDS) / tick), stream=stream)
        for packet in packets(stream):
            seconds = (packet.pts or 0) * tick - origin
            late = late + 1 if seconds > bounds.MOST_SECONDS else 0
            if late > 1:  # One alone may be damaged.
                length = seconds if may_jump(container) else max(seconds, stated)
                bounds.check_seconds(length, source_label(source))


def _seconds_per_byte(stream: Stream) -> float:
    sample = [p for p in islice(packets(stream), _SAMPLED_PACKETS) if p.pos and p.pts is not None]
    if len(sample) < 2:
        return 0
    first, last = sample[0], sample[-1]
    seconds = ((last.pts or 0) - (first.pts or 0)) * float(stream.time_base or 0)
    return seconds / max((last.pos or 0) - (first.pos or 0), 1)
