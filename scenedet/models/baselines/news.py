"""Story baselines: one that ignores the content, and one that looks for the anchor alone."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from scenedet.features.programme import Programme
from scenedet.features.video import Needs
from scenedet.models.settings import within
from scenedet.models.stories import StorySegmenter


@dataclass
class EvenStories(StorySegmenter):
    """A boundary every `period_seconds`. A score means something only above this one's."""

    period_seconds: float = within(60.0, 1, 3600)

    def evidence(self, programme: Programme) -> NDArray:
        return np.zeros(len(programme))

    def peaks(
        self, programme: Programme, scores: NDArray, threshold: float
    ) -> tuple[NDArray, NDArray]:
        starts = np.arange(self.period_seconds, programme.duration, self.period_seconds)
        return starts, np.ones(len(starts))


@dataclass
class AnchorShots(StorySegmenter):
    """A story starts where the anchor comes on: where the likeness to the template rises."""

    threshold: float = within(0.3, 0, 1)

    @property
    def needs(self) -> Needs:
        return Needs(signals=True)

    def evidence(self, programme: Programme) -> NDArray:
        anchor = programme.signal("anchor")
        return np.diff(anchor, prepend=anchor[:1]).clip(0, 1)
