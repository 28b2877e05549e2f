"""The model behind `scenedet stories` and `scenedet chapters`. Its unit is the sentence."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from scenedet.errors import ScenedetError
from scenedet.features.programme import Programme
from scenedet.features.text.encoders import MULTILINGUAL
from scenedet.features.video import Needs
from scenedet.grouping.peaks import evenly_chosen, pooled_peaks
from scenedet.models.base import check_weights
from scenedet.models.settings import within
from scenedet.models.stories import StorySegmenter
from scenedet.models.topics.inputs import Inputs, programme_inputs
from scenedet.models.topics.network import boundary_logits, weight_shapes
from scenedet.models.topics.scaling import SCALING_SHAPES, fitted_scaling, scaled
from scenedet.models.topics.staging import staging_logits
from scenedet.tasks import task_named
from scenedet.timeline import Segmentation

_USUAL_TALK_SECONDS, _GROWTH = 900, 0.2  # Segments are a third longer in an hour than in that.
_PRIOR_PROGRAMMES = 2
_FAINTEST = 0.002
_LEAST_CALIBRATED = 200


@dataclass
class Topics(StorySegmenter):
    """An ensemble of `members` networks, each with `width` channels. `pace` lets it read times.

    In a programme of 15 minutes, a segment usually lasts `usual_seconds`, which training measures.
    `count_pull` draws the expected number of segments toward what that implies, and `evenness` is
    the price of a segment of another length. A boundary's confidence is its probability, with the
    logit multiplied by `confidence_slope` and moved by `confidence_shift`.
    """

    members: int = within(2, 1, 16)
    width: int = within(48, 1, 256)
    pace: bool = True
    usual_seconds: float = within(120.0, 1, 36000)
    count_pull: float = within(0.0, 0, 1)
    evenness: float = within(0.0, 0, 10)
    confidence_slope: float = within(1.0, 0.01, 100)
    confidence_shift: float = within(0.0, -100, 100)

    encoder = MULTILINGUAL

    def __post_init__(self) -> None:
        self.weights: dict[str, NDArray] = {}
        self._scaling: dict[str, NDArray] = {}

    @property
    def needs(self) -> Needs:
        return Needs(words=True)

    def prepare(
        self, programmes: Sequence[Programme], truths: Sequence[Segmentation], seed: int
    ) -> None:
        if not (spoken := [each for each in programmes if each.transcript]):
            raise ScenedetError("model=topics reads words, and no training programme has any")
        self._scaling = self._scaling or fitted_scaling([*map(programme_inputs, spoken)])
        lengths = [t.duration / len(t.segments) / _growth(t.duration) for t in truths]
        usual = np.exp(np.log([*lengths, *[self.usual_seconds] * _PRIOR_PROGRAMMES]).mean())
        self.usual_seconds = round(float(usual.clip(1, 36000)), 1)

    def scaled(self, inputs: Inputs) -> Inputs:
        return scaled(inputs._replace(pace=inputs.pace * self.pace), self._scaling)

    def evidence(self, programme: Programme) -> NDArray:
        """For each sentence, the probability that a segment starts with it."""
        if (count := len(programme.sentences)) < 2:
            return np.zeros(count)
        inputs = self.scaled(programme_inputs(programme))
        logits = boundary_logits(self.weights, inputs, np.zeros(count, int)).mean(0)
        logits = logits + staging_logits(programme)
        usual = max(programme.duration, 1) / self._usual(programme)
        logits += self.count_pull * np.log(usual / _probability(logits[1:]).sum().clip(1e-6))
        return np.append(0, _probability(logits[1:]))

    def peaks(
        self, programme: Programme, scores: NDArray, threshold: float
    ) -> tuple[NDArray, NDArray]:
        """Below its own threshold it gives every peak, for the user's limits to choose among."""
        seconds, mass, chance = self._pooled(programme, scores)
        if self.evenness and threshold >= self.threshold:
            usual, end = self._usual(programme), programme.duration
            chosen = evenly_chosen(seconds, mass - threshold, end, usual, self.evenness)
        else:
            (chosen,) = (mass >= threshold).nonzero()
        logits = self.confidence_slope * _logit(chance[chosen]) + self.confidence_shift
        return seconds[chosen], _probability(logits)

    def calibrate(self, seen: Sequence[tuple[Programme, NDArray, NDArray]]) -> None:
        """Platt's scaling: the chance that a true boundary lies within the task's tolerance."""
        from sklearn.linear_model import LogisticRegression

        reach, logits, is_right = task_named(self.task).tolerance_seconds, [], []
        for programme, scores, true in seen:
            seconds, mass, chance = self._pooled(programme, scores)
            shown = mass >= self.threshold / 2
            logits += [*_logit(chance[shown])]
            is_right += [*(np.abs(seconds[shown, None] - true) <= reach).any(1)]
        if len(logits) >= _LEAST_CALIBRATED and 0 < sum(is_right) < len(is_right):
            line = LogisticRegression().fit(np.array(logits)[:, None], is_right)
            self.confidence_slope = round(max(line.coef_.item(), 0.01), 3)
            self.confidence_shift = round(line.intercept_.item(), 3)

    def _pooled(self, programme: Programme, scores: NDArray) -> tuple[NDArray, NDArray, NDArray]:
        starts, reach = programme.sentences.starts, task_named(self.task).tolerance_seconds
        peaks, mass, chance = pooled_peaks(starts, scores, reach, self.spacing_seconds, _FAINTEST)
        inside = starts[peaks] >= self.spacing_seconds
        return starts[peaks[inside]], mass[inside], chance[inside]

    def _usual(self, programme: Programme) -> float:
        return self.usual_seconds * _growth(programme.duration)

    def shapes(self) -> dict[str, tuple[int, ...]]:
        return weight_shapes(self.members, self.width)

    def tensors(self) -> dict[str, NDArray]:
        return self._scaling | self.weights

    def restore(self, tensors: Mapping[str, NDArray]) -> None:
        check_weights(tensors, self.shapes() | SCALING_SHAPES)
        self._scaling = {name: tensors[name] for name in SCALING_SHAPES}
        self.weights = {name: tensors[name] for name in self.shapes()}


def _growth(duration: float) -> float:
    return (max(duration, 1) / _USUAL_TALK_SECONDS) ** _GROWTH


def _probability(logits: NDArray) -> NDArray:
    return 0.5 + np.tanh(logits / 2, dtype=float) / 2


def _logit(probabilities: NDArray) -> NDArray:
    kept = probabilities.clip(0.01, 0.99)
    return np.log(kept / (1 - kept))
