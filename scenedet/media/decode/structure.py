"""Whether a file is as long as its own structure says, which FFmpeg does not tell."""

import os
import re
from collections.abc import Callable
from typing import BinaryIO, Literal

_MOST_PARTS = 400_000
_ENDLESS = 1 << 40
_MXF_KEY = b"\x06\x0e\x2b\x34"


def is_whole(file: BinaryIO) -> bool | None:
    """None for the formats that are not known here, and for files that do not say."""
    size = file.seek(0, os.SEEK_END)
    head, trailer = _bytes(file, 0, 8), _number(file, size - 4, 4)
    if head.startswith(b"FLV"):  # It ends with the size of its last tag.
        return 11 <= trailer < size - 4 and _number(file, size - 3 - trailer, 3) + 11 == trailer
    if head.startswith(_MXF_KEY):  # It ends with the size of the list of its partitions.
        return 16 < trailer < size and _bytes(file, size - trailer, 4) == _MXF_KEY
    if head.startswith(b"RIFF"):
        return _tiled(file, size, _riff_chunk)
    if head.startswith(b"\x1a\x45\xdf\xa3"):
        is_live = _matroska_element(file, _matroska_element(file, 0)) == _ENDLESS
        return None if is_live else _tiled(file, size, _matroska_element)
    if head[4:] in (b"ftyp", b"moov", b"mdat", b"wide"):
        return _tiled(file, size, _quicktime_box)
    return None


def ends_mid_packet(file: BinaryIO) -> bool:
    """For a transport stream, whose packets open with a sync byte and may have a trailer."""
    size = file.seek(0, os.SEEK_END)
    return all(_bytes(file, size - length, 1) != b"G" for length in (188, 204))


def first_broken_chunk(file: BinaryIO) -> int | None:
    """Where the chain of an AVI's chunks breaks off before the file's end."""
    size, at, broken = file.seek(0, os.SEEK_END), 0, None
    while broken is None and at + 8 <= size:
        name = _bytes(file, at, 4)
        if not re.fullmatch(rb"[\w ]{4}", name):
            broken = at
        at += 12 if name in (b"RIFF", b"LIST") else _riff_chunk(file, at)
    return broken


def has_avi_index(file: BinaryIO) -> bool:
    """Whether the file is whole, with an index after the list that holds its chunks."""
    if _bytes(file, 8, 4) != b"AVI " or not is_whole(file):
        return False
    at, size = 12, file.seek(0, os.SEEK_END)
    while at < size and (name := _bytes(file, at, 4)) not in (b"idx1", b"RIFF", bytes(4)):
        at += _riff_chunk(file, at)
    return at < size and any(name)


def _tiled(file: BinaryIO, size: int, length_at: Callable[[BinaryIO, int], int]) -> bool:
    at = 0
    for _ in range(_MOST_PARTS):
        if at >= size or not any(_bytes(file, at, 8)):
            break
        at += length_at(file, at)
    return at == size


def _riff_chunk(file: BinaryIO, at: int) -> int:
    return 8 + (_number(file, at + 4, 4, "little") + 1) // 2 * 2


def _matroska_element(file: BinaryIO, at: int) -> int:
    width = 9 - _number(file, at + 4, 1).bit_length()
    unknown = (1 << 7 * width) - 1
    length = _number(file, at + 4, width) & unknown
    return _ENDLESS if length == unknown else 4 + width + length


def _quicktime_box(file: BinaryIO, at: int) -> int:
    length = _number(file, at, 4)
    return max(_number(file, at + 8, 8) if length == 1 else length, 8)


def _number(file: BinaryIO, at: int, length: int, order: Literal["big", "little"] = "big") -> int:
    return int.from_bytes(_bytes(file, at, length), order)


def _bytes(file: BinaryIO, at: int, length: int) -> bytes:
    file.seek(max(at, 0))
    return file.read(length)
