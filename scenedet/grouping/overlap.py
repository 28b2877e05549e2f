"""From boundary probabilities to the segmentation with the best expected overlap with the truth.

A threshold ignores that M_iou forgives a boundary one short shot off and punishes a lost scene.
Here each possible segment is valued by its expected intersection over union with the true scene
at its middle, and dynamic programming picks the best tiling. Time and memory are linear.
"""

import numpy as np
from numpy.typing import NDArray

from scenedet.grouping.limits import Limits
from scenedet.grouping.paths import SegmentGraph

# M_iou is about V/2m + V/2n for m predicted and n true scenes whose overlaps sum to V. One more
# predicted scene therefore pays off when it adds more to V than about half of M_iou.
PRICE = 0.33
_FAIR_PROBABILITY = 0.25  # a boundary that is this likely gets nothing from `firmness`
# Two neighbouring cuts are often rivals for one change. In labelled films and documentaries both
# are boundaries a quarter to half as often as their probabilities suggest.
_LONE_UNIT_COST = 0.15
_REACH = 48
_THINNING = 4
_SAMPLES = 34
_SAMPLE_STEP = 21  # with _SAMPLES, a Fibonacci lattice: evenly spread pairs of quantiles
_TOLERANCE_SECONDS = 1e-6


def best_overlap(
    edge_seconds: NDArray,
    probabilities: NDArray,
    limits: Limits | None = None,
    *,
    price: float = PRICE,
    firmness: float = 0.0,
    costs: NDArray | None = None,
    is_fixed: NDArray | None = None,
) -> list[int] | None:
    """The units that start a segment, or None if no tiling keeps the limits.

    `edge_seconds` has the n + 1 edges of n units. `probabilities` has a number for each of the
    n - 1 inner edges. So have `costs`, which are charged for a boundary there, and `is_fixed`,
    which demands one. `firmness` pays for a boundary's own probability. Without it, unlikely cuts
    that merely divide a doubtful stretch evenly are taken, and the least change moves them. It also
    charges a little for a segment of one unit.
    """
    limits = limits or Limits()
    first, last = _possible_segments(edge_seconds, probabilities, limits)
    if is_fixed is not None:
        passed = np.pad(is_fixed, 1).cumsum()
        spans_none = passed[last - 1] == passed[first]
        first, last = first[spans_none], last[spans_none]

    def graph(beliefs: NDArray) -> SegmentGraph:
        value = _expected_overlap(edge_seconds, beliefs, first, last)
        value += firmness * np.pad(beliefs - _FAIR_PROBABILITY, 1)[last]
        value -= min(firmness, _LONE_UNIT_COST) * (last - first == 1)
        if costs is not None:
            value -= np.pad(costs, 1)[last]
        return SegmentGraph(len(edge_seconds), first, last, value)

    # Overlap with the scenes that the model believes in says little about segments much longer
    # or shorter than those, so a wish for another scale first moves the beliefs to that scale.
    duration = edge_seconds[-1] - edge_seconds[0]
    natural = probabilities.sum() + 1
    wanted = max(natural * limits.detail, duration / limits.longest)
    if limits.shortest:
        wanted = min(wanted, duration / limits.shortest)
    beliefs = probabilities if wanted == natural else _expecting(probabilities, wanted)
    path = (scaled := graph(beliefs)).best_path(price)
    if path and limits.detail != 1:  # Scaled beliefs alone give only roughly that many.
        usual = len(graph(probabilities).best_path(price) or path) - 1
        path = scaled.best_path_of(max(round(usual * limits.detail), 1)) or path
    if path is not None and not limits.fewest <= len(path) - 1 <= limits.most:
        count = int(np.clip(len(path) - 1, limits.fewest, limits.most))
        path = graph(_expecting(probabilities, count)).best_path_of(count)
    return None if path is None else path[:-1]


def _expecting(probabilities: NDArray, scenes: float) -> NDArray:
    """Scale all odds alike, so that the expected number of scenes is `scenes`."""
    clipped = probabilities.clip(1e-9, 1 - 1e-6)
    odds = clipped / (1 - clipped)
    low, high = -30.0, 30.0
    for _ in range(30):
        middle = (low + high) / 2
        scaled = odds / (odds + np.exp(-middle))
        low, high = (middle, high) if scaled.sum() + 1 < scenes else (low, middle)
    return scaled


def _possible_segments(
    edge_seconds: NDArray, probabilities: NDArray, limits: Limits
) -> tuple[NDArray, NDArray]:
    """Every segment of up to `_REACH` units, and longer ones between ever likelier edges."""
    strength = np.pad(probabilities, 1, constant_values=np.inf)
    kept = np.arange(len(edge_seconds))
    firsts, lasts, shortest_step = [], [], 1
    while True:
        for step in range(shortest_step, min(_REACH + 1, len(kept))):
            seconds = edge_seconds[kept[step:]] - edge_seconds[kept[:-step]]
            allowed = (seconds >= limits.shortest - _TOLERANCE_SECONDS) & (
                seconds <= limits.longest + _TOLERANCE_SECONDS
            )
            firsts.append(kept[:-step][allowed])
            lasts.append(kept[step:][allowed])
        if len(kept) <= _REACH + 1:
            break
        groups = np.pad(kept, (0, -len(kept) % _THINNING), "edge").reshape(-1, _THINNING)
        kept = groups[np.arange(len(groups)), strength[groups].argmax(1)]
        shortest_step = _REACH // _THINNING - 1
    first, last = np.concatenate(firsts), np.concatenate(lasts)
    order = np.argsort(last, kind="stable")
    return first[order], last[order]


def _expected_overlap(
    edge_seconds: NDArray, probabilities: NDArray, first: NDArray, last: NDArray
) -> NDArray:
    """Mean IoU of each segment with the true scene at its middle, boundaries being independent."""
    hazard = np.concatenate([[0], -np.log1p(-probabilities.clip(0, 1 - 1e-6))]).cumsum()
    start, end = edge_seconds[first], edge_seconds[last]
    middle = np.searchsorted(edge_seconds[1:-1], (start + end) / 2, "right")
    waits = -np.log1p(-(np.arange(_SAMPLES) + 0.5) / _SAMPLES)
    total = np.zeros(len(first))
    for sample, wait_before in enumerate(waits):
        wait_after = waits[sample * _SAMPLE_STEP % _SAMPLES]
        true_start = edge_seconds[np.searchsorted(hazard, hazard - wait_before)][middle]
        true_end = edge_seconds[np.searchsorted(hazard, hazard + wait_after)][middle]
        shared = np.minimum(end, true_end) - np.maximum(start, true_start)
        total += shared / (np.maximum(end, true_end) - np.minimum(start, true_start) + 1e-9)
    return total / _SAMPLES
