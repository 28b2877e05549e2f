"""Draw balanced shot pairs, in memory that grows with the shots and not with the pairs."""

import numpy as np
from numpy.typing import NDArray


class PairSampler:
    """Pairs among shots in order, given each one's scene, video and place in the video.

    Positives are uniform over the pairs within a scene. Negatives are uniform over the other pairs
    within a video, or over those of them that are at most `window_shots` apart.
    """

    def __init__(
        self, scenes: NDArray, videos: NDArray, shots: NDArray, window_shots: int | None
    ) -> None:
        longest = int(shots.max()) + 1
        reach = min(window_shots or longest, longest)
        scene_keys = videos * (int(scenes.max()) + 1) + scenes
        places = videos * 2 * longest + shots
        self._scene_stop = np.searchsorted(scene_keys, scene_keys, "right")
        # A pair is counted at its earlier shot.
        self._positives = self._scene_stop - np.arange(len(shots)) - 1
        near_stop = np.searchsorted(places, places + reach, "right")
        self._negatives = (near_stop - self._scene_stop).clip(0)
        self._totals = self._positives.cumsum(), self._negatives.cumsum()

    @property
    def has_both_kinds(self) -> bool:
        return all(total[-1] > 0 for total in self._totals)

    def draw(self, rng: np.random.Generator, pairs: int) -> NDArray:
        """Indices as (2, pairs). The first half of the pairs share a scene."""
        halves = []
        for count, total, is_positive in zip(
            (pairs // 2, pairs - pairs // 2), self._totals, (True, False), strict=True
        ):
            ticket = rng.integers(total[-1], size=count)
            first = np.searchsorted(total, ticket, "right")
            offset = total[first] - ticket - 1
            halves.append([first, offset + (first + 1 if is_positive else self._scene_stop[first])])
        return np.concatenate(halves, 1)
