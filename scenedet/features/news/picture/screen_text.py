"""Section 4.1.6: boxes of screen text, from edges that stay in place."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

# In pixels, on a picture at most 216 high.
_STROKE = 130  # Sobel response: a step of about 35 grey levels
_LETTER_REACH, _LINE_REACH = 4, 7
_LEAST_HEIGHT, _MOST_HEIGHT = 4, 28
_LEAST_ELONGATION, _LEAST_FILL = 3.5, 0.55
_LEAST_STROKES = 1.1  # along a row, for each stretch as long as the box is high
_MOST_CLUTTER = 0.3  # edges just above and below a box, against those in it
_CLEAR_WIDTH = 0.2  # of the picture: so much text gives a likeliness of 0.63


class Box(NamedTuple):
    top: int
    bottom: int
    left: int
    right: int


def strokes(grey: NDArray) -> NDArray[np.int8]:
    """The Sobel filter for upright edges: 1 from dark to light, -1 back, and 0 for none."""
    across = grey[:, 2:].astype(np.int16) - grey[:, :-2]
    sobel = np.pad(across[:-2] + 2 * across[1:-1] + across[2:], 1)
    return (sobel > _STROKE).view(np.int8) - (sobel < -_STROKE).view(np.int8)


def text_boxes(earlier: NDArray, later: NDArray) -> list[Box]:
    """The lines of text that the `strokes` of two pictures share."""
    stable = earlier * (earlier == later)
    joined = _eroded(_dilated(stable != 0, _LETTER_REACH, 1), _LETTER_REACH, 1)
    lines = _opened(_opened(joined, _LINE_REACH, 1), 1, 0)
    if not lines.any():
        return []
    boxes = []
    for rows, columns in ndimage.find_objects(ndimage.label(lines)[0]):
        box = _trimmed(lines, Box(rows.start, rows.stop, columns.start, columns.stop))
        if _is_text(box, lines, stable):
            boxes.append(box)
    return boxes


def text_likeliness(boxes: list[Box], width: int) -> float:
    """From 0 to 1. It grows with the text, so a headline still shows beside a standing ticker."""
    return 1 - float(np.exp(-sum(box.right - box.left for box in boxes) / width / _CLEAR_WIDTH))


def _trimmed(lines: NDArray, box: Box) -> Box:
    """Without the rows that only tall letters or the background reach."""
    filled = lines[box.top : box.bottom, box.left : box.right].sum(1)
    rows = np.flatnonzero(filled >= filled.max() / 2).tolist()
    return box._replace(top=box.top + rows[0], bottom=box.top + rows[-1] + 1)


def _is_text(box: Box, lines: NDArray, stable: NDArray) -> bool:
    top, bottom, left, right = box
    height, width = bottom - top, right - left
    if not _LEAST_HEIGHT <= height <= min(_MOST_HEIGHT, width / _LEAST_ELONGATION):
        return False
    inside = stable[top:bottom, left:right]
    stroke_count = min(((inside[:, 1:] == s) & (inside[:, :-1] != s)).sum() for s in (1, -1))
    # Railings and leaves go on above and below. Text has a clear row on either side.
    reach = height // 3 + 2
    sides = (
        stable[max(top - reach, 0) : top, left:right],
        stable[bottom : bottom + reach, left:right],
    )
    clutter = max(np.count_nonzero(side, 1).min(initial=width) for side in sides)
    return bool(
        lines[top:bottom, left:right].mean() >= _LEAST_FILL
        and stroke_count >= _LEAST_STROKES * width
        and clutter <= _MOST_CLUTTER * np.count_nonzero(inside) / height
    )


def _dilated(mask: NDArray, reach: int, axis: int) -> NDArray:
    """By a line of `reach` pixels each way. Doubling shifts is far quicker than SciPy."""
    wider, done = mask.copy().swapaxes(0, axis), 0
    while done < reach:
        shift = min(done + 1, reach - done)
        wider[shift:] |= wider[:-shift]
        wider[:-shift] |= wider[shift:]
        done += shift
    return wider.swapaxes(0, axis)


def _eroded(mask: NDArray, reach: int, axis: int) -> NDArray:
    return ~_dilated(~mask, reach, axis)


def _opened(mask: NDArray, reach: int, axis: int) -> NDArray:
    return _dilated(_eroded(mask, reach, axis), reach, axis)
