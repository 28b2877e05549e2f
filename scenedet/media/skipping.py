"""Leave out frames that no other frame refers to, where the picture is calm.

A left-out frame's thumbnail is blended from its neighbours. Wherever those neighbours differ enough
for a cut to lie between them, the frames are decoded after all, so cuts stay exact.
"""

from collections.abc import Sequence

import numpy as np
from av import Packet
from numpy.typing import NDArray

from scenedet.media.frames import planes

CODECS = {"h264", "hevc"}
_SMALL = 0.05  # of the last keyframe's size: such a packet adds little to its neighbours
_ANY_CHANGE, _SUDDEN_CHANGE, _SUDDENNESS = 0.3, 0.05, 2.5
_LONGEST_GAP = 4


def skippable(packets: Sequence[Packet]) -> set[int]:
    """The stamps of the frames that the decoder may drop, if it finds that none refers to them."""
    stamps, limit = set(), 0.0
    for packet in packets:
        if packet.is_keyframe:
            limit = _SMALL * packet.size
        elif packet.size < limit and packet.pts is not None:
            stamps.add(packet.pts)
    return stamps


def doubtful(thumbnails: NDArray, decoded: NDArray) -> NDArray:
    """The left-out frames that have to be decoded. `decoded` lists the rows that are filled."""
    luma, chroma = planes(thumbnails[decoded])
    contrast = np.abs(luma - luma.mean((1, 2), keepdims=True)).mean((1, 2))
    change = np.abs(np.diff(luma, axis=0)).mean((1, 2)) / (1 + (contrast[1:] + contrast[:-1]) / 2)
    # A cut between plain colours may show in the chroma alone.
    change += np.abs(np.diff(chroma, axis=0)).mean((1, 2, 3)) / 50
    gaps = np.diff(decoded)
    rates = np.pad(change / gaps, 1)
    sudden = (change > _SUDDEN_CHANGE) & (change > _SUDDENNESS * np.maximum(rates[:-2], rates[2:]))
    unsafe = np.pad(
        sudden | (change > _ANY_CHANGE) | (gaps > _LONGEST_GAP), 1, constant_values=True
    )
    missing = np.setdiff1d(np.arange(len(thumbnails)), decoded)
    return missing[unsafe[np.searchsorted(decoded, missing)]]


def blend_missing(thumbnails: NDArray, decoded: NDArray) -> None:
    missing = np.setdiff1d(np.arange(len(thumbnails)), decoded)
    following = np.searchsorted(decoded, missing)
    before, after = decoded[following - 1], decoded[following]
    share = ((missing - before) / (after - before)).astype(np.float32)[:, None]
    thumbnails[missing] = thumbnails[before] + share * (thumbnails[after] - thumbnails[before])
