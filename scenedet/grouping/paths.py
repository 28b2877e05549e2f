"""The best contiguous segmentation, as the best path through a graph of possible segments."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

_BISECTIONS = 22


class SegmentGraph:
    """Segments from edge `first[i]` to edge `last[i]`, each worth `value[i]`. Sorted by `last`."""

    def __init__(self, edges: int, first: NDArray, last: NDArray, value: NDArray) -> None:
        self._edges = edges
        bounds = np.searchsorted(last, np.arange(1, edges + 1))
        self._arrivals = [
            (edge, first[low:high], value[low:high])
            for edge, (low, high) in enumerate(pairwise(bounds), 1)
            if high > low
        ]

    def best_path(self, price: float) -> list[int] | None:
        """The edges of the path with the greatest value, less `price` for each segment."""
        total = np.full(self._edges, -np.inf)
        total[0] = 0
        previous = [0] * self._edges
        for edge, first, value in self._arrivals:
            options = total[first] + value
            choice = options.argmax()
            total[edge], previous[edge] = options[choice] - price, first[choice]
        if total[-1] == -np.inf:
            return None
        path = [self._edges - 1]
        while path[-1]:
            path.append(int(previous[path[-1]]))
        return path[::-1]

    def best_path_of(self, count: int) -> list[int] | None:
        """A path of exactly `count` segments, found by bisecting the price of a segment."""
        # Prices are bisected through sinh, which is fine near 0 and still reaches prices at
        # which only the number of segments matters.
        cheap, dear = -16.0, 16.0
        fine, coarse = self.best_path(np.sinh(cheap)), self.best_path(np.sinh(dear))
        if fine is None or coarse is None or not len(coarse) <= count + 1 <= len(fine):
            return None
        for _ in range(_BISECTIONS):
            middle = (cheap + dear) / 2
            path = self.best_path(np.sinh(middle))
            assert path is not None
            if len(path) == count + 1:
                return path
            if len(path) > count + 1:
                cheap, fine = middle, path
            else:
                dear, coarse = middle, path
        return _splice(fine, coarse, count)


def _splice(fine: list[int], coarse: list[int], count: int) -> list[int]:
    """Follow `fine`, then switch to `coarse` so that there are `count` segments.

    Ties in value can make every price skip the count. The switch is made where a fine segment
    lies inside a coarse one, so the joining segment's length is between those two lengths and
    keeps any length limit that both paths keep. Such a place exists for each count between theirs.
    """
    if len(coarse) == count + 1:
        return coarse
    for index, (start, end) in enumerate(pairwise(fine)):
        rest = int(np.searchsorted(coarse, start, "right"))
        if end <= coarse[rest] and index + len(coarse) - rest == count:
            return fine[: index + 1] + coarse[rest:]
    raise AssertionError("the count is not between those of the two paths")
