"""CEA-608 captions that travel inside the pictures of a broadcast recording (ATSC A/53).

They stand uncompressed before each picture's data, so they are read from the packets: nothing is
decoded. Only rarer carriages, and packets that do not say when they are shown, need the decoder.
"""

import re
from collections.abc import Iterator
from contextlib import suppress

import av
from av.sidedata.sidedata import Type

from scenedet.media.captions.line21 import Pair
from scenedet.media.container import Source, open_video, packets, start_seconds
from scenedet.media.straight import decoded_frames

_A53 = rb"GA94\x03(.).(.{0,96})"
_CARRIAGE = {
    "mpeg2video": re.compile(rb"\x00\x00\x01\xb2(?:(?=" + _A53 + rb")|CC\x01\xf8|\x03[\x01\x81])", re.S),
    "h264": (_IN_SEI := re.compile(rb"\xb5\x00\x31(?=" + _A53 + b")", re.S)),
    "hevc": _IN_SEI,
}
_NO_PICTURES = {"skip_idct": "all", "skip_loop_filter": "all"}
_PADDING = (b"\x80\x80", b"\x00\x00")


def pairs_in_frames(source: Source) -> list[Pair]:
    """In display order."""
    found = _from_packets(source)
    return _from_decoder(source) if found is None else found


def unpacked(triples: bytes, seconds: float, step_seconds: float = 0.0) -> Iterator[Pair]:
    """Each three bytes are a header and a pair, which may be padding or belong to CEA-708."""
    for at in range(0, len(triples) - 2, 3):
        header, pair = triples[at], triples[at + 1 : at + 3]
        if header & 0b110 == 0b100 and pair not in _PADDING:
            yield Pair(seconds + at // 3 * step_seconds, header & 1, *pair)


def _from_packets(source: Source) -> list[Pair] | None:
    """None where there are captions that only the decoder can put in order."""
    with open_video(source) as (container, stream):
        carriage = _CARRIAGE.get(stream.codec_context.name)
        if carriage is None:
            return []
        origin, tick = start_seconds(container), float(stream.time_base or 0)
        found: list[Pair] = []
        all_stamped, reordered, last = True, False, None
        with suppress(av.FFmpegError):  # A cut-off end leaves what was read.
            for packet in packets(stream):
                all_stamped &= packet.pts is not None
                reordered |= last is not None and packet.pts is not None and packet.pts < last
                last = packet.pts
                for match in carriage.finditer(memoryview(packet)):
                    if match[1] is None:  # as on DVDs, or SCTE 20 on cable
                        return None
                    triples = match[2].replace(b"\0\0\3", b"\0\0")[: 3 * (match[1][0] & 0x1F)]
                    if not packet.is_discard:
                        found += unpacked(triples, (packet.pts or 0) * tick - origin)
        # AVI stamps its packets in the order of decoding.
        is_ordered = reordered or container.format.name != "avi"
        if found and not (all_stamped and is_ordered):
            return None
    return sorted(found, key=lambda pair: pair.seconds)


def _from_decoder(source: Source) -> list[Pair]:
    found: list[Pair] = []
    with open_video(source) as (container, stream):
        stream.codec_context.options = dict(_NO_PICTURES)
        origin, step = start_seconds(container), 1 / float(stream.guessed_rate or 30)
        seconds = -step
        for frame, _ in decoded_frames(stream):
            seconds = seconds + step if frame.time is None else max(seconds, frame.time - origin)
            if data := frame.side_data.get(Type.A53_CC):
                found += unpacked(bytes(data), seconds)
    return found
