"""What story models share: a score for each second, of which the high peaks are boundaries."""

from abc import abstractmethod
from dataclasses import dataclass

from numpy.typing import NDArray

from scenedet.features.programme import Programme
from scenedet.grouping.peaks import spaced_peaks
from scenedet.models.base import Model
from scenedet.timeline import Segmentation


@dataclass
class StorySegmenter(Model[Programme]):
    """A story model. Boundaries score at least `threshold`, and are `spacing_seconds` apart."""

    threshold: float = 0.5
    spacing_seconds: float = 8.0

    task = "stories"

    @abstractmethod
    def evidence(self, programme: Programme) -> NDArray:
        """For each second, a score from 0 to 1 that a story starts in it."""

    def segment(self, programme: Programme, evidence: NDArray | None = None) -> Segmentation:
        scores = self.evidence(programme) if evidence is None else evidence
        (high,) = (scores >= self.threshold).nonzero()
        high = high[high > 0]
        peaks = high[spaced_peaks(high, scores[high], self.spacing_seconds)]
        return programme.stories(peaks + 0.5, scores[peaks])
