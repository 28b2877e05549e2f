"""From frames, pictures and labels to one value a second."""

import numpy as np
from numpy.typing import NDArray


def per_second(
    values: NDArray, edge_seconds: NDArray, count: int, *, most: bool = False
) -> NDArray:
    """The mean over time, or the `most`, of the frames that are on screen in each second."""
    edges = np.arange(count + 1).clip(max=edge_seconds[-1])
    if most:
        shown = np.searchsorted(edge_seconds[1:-1], edges[:-1], "right")
        last = np.searchsorted(edge_seconds[1:-1], edges[1:])  # It may stay into the next second.
        return np.maximum(np.maximum.reduceat(values, shown), values[last])
    total = np.concatenate([[0], np.cumsum(values * np.diff(edge_seconds))])
    return np.diff(np.interp(edges, edge_seconds, total)) / np.diff(edges).clip(1e-9)


def nearest(frames: NDArray, edge_seconds: NDArray, count: int) -> NDArray:
    """Which of the rising `frames` is nearest to the one on screen in the middle of each second."""
    shown = np.searchsorted(edge_seconds[1:-1], np.arange(count) + 0.5, "right")
    return np.searchsorted((frames[1:] + frames[:-1]) / 2, shown)


def by_falling_share(labels: NDArray) -> NDArray[np.int32]:
    """Renumbered so that 0 is the commonest, in any programme. Negative labels become -1."""
    counts = np.bincount(labels[labels >= 0])
    ranks = np.argsort(np.argsort(-counts, kind="stable"))
    return np.append(ranks, -1)[labels.clip(-1)].astype(np.int32)


def evenly(rows: NDArray, most: int) -> NDArray:
    """At most so many rows, evenly spaced."""
    return rows[:: max(-(-len(rows) // most), 1)]
