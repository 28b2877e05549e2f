"""Shots guessed from a few pictures and from the packets, and made exact only where it matters.

Each picture stands for a guessed shot. A model groups these, the cuts that it chooses are looked
for in the frames, and a guess that proves wrong is given up before the model is asked again.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from scenedet.features.spacing import spaced_peaks
from scenedet.features.video import VideoFeatures
from scenedet.shots.events import Boundary
from scenedet.timeline import Segmentation, Shot, Transition

Look = Callable[[Sequence[range]], list[Boundary]]
"""Finds the transitions in rising stretches of frames."""

_STEP_SECONDS, _LEAST_APART_SECONDS, _MOST_GAP_SECONDS = 7.0, 2.5, 12.0
_FULL_PACE_SECONDS = 300  # A shorter video gets its pictures closer together.
_SAME_COLOURS = 0.6  # the share of two histograms that one shot has in common
_MOST_ALIKE_CUTS, _ENOUGH_CUTS = 0.8, 5  # a quantile of the likeness across signs of cuts
_NEAR_SECONDS, _MARGIN_SECONDS = 0.5, 1.0
_PATIENT_ROUNDS = 4


def sampled_frames(seconds: NDArray, is_key: NDArray, signs: NDArray) -> NDArray:
    """A keyframe or a few between each two signs of a cut, and other frames where they are rare."""
    pace = float(np.clip(seconds[-1] / _FULL_PACE_SECONDS, 0.2, 1))
    keys, lengths = np.flatnonzero(is_key), dict[int, float]()
    for start, stop in pairwise(np.unique([0, *np.flatnonzero(signs), len(signs)])):
        if len(own := keys[keys.searchsorted(start) : keys.searchsorted(stop)]):
            length = seconds[stop] - seconds[start]
            count = max(round(length / (_STEP_SECONDS * pace)), 1)
            aims = start + (np.arange(count) + 0.5) * (stop - start) / count
            lengths |= dict.fromkeys(own[np.searchsorted((own[:-1] + own[1:]) / 2, aims)], length)
    frames = np.array([*lengths], np.int64)
    weights = np.array([*lengths.values()])
    frames = frames[spaced_peaks(seconds[frames], weights, _LEAST_APART_SECONDS * pace)]
    between = []
    for a, b in pairwise([0, *frames, len(signs) - 1]):
        most = _MOST_GAP_SECONDS * (pace if signs[a + 1 : b].any() else 1)
        between.append(np.linspace(a, b, int((seconds[b] - seconds[a]) / most) + 2)[1:-1])
    return np.unique(np.concatenate([frames, *between]).astype(int))


def _look_alike(whole: VideoFeatures, is_signed: NDArray) -> NDArray:
    """Whether each two neighbouring samples may be of one shot."""
    colours = whole.array("rgb", "hue")
    is_alike = np.minimum(colours[:-1], colours[1:]).sum(1) > _SAME_COLOURS
    if "embedding" in whole.arrays and is_signed.sum() >= _ENOUGH_CUTS:
        rows = whole.array("embedding")
        rows /= np.linalg.norm(rows, axis=1, keepdims=True) + 1e-9
        cosines = np.vecdot(rows[:-1], rows[1:])
        is_alike |= cosines > np.quantile(cosines[is_signed], _MOST_ALIKE_CUTS)
    return is_alike


class Skim:
    """`whole` is the video as one shot, with a row of its arrays for each of the `samples`."""

    def __init__(self, whole: VideoFeatures, samples: NDArray, signs: NDArray, look: Look) -> None:
        self._whole, self._samples, self._look = whole, samples, look
        self._seconds, self._found = whole.frames, dict[int, Transition]()
        self._rate = (len(self._seconds) - 1) / self._seconds[-1]
        is_signed = np.diff(np.cumsum(signs > 0)[samples]) > 0
        is_alike = _look_alike(whole, is_signed)
        # By the number of the sample that comes after it: where a cut is, or is guessed to be.
        self._edges: dict[int, int] = {}
        self._signed, self._exact = set[int](), set[int]()
        for number, (before, after) in enumerate(pairwise(samples.tolist()), 1):
            if is_signed[number - 1]:
                self._edges[number] = before + 1 + int(signs[before + 1 : after + 1].argmax())
                self._signed.add(number)
            elif not is_alike[number - 1]:
                self._edges[number] = (before + after + 1) // 2

    def scenes(self, segment: Callable[[VideoFeatures], Segmentation]) -> Segmentation:
        """What `segment` makes of the guessed shots, once each of its boundaries is exact."""
        rounds = 0
        while True:
            result, rounds = segment(self.video), rounds + 1
            starts = {scene.start_frame for scene in result.segments}
            guesses = {
                number: shot
                for number, shot in zip(self._edges, result.shots[1:], strict=True)
                if number not in self._exact
            }
            if not (chosen := [n for n, shot in guesses.items() if shot.start_frame in starts]):
                return self._with_exact_shots(result)
            # Each round reads the packets again, so later ones look at ever more of the rivals.
            rivals = sorted(guesses, key=lambda number: -(guesses[number].score or 0))
            self._settle({*chosen, *rivals[: int(4 ** (rounds - _PATIENT_ROUNDS - 1))]})

    @property
    def video(self) -> VideoFeatures:
        firsts = [0, *self._edges]
        counts = np.diff([*firsts, len(self._samples)])[:, None]
        arrays = {
            name: (np.add.reduceat(rows, firsts, dtype=np.float32) / counts).astype(np.float32)
            for name, rows in self._whole.arrays.items()
        }
        shots = self._shots([*self._edges.values()], {})
        listed = Segmentation.of_shots("", self._whole.shots.frame_rate, shots)  # type: ignore[arg-type]
        guessed = replace(self._whole.shots, segments=listed.segments, shots=shots)
        return replace(self._whole, shots=guessed, arrays=arrays)

    def _settle(self, numbers: set[int]) -> None:
        """Look close to a sign first, and then between the two samples."""
        near, margin = (round(self._rate * s) + 3 for s in (_NEAR_SECONDS, _MARGIN_SECONDS))
        signed = [self._edges[number] for number in numbers & self._signed]
        self._look_at([(frame - near, frame + near) for frame in signed], are_cuts_only=True)
        lost = [number for number in sorted(numbers) if not self._placed(number)]
        self._look_at([(self._samples[n - 1] - margin, self._samples[n] + margin) for n in lost])
        for number in lost:
            if not self._placed(number):
                del self._edges[number]

    def _look_at(self, spans: list[tuple[int, int]], are_cuts_only: bool = False) -> None:
        """A short stretch may hold only a part of a gradual transition."""
        is_wanted = np.zeros(len(self._seconds) - 1, bool)
        for start, stop in spans:
            is_wanted[max(start, 0) : stop] = True
        edges = np.flatnonzero(np.diff(is_wanted, prepend=False, append=False)).reshape(-1, 2)
        for frame, opening in (
            self._look([range(*each) for each in edges.tolist()]) if spans else ()
        ):
            if opening.kind == "cut" or not are_cuts_only:
                self._found.setdefault(frame, opening)

    def _placed(self, number: int) -> bool:
        before, after = self._samples[number - 1 : number + 1]
        if found := [frame for frame in self._found if before < frame <= after]:
            self._edges[number] = min(found, key=lambda frame: abs(frame - self._edges[number]))
            self._exact.add(number)
        return bool(found)

    def _with_exact_shots(self, result: Segmentation) -> Segmentation:
        scores = {shot.start_frame: shot.score for shot in result.shots}
        shots = self._shots(sorted(self._found), dict.fromkeys(self._found, 0.0) | scores)
        return replace(result, shots=shots, partial_shots=True)

    def _shots(self, cuts: list[int], scores: Mapping[int, float | None]) -> tuple[Shot, ...]:
        seconds = self._seconds
        return tuple(
            Shot(float(seconds[a]), float(seconds[b]), a, b, self._found.get(a), scores.get(a))
            for a, b in pairwise([0, *cuts, len(seconds) - 1])
        )
