"""The baseline for spoken tasks that ignores the content."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from scenedet.features.programme import Programme, boundary_seconds
from scenedet.grouping.limits import NO_LIMITS, Limits
from scenedet.models.settings import within
from scenedet.models.stories import StorySegmenter
from scenedet.tasks import CHAPTERS
from scenedet.timeline import Segmentation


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

    def segment(
        self,
        programme: Programme,
        evidence: NDArray | None = None,
        *,
        limits: Limits = NO_LIMITS,
        fixed_seconds: Sequence[float] = (),
    ) -> Segmentation:
        """The decoder is kept blind too, or it would find the breaks."""
        blank = Programme(programme.source, programme.duration)
        return programme.split_at(boundary_seconds(super().segment(blank, limits=limits)))


@dataclass
class EvenChapters(EvenStories):
    period_seconds: float = within(240.0, 1, 3600)
    task: str = field(default=CHAPTERS.name, kw_only=True)
