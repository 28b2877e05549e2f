"""A CEA-608 encoder, and videos and SCC files that carry its bytes."""

import re
from collections.abc import Iterable, Mapping
from fractions import Fraction
from pathlib import Path
from typing import Any

import av
import numpy as np

RATE = Fraction(30000, 1001)
POP_ON, BACKSPACE, ROLL_UP, PAINT_ON, TEXT = (
    (0x14, 0x20),
    (0x14, 0x21),
    (0x14, 0x26),
    (0x14, 0x29),
    (0x14, 0x2A),
)
ERASE, RETURN, ERASE_HIDDEN, FLIP = (0x14, 0x2C), (0x14, 0x2D), (0x14, 0x2E), (0x14, 0x2F)
ROW_14, ROW_15 = (0x14, 0x50), (0x14, 0x70)


def sent(*parts: str | tuple[int, int]) -> list[bytes]:
    """Pairs with parity. A part is text, or a code, which goes out twice."""
    pairs: list[tuple[int, int]] = []
    for part in parts:
        if isinstance(part, str):
            letters = part.encode() + b"\0" * (len(part) % 2)
            pairs += zip(letters[::2], letters[1::2], strict=True)
        else:
            pairs += [part, part]
    return [bytes(byte | 0x80 * (1 - byte.bit_count() % 2) for byte in pair) for pair in pairs]


def rolled(text: str) -> list[bytes]:
    return sent(ROLL_UP, RETURN, ROW_15, text)


def popped(upper: str, lower: str = "") -> list[bytes]:
    return sent(POP_ON, ERASE_HIDDEN, ROW_14, upper, ROW_15, lower, FLIP)


def by_frame(bursts: Mapping[int, list[bytes]]) -> dict[int, bytes]:
    """From the pairs that start at each frame to the one pair of each frame."""
    return {at + step: pair for at, pairs in bursts.items() for step, pair in enumerate(pairs)}


def scc_text(rows: Iterable[tuple[str, list[bytes]]]) -> str:
    lines = (f"{timecode}\t{' '.join(pair.hex() for pair in pairs)}" for timecode, pairs in rows)
    return "\n\n".join(["Scenarist_SCC V1.0", *lines]) + "\n"


def write_captioned(
    path: Path,
    codec: str,
    bursts: Mapping[int, list[bytes]],
    frames: int,
    *,
    carriage: str = "a53",
    size: tuple[int, int] = (64, 48),
) -> Path:
    """A video with B-frames, whose packets hold captions as ATSC A/53 lays down."""
    pairs = by_frame(bursts)
    own = {"x265-params": "log-level=none:pools=none"} if "265" in codec else {"b_strategy": "0"}
    options = {"g": "15", "bf": "2", **own}
    encoder: Any = av.CodecContext.create(codec, "w")
    encoder.width, encoder.height = size
    encoder.pix_fmt, encoder.time_base, encoder.framerate = "yuv420p", 1 / RATE, RATE
    encoder.options = options
    ramp = np.add.outer(np.arange(size[1] * 3 // 2), np.arange(size[0]))
    encoded = []
    for index in range(frames):
        frame = av.VideoFrame.from_ndarray((ramp + index).astype(np.uint8), "yuv420p")
        frame.pts = index
        encoded += encoder.encode(frame)
    with av.open(f"file:{path}", "w") as container:
        stream = container.add_mux_stream(
            encoder.codec.canonical_name, RATE, width=size[0], height=size[1]
        )
        stream.time_base = 1 / RATE
        for plain in [*encoded, *encoder.encode()]:
            content = bytes(plain)
            if bursts:
                content = _with_pair(content, codec, pairs.get(plain.pts, b"\x80\x80"), carriage)
            packet = av.Packet(content)
            packet.pts, packet.dts = plain.pts, plain.dts
            packet.time_base, packet.is_keyframe, packet.duration = 1 / RATE, plain.is_keyframe, 1
            packet.stream = stream
            container.mux(packet)
    return path


def _with_pair(content: bytes, codec: str, pair: bytes, carriage: str) -> bytes:
    """Field 2 and CEA-708 come first, as they may."""
    data = b"GA94\x03\x44\xff" + b"\xfd\x80\x80\xfe\xc1\xc2" + b"\xfc" + pair + b"\xfa\x00\x00\xff"
    if carriage == "dvd":
        data = b"CC\x01\xf8\x82\xff" + pair + b"\xfe\x80\x80"
    elif carriage == "scte20":  # count, priority, field, line, the pair backwards, and a marker
        bits = "00001" + "00" + "01" + "01011" + "".join(f"{byte:08b}"[::-1] for byte in pair) + "1"
        data = b"\x03\x81" + int(bits + "000011111", 2).to_bytes(5)
    message = bytes([4, len(data) + 3]) + b"\xb5\x00\x31" + data + b"\x80"
    unit, first_slice = {
        "mpeg2video": (b"\xb2" + data, rb"\x01"),
        "libx264": (b"\x06" + message, rb"[\x01\x21\x41\x61\x25\x45\x65]"),
        "libx265": (b"\x4e\x01" + message, rb"[\x00-\x2b]"),
    }[codec]
    at = next(re.finditer(rb"\x00\x00\x01" + first_slice, content)).start()
    return content[:at] + b"\x00\x00\x01" + unit + content[at:]
