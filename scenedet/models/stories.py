"""What story models share: a score for each second, of which the high peaks are boundaries."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from scenedet.features.programme import Programme
from scenedet.features.spacing import spaced_peaks
from scenedet.features.text.encoders import ENGLISH
from scenedet.features.video import Needs
from scenedet.grouping.decoder import decode_seconds
from scenedet.grouping.limits import NO_LIMITS, Limits
from scenedet.models.base import Model
from scenedet.models.settings import within
from scenedet.tasks import STORIES
from scenedet.timeline import Segmentation


@dataclass
class StorySegmenter(Model[Programme]):
    """A model for a spoken `task`. Boundaries pass `threshold`, and lie `spacing_seconds` apart."""

    threshold: float = within(0.5, 0, 1)
    spacing_seconds: float = within(6.0, 1, 3600)
    task: str = field(default=STORIES.name, kw_only=True)

    encoder: ClassVar[str] = ENGLISH  # It also makes the segments' embeddings.

    @abstractmethod
    def evidence(self, programme: Programme) -> NDArray:
        """For each second, a score from 0 to 1 that a story starts in it.

        A model with another unit also overrides `peaks`.
        """

    def calibrate(self, seen: Sequence[tuple[Programme, NDArray, NDArray]]) -> None:
        """Fit the confidence to held-out programmes, with their evidence and true boundaries."""

    def peaks(
        self, programme: Programme, scores: NDArray, threshold: float
    ) -> tuple[NDArray, NDArray]:
        """Their times and scores. A peak lies at the start of a sentence if its second has one."""
        (high,) = ((scores >= threshold) & (scores > 0)).nonzero()
        high = high[high >= self.spacing_seconds]  # The programme's start is no boundary.
        peaks = high[spaced_peaks(high, scores[high], self.spacing_seconds)]
        return programme.sentences.nearest_start(peaks + 0.5, 0.5), scores[peaks]

    def segment(
        self,
        programme: Programme,
        evidence: NDArray | None = None,
        *,
        limits: Limits = NO_LIMITS,
        fixed_seconds: Sequence[float] = (),
    ) -> Segmentation:
        if (model := self.serving(programme)) is not self:
            return model.segment(programme, limits=limits, fixed_seconds=fixed_seconds)
        scores = self.evidence(programme) if evidence is None else evidence
        from_words = not self.needs.signals
        # The first words follow no story, however late they come, and the last open none.
        first = programme.sentences.starts[:1].sum() if from_words else 0

        def inner_peaks(threshold: float) -> tuple[NDArray, NDArray]:
            seconds, sureness = self.peaks(programme, scores, threshold)
            inside = (seconds > first) & (seconds < programme.duration - self.spacing_seconds)
            return seconds[inside], sureness[inside]

        return decode_seconds(
            programme, inner_peaks, self.threshold, limits, fixed_seconds, from_words=from_words
        )

    def serving(self, programme: Programme) -> StorySegmenter:
        """Itself, or the model that stands in where it reads only words and there are none."""
        lacks_all = self.needs.words and not self.needs.signals and not programme.transcript
        return AnchorShots() if lacks_all else self


@dataclass
class AnchorShots(StorySegmenter):
    """A story starts where the anchor comes on: where the likeness to the template rises."""

    threshold: float = within(0.3, 0, 1)

    @property
    def needs(self) -> Needs:
        return Needs(signals=("anchor",))

    def evidence(self, programme: Programme) -> NDArray:
        anchor = programme.signal("anchor")
        return np.diff(anchor, prepend=anchor[:1]).clip(0, 1)
