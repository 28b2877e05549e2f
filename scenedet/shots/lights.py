"""Flicker, strobes and stage lights, which keep changing how the same picture is lit."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from scenedet.media.frames import planes

_LEAST_CHANGES = 16  # in the frames that are classified together, about half a minute
_LEVEL_STEP, _COLOUR_STEP, _SAME_EDGES = 6, 5, 0.6  # grey levels, and a correlation
_FLASH_LEVELS, _FLASH_REACH = 45, 3  # grey levels, and frames
_LEVEL, _CONTRAST, _NOISE = 120, 40, 2


def evenly_lit(thumbnails: NDArray) -> NDArray:
    """Where the light keeps changing, grey frames of one level and contrast. Others stay."""
    if _light_changes(thumbnails) < _LEAST_CHANGES:
        return thumbnails
    luma, even = planes(thumbnails)[0], np.full_like(thumbnails, 128)
    luma = luma[_outside_flashes(luma.mean((1, 2)))]
    centred = luma - luma.mean((1, 2), keepdims=True)
    contrast = np.hypot(centred.std((1, 2), keepdims=True), _NOISE)
    planes(even)[0][:] = _LEVEL + _CONTRAST * centred / contrast
    return even


def _outside_flashes(level: NDArray) -> NDArray:
    """For each frame, the latest that is no flash, which would burn out the picture."""
    darkest = sliding_window_view(np.pad(level, _FLASH_REACH, "edge"), _FLASH_REACH + 1).min(1)
    around = np.maximum(darkest[:-_FLASH_REACH], darkest[_FLASH_REACH:])
    return np.maximum.accumulate(np.arange(len(level)) * (level < around + _FLASH_LEVELS))


def _light_changes(thumbnails: NDArray) -> int:
    """The steps at which brightness or colour jumps, and the edges stay where they are."""
    luma, chroma = planes(thumbnails)
    level = np.diff(luma.mean((1, 2)))
    colour = np.abs(np.diff(chroma[..., ::2, ::2], axis=0)).mean((1, 2, 3))
    # In a fade or a dissolve, the next step is much like this one.
    is_jump = np.abs(level[:-1]) > _LEVEL_STEP + 2 * (level[1:] * np.sign(level[:-1])).clip(0)
    frames = np.flatnonzero(is_jump | (colour[:-1] > _COLOUR_STEP + 2 * colour[1:]))
    if len(frames) < _LEAST_CHANGES:
        return 0
    before, after = (np.diff(luma[at]).reshape(len(at), -1) for at in (frames, frames + 1))
    sizes = np.linalg.norm(before, axis=1) * np.linalg.norm(after, axis=1)
    return int((np.vecdot(before, after) > _SAME_EDGES * sizes).sum())
