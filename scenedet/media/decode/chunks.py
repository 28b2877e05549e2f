"""Split a stream's packets into chunks that separate decoders can take.

Nothing seeks: one reader hands the packets out in order. Chunks depend on the file alone, so the
frames are the same for any number of workers.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice

from av import Packet

from scenedet.media.decode.clock import REORDER_FRAMES

_LEAST_PACKETS, _ENOUGH_BYTES = 128, 16 << 20
_MOST_PACKETS, _MOST_BYTES = 3000, 192 << 20


class UnsplittableError(Exception):
    """The stream has to be read straight through."""


@dataclass(frozen=True)
class Chunk:
    """`stamps` are those of the frames that it must deliver, the first being frame `first`.

    `skipped_packets` counts the stream's packets before this chunk's.
    """

    packets: list[Packet]
    stamps: list[int]
    first: int
    skipped_packets: int


def from_first_keyframe(packets: Iterator[Packet]) -> Iterator[Packet]:
    """Before it, some decoders give nothing and others give smears. Some files mark none at all."""
    skipped, size = [], 0
    for packet in islice(packets, _MOST_PACKETS):
        if packet.is_keyframe:
            return chain([packet], packets)
        skipped.append(packet)
        if (size := size + packet.size) > _MOST_BYTES:
            break
    return chain(skipped, packets)


def split(packets: Iterable[Packet], first_stamp: int) -> Iterator[Chunk]:
    """Chunks that each start at a keyframe. Frames before `first_stamp` cannot be decoded.

    In an open group of pictures, some frames come after a keyframe but are shown before it, and
    refer to both sides. They belong to the chunk before, which therefore gets that keyframe too.
    """
    held: list[Packet] = []
    stamps: list[int] = []
    opening: list[Packet] = []
    first = size = skipped = 0
    for packet in packets:
        if packet.pts is None or len(held) > _MOST_PACKETS or size > _MOST_BYTES:
            raise UnsplittableError
        if (
            len(opening) > 4 * REORDER_FRAMES
        ):  # These are no leading frames: the clock stepped back.
            raise UnsplittableError
        if opening:
            key, leading = opening[0], opening[1:]
            if packet.pts < key.pts and not packet.is_keyframe:  # type: ignore[operator]
                opening.append(packet)
                continue
            stamps += _shown(leading)
            yield Chunk(held + opening if leading else held, stamps, first, skipped)
            first, skipped = first + len(stamps), skipped + len(held)
            held, stamps, opening, size = opening, _shown([key]), [], 0
        full = len(stamps) >= _LEAST_PACKETS or size >= _ENOUGH_BYTES
        if full and stamps and packet.is_keyframe and not packet.is_discard:
            opening = [packet]
        else:
            held.append(packet)
            stamps += _shown([packet]) if first or packet.pts >= first_stamp else []
            size += packet.size
    if stamps := stamps + _shown(opening):
        yield Chunk(held + opening, stamps, first, skipped)


def _shown(packets: list[Packet]) -> list[int]:
    """An edit list marks the packets that are decoded for reference only."""
    return [p.pts for p in packets if not p.is_discard and p.pts is not None]
