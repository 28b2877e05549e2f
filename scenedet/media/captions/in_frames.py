"""CEA-608 captions that travel inside the pictures of a broadcast recording (ATSC A/53).

They stand uncompressed before each picture's data, so they are read from the packets and nothing
is decoded. Only older carriages, and H.264 that does not say when it is shown, need the decoder.
"""

import re
from collections.abc import Iterable, Iterator
from typing import cast

import av
from av.container import InputContainer
from av.sidedata.sidedata import Type

from scenedet.media.captions.line21 import Pair
from scenedet.media.decode.container import Source, open_video, packets
from scenedet.media.decode.straight import decoded_frames
from scenedet.media.decode.streams import start_seconds

_A53 = rb"(?=GA94\x03(.).(.{0,96}))"
_IN_USER_DATA = re.compile(rb"\x00\x00\x01\xb2(?:%b|CC\x01\xf8|\x03[\x01\x81])" % _A53, re.DOTALL)
_IN_SEI = re.compile(rb"\xb5\x00\x31" + _A53, re.DOTALL)
_CARRIAGE = {"mpeg2video": _IN_USER_DATA, "h264": _IN_SEI, "hevc": _IN_SEI}
_PICTURE_HEADER, _B_PICTURE = re.compile(rb"\x00\x00\x01\x00.(.)", re.DOTALL), 3
_GUESSED_STAMPS = ("avi", "mpeg")
_NO_PICTURES = {"skip_idct": "all", "skip_loop_filter": "all"}
DIGITAL = 2
_PADDING = (b"\x80\x80", b"\x00\x00")


def pairs_in_frames(source: Source) -> list[Pair]:
    """In display order."""
    found = _from_packets(source)
    return _from_decoder(source) if found is None else found


def unpacked(triples: bytes, seconds: float, step_seconds: float = 0.0) -> Iterator[Pair]:
    """Each three bytes are a header and a pair, which may be padding. Of CEA-708, only the
    start of a packet with some content is given, as the field `DIGITAL`."""
    for at in range(0, len(triples) - 2, 3):
        header, pair = triples[at], triples[at + 1 : at + 3]
        if header & 0b110 == 0b100 and pair not in _PADDING:
            yield Pair(seconds + at // 3 * step_seconds, header & 1, *pair)
        elif header & 0b111 == 0b111 and pair[1]:
            yield Pair(seconds, DIGITAL, *pair)


def _from_packets(source: Source) -> list[Pair] | None:
    """None where there are captions that only the decoder can give."""
    with open_video(source) as (container, stream):
        codec = stream.codec_context.name
        if codec not in _CARRIAGE:
            return []
        is_mpeg2 = codec == "mpeg2video"
        is_ordered = is_mpeg2 or container.format.name not in _GUESSED_STAMPS
        found: list[Pair] = []
        clock, has_older_carriage = _Clock(stream), False
        for packet in _mpeg2_as_shown(packets(stream)) if is_mpeg2 else packets(stream):
            is_ordered &= is_mpeg2 or packet.pts is not None
            seconds = clock.seconds(packet.pts)
            for match in _CARRIAGE[codec].finditer(memoryview(packet)):
                if match[1] is None:  # as on DVDs, or SCTE 20 on cable
                    has_older_carriage = True
                    continue
                triples = match[2] if is_mpeg2 else match[2].replace(b"\0\0\3", b"\0\0")
                if not packet.is_discard:
                    found += unpacked(triples[: 3 * (match[1][0] & 0x1F)], seconds)
            if found and not is_ordered:
                return None
    if has_older_carriage and all(pair.field == DIGITAL for pair in found):
        return None
    return found if is_mpeg2 else sorted(found, key=lambda pair: pair.seconds)


def _mpeg2_as_shown(stored: Iterable[av.Packet]) -> Iterator[av.Packet]:
    """A picture is shown after the B-pictures stored behind it. Stamps may be missing or wrong."""
    waiting: list[av.Packet] = []
    for packet in stored:
        header = _PICTURE_HEADER.search(memoryview(packet))
        if header and header[1][0] >> 3 & 7 == _B_PICTURE:
            yield packet
        else:
            yield from waiting
            waiting = [packet]
    yield from waiting


def _from_decoder(source: Source) -> list[Pair]:
    found: list[Pair] = []
    with open_video(source) as (_, stream):
        stream.codec_context.options = dict(_NO_PICTURES)
        clock = _Clock(stream)
        for frame, _ in decoded_frames(stream):
            seconds = clock.seconds(frame.pts)
            if data := frame.side_data.get(Type.A53_CC):
                found += unpacked(bytes(data), seconds)
    return found


class _Clock:
    """A picture without a stamp follows the one before."""

    def __init__(self, stream: av.VideoStream) -> None:
        self._origin = start_seconds(cast(InputContainer, stream.container))
        self._tick, self._step = float(stream.time_base or 0), 1 / float(stream.guessed_rate or 30)
        self._now = -self._step

    def seconds(self, stamp: int | None) -> float:
        self._now = self._now + self._step if stamp is None else stamp * self._tick - self._origin
        return self._now
