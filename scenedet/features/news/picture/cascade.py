"""Run a boosted cascade of local binary patterns over every window of a picture at once.

The cascade is OpenCV's for frontal faces. scikit-image's search with it scales the patterns
instead of the picture, one window at a time, which is slower and misses plain faces.
"""

from functools import cache, lru_cache
from typing import NamedTuple
from xml.etree import ElementTree

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from scenedet.weights import FOLDER

WINDOW = 24
_SCALE_STEP = 1.15
_DENSE_STAGES = 2  # while most windows are left, slices beat picking them out
_COARSE_STAGES = 17  # these see every other pixel; around what passes them, every pixel is tried
# A pattern's bits run clockwise from the top left of its 3 x 3 cells.
_BITS = np.array([128, 64, 32, 1, 0, 16, 2, 4, 8], np.uint8)[:, None]


class _Stage(NamedTuple):
    rows: NDArray  # (patterns, 4, 4): the corners of each pattern's cells, within the window
    columns: NDArray
    votes: NDArray  # (patterns, 256)
    threshold: float


class _Layout(NamedTuple):
    """Where each scale of a picture lies on one canvas, and the windows on it."""

    levels: list[tuple[int, int, int, int]]  # top, left, width, height
    level_at: NDArray  # for a window's corner at each pixel: its level, or -1 if it does not fit
    starts: NDArray  # the corners at even rows and columns, as flat indices
    half_starts: NDArray  # the same, on a canvas of only those rows and columns


def matching_windows(grey: Image.Image) -> NDArray:
    """The centre's x and y and the side, in pixels, of each square that passes every stage."""
    if min(grey.size) < WINDOW:
        return np.zeros((0, 3))
    layout, stages = _layout(*grey.size), _stages()
    # Sums wrap around, and their differences are right all the same: no cell holds 257 pixels.
    integral = _pyramid(grey, layout).cumsum(0, np.uint16).cumsum(1, np.uint16)
    stride = integral.shape[1]
    starts = layout.starts[_pass_densely(integral, layout.half_starts, stages[:_DENSE_STAGES])]
    starts = _passing(integral, starts, stages[_DENSE_STAGES:_COARSE_STAGES])
    around = (np.arange(-1, 2)[:, None] * stride + np.arange(-1, 2)).ravel()
    starts = np.unique((starts[:, None] + around).clip(0))
    starts = _passing(integral, starts[layout.level_at.take(starts) >= 0], stages)
    level = layout.level_at.take(starts)
    top, left = np.array(layout.levels)[level, :2].T
    x, y = starts % stride - left + WINDOW / 2, starts // stride - top + WINDOW / 2
    return (np.stack([x, y, np.full(len(x), WINDOW)]) * _SCALE_STEP**level).T


def _pass_densely(integral: NDArray, half_starts: NDArray, stages: list[_Stage]) -> NDArray:
    """With the canvas split by parity, one corner of all even windows is one slice."""
    planes = np.stack([integral[y::2, x::2] for y in (0, 1) for x in (0, 1)])
    slices = np.lib.stride_tricks.sliding_window_view(planes.ravel(), half_starts[-1] + 1)
    left = np.arange(len(half_starts))
    for stage in stages:
        corners = 2 * (stage.rows % 2) + stage.columns % 2, stage.rows // 2, stage.columns // 2
        patterns = _patterns(slices[np.ravel_multi_index(corners, planes.shape)])
        left = left[_passes(stage, patterns.take(half_starts[left], 1))]
    return left


def _passing(integral: NDArray, starts: NDArray, stages: list[_Stage]) -> NDArray:
    for stage in stages:
        if len(starts):
            offsets = stage.rows * integral.shape[1] + stage.columns
            starts = starts[_passes(stage, _patterns(integral.take(offsets[..., None] + starts)))]
    return starts


def _passes(stage: _Stage, patterns: NDArray) -> NDArray[np.bool_]:
    rows = 256 * np.arange(len(patterns))[:, None]
    return stage.votes.take(patterns + rows).sum(0) >= stage.threshold


def _patterns(corners: NDArray) -> NDArray[np.uint8]:
    """Which of eight cells are at least as bright as the one between them, as a byte."""
    strips = corners[:, 1:] - corners[:, :-1]
    cells = (strips[:, :, 1:] - strips[:, :, :-1]).reshape(len(corners), 9, -1)
    return ((cells >= cells[:, 4:5]).view(np.uint8) * _BITS).sum(1, np.uint8)


def _pyramid(grey: Image.Image, layout: _Layout) -> NDArray[np.uint8]:
    canvas, scaled = np.zeros(layout.level_at.shape, np.uint8), [grey]
    for top, left, width, height in layout.levels:
        # From a level at most twice as large: quicker than from the first, and as sharp.
        larger = scaled[max(len(scaled) - 4, 0)]
        scaled.append(larger.resize((width, height), Image.Resampling.BILINEAR))
        canvas[top + 1 : top + 1 + height, left + 1 : left + 1 + width] = np.asarray(scaled[-1])
    return canvas


@lru_cache(8)
def _layout(width: int, height: int) -> _Layout:
    """Levels stand side by side where they fit, and otherwise start a new shelf."""
    stride = width // 2 * 2 + 2
    levels: list[tuple[int, int, int, int]] = []
    top = left = bottom = 0
    while min(width, height) / (scale := _SCALE_STEP ** len(levels)) >= WINDOW:
        across, down = round(width / scale), round(height / scale)
        if left + across >= stride:
            top, left = bottom, 0
        levels.append((top, left, across, down))
        left, bottom = left + across // 2 * 2 + 2, max(bottom, top + down // 2 * 2 + 2)
    level_at = np.full((bottom, stride), -1, np.int8)
    for level, (top, left, across, down) in enumerate(levels):
        level_at[top : top + down - WINDOW + 1, left : left + across - WINDOW + 1] = level
    y, x = np.nonzero(level_at[::2, ::2] >= 0)
    return _Layout(levels, level_at, 2 * (y * stride + x), y * stride // 2 + x)


@cache
def _stages() -> list[_Stage]:
    file = FOLDER / "faces" / "lbpcascade_frontalface.xml"
    root = ElementTree.fromstring(file.read_bytes())

    def numbers(parent: ElementTree.Element, path: str) -> NDArray:
        return np.array([(node.text or "").split() for node in parent.iterfind(path)], float)

    cells = numbers(root, ".//rect").astype(int)
    down, across = np.mgrid[:4, :4]
    stages = []
    for stage in root.iterfind(".//stages/_"):
        nodes, leaves = (
            numbers(stage, ".//internalNodes").astype(int),
            numbers(stage, ".//leafValues"),
        )
        x, y, width, height = cells[nodes[:, 2]].T[..., None, None]
        chosen = np.unpackbits(nodes[:, 3:].astype("<i4").view(np.uint8), 1, bitorder="little")
        votes = np.where(chosen, leaves[:, :1], leaves[:, 1:]).astype(np.float32)
        threshold = numbers(stage, "stageThreshold").item() - 1e-5
        stages.append(_Stage(y + down * height, x + across * width, votes, threshold))
    return stages
