"""The part of the frame that is alive. Bars and borders make any two shots look alike."""

import numpy as np
from numpy.typing import NDArray

from scenedet.media.area import WHOLE, Area
from scenedet.shots.statistics import BLACK

_PARTS, _LEAST_MOVING_PARTS = 8, 3
_CHANGE = 10  # grey levels, which a codec's noise does not reach
_LEAST_SIDE, _LEAST_AREA = 0.2, 0.08  # shares of the frame
_FILLED, _EMPTY = 0.85, 0.12  # shares of a line
_MOST_OUTSIDE = 0.35  # captions, a ticker or a clock, as a share of the box


def live_box(luma: NDArray, earlier: Area) -> Area:
    """The box in which a picture plays, in these frames of samples, amid a border that stands.

    A person before a wall has no straight edges, and a caption does not keep changing. While the
    picture stands still too, the `earlier` box holds.
    """
    parts = [part for part in np.array_split(luma[::2], _PARTS) if len(part)]
    lows, highs = np.array([p.min(0) for p in parts]), np.array([p.max(0) for p in parts])
    alive = highs.max(0) - lows.min(0) > _CHANGE
    if box := _filled_box(alive):
        area, outside = _area(*box, alive.shape), np.ones_like(alive)
        outside[box] = False
        moving = (highs - lows > _CHANGE)[:, *box].mean((1, 2)) > _EMPTY
        is_on_canvas = outside.any() and np.ptp(np.quantile(lows[0][outside], [0.1, 0.9])) < _CHANGE
        if moving.sum() >= _LEAST_MOVING_PARTS or is_on_canvas:
            return area
    inside = alive[earlier.slices(*alive.shape)]
    return earlier if alive.sum() - inside.sum() < _EMPTY * (alive.size - inside.size) else WHOLE


def lit_area(luma: NDArray) -> Area:
    """Without the borders that stay black."""
    lit = luma[::2].max(0) > BLACK + 5
    spans: list[slice] = []
    for used in (np.flatnonzero(lit.mean(1) > 0.02), np.flatnonzero(lit.mean(0) > 0.02)):
        size = lit.shape[len(spans)]
        is_wide = len(used) and used[-1] + 1 - used[0] >= 1.25 * _LEAST_SIDE * size
        spans.append(slice(used[0], used[-1] + 1) if is_wide else slice(0, size))
    return _area(spans[0], spans[1], lit.shape)


def _filled_box(alive: NDArray) -> tuple[slice, slice] | None:
    shares = alive.mean(1)
    rows = _longest_run(shares >= 0.7 * shares.max())
    columns = _longest_run(alive[rows].mean(0) > 0.7)
    if columns.stop - columns.start < _LEAST_SIDE * alive.shape[1]:
        return None
    rows = _longest_run(alive[:, columns].mean(1) > 0.7)
    inside = alive[rows, columns]
    is_box = (
        len(inside) >= _LEAST_SIDE * len(alive)
        and inside.size >= _LEAST_AREA * alive.size
        and inside.mean() > _FILLED
        and alive.sum() - inside.sum() < _MOST_OUTSIDE * inside.size
        and _has_edges(alive[:, columns].mean(1), rows)
        and _has_edges(alive[rows].mean(0), columns)
    )
    return (rows, columns) if is_box else None


def _has_edges(shares: NDArray, span: slice) -> bool:
    """A codec smears an edge over a line or two."""
    beyond = shares[: span.start][::-1], shares[span.stop :]
    return all(len(side) < 2 or side[:2].min() < _EMPTY for side in beyond)


def _longest_run(flags: NDArray) -> slice:
    starts, stops = np.flatnonzero(np.diff(np.r_[0, flags, 0])).reshape(-1, 2).T
    if not len(starts):
        return slice(0, 0)
    longest = (stops - starts).argmax()
    return slice(starts[longest], stops[longest])


def _area(rows: slice, columns: slice, shape: tuple[int, ...]) -> Area:
    height, width = shape
    edges = columns.start / width, rows.start / height, columns.stop / width, rows.stop / height
    return Area(*map(float, edges))
