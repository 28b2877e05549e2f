"""More videos for the boundary model, made from the few that are labelled."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scenedet.features.picture.colour import HISTOGRAMS


class Reel(NamedTuple):
    """Consecutive shots: their features, their seconds, and their scenes as (annotators, shots)."""

    arrays: Mapping[str, NDArray]
    seconds: NDArray
    scenes: NDArray

    def take(self, shots: NDArray) -> Reel:
        arrays = {name: np.array(rows[shots], np.float32) for name, rows in self.arrays.items()}
        return Reel(arrays, self.seconds[shots], self.scenes[:, shots])


def varied(reel: Reel, rng: np.random.Generator, most_shots: int) -> Reel:
    count = len(reel.seconds)
    if count > 12 and rng.random() < 0.35:  # a short video
        length = int(np.exp(rng.uniform(np.log(6), np.log(count / 2))))
        reel = reel.take(rng.integers(count - length + 1) + np.arange(length))
    elif count > 12:
        reel = reel.take(np.flatnonzero(rng.random(count) > rng.uniform(0, 0.1)))
    if rng.random() < 0.3:
        reel = _with_reverse_shots(reel, rng, most_shots)
    if rng.random() < 0.3:
        reel = reel.take(np.arange(len(reel.seconds))[::-1])
    if rng.random() < 0.1:
        reel = _clear_and_brisk(reel, rng)
    arrays = dict(reel.arrays)
    if "embedding" in arrays:  # a weaker network
        size = arrays["embedding"].shape[1]
        arrays["embedding"] = arrays["embedding"][:, rng.permutation(size)[: size // 2 + 1]]
    pace = np.exp(rng.normal(rng.normal(0, 0.35), 0.1, len(reel.seconds)))
    return Reel(arrays, reel.seconds * pace, reel.scenes)


def _clear_and_brisk(reel: Reel, rng: np.random.Generator) -> Reel:
    """Like a magazine: short scenes that plainly differ, which the content must be able to tell."""
    scenes = reel.scenes[rng.integers(len(reel.scenes))]
    mates = (scenes[:, None] == scenes).astype(np.float32)
    mates /= mates.sum(1, keepdims=True)
    pull = rng.uniform(0.3, 0.75)
    arrays = {name: rows + pull * (mates @ rows - rows) for name, rows in reel.arrays.items()}
    return Reel(arrays, reel.seconds * np.exp(rng.uniform(-1.5, 0)), scenes[None])


def _with_reverse_shots(reel: Reel, rng: np.random.Generator, most_shots: int) -> Reel:
    """Cut like fiction, whose scenes run long by returning to set-ups that were just seen."""
    agreed = np.concatenate([[0], (np.diff(reel.scenes) != 0).mean(0) >= 0.5]).cumsum()
    scenes = agreed[-1] + 1
    eagerness = rng.uniform(0.25, 0.85, scenes) * (rng.random(scenes) < 0.7)
    after, shown = [], []
    for shot, scene in enumerate(agreed):
        recent = [s for s in range(max(shot - 3, 0), shot + 1) if agreed[s] == scene]
        after.append(shot)
        shown.append(shot)
        while len(recent) > 1 and rng.random() < eagerness[scene]:
            after.append(shot)
            shown.append(int(rng.choice([s for s in recent if s != shown[-1]])))
    start = rng.integers(max(len(after) - most_shots, 0) + 1)
    place, source = (np.array(shots[start : start + most_shots]) for shots in (after, shown))

    # A set-up never returns unchanged, so each return takes on a little of a random shot.
    is_return = np.diff(place, prepend=-1) == 0
    change = (rng.uniform(0.05, 0.5, len(place)) * is_return).astype(np.float32)[:, None]
    other = rng.integers(len(agreed), size=len(place))
    arrays = {}
    for name, rows in reel.arrays.items():
        share = change**2 if name in HISTOGRAMS else change
        arrays[name] = rows[source] + share * (rows[other] - rows[source])
    closes = np.diff(place, append=-1) != 0
    seconds = np.where(closes, reel.seconds[place], 0.7 * reel.seconds[other])
    return Reel(arrays, seconds, agreed[None, place])
