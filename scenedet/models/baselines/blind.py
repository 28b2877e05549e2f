"""Baselines that never see a picture. A score means something only above theirs."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from scenedet.features.spacing import spaced_peaks
from scenedet.features.video import VideoFeatures
from scenedet.models.base import Segmenter
from scenedet.models.settings import within


@dataclass
class Periodic(Segmenter):
    """The cut nearest to each multiple of `period_seconds`."""

    period_seconds: float = within(60.0, 0.1, 100_000)

    def group(self, video: VideoFeatures, evidence: None) -> tuple[NDArray, NDArray]:
        cuts = video.edge_seconds[1:-1]
        marks = np.arange(self.period_seconds, video.edge_seconds[-1], self.period_seconds)
        nearest = np.searchsorted((cuts[:-1] + cuts[1:]) / 2, marks)
        return nearest + 1, np.isin(np.arange(len(cuts)), nearest).astype(float)


@dataclass
class LongestShots(Segmenter):
    """The cuts between the longest pairs of shots, at least `spacing_seconds` apart."""

    spacing_seconds: float = within(40.0, 0, 100_000)

    def group(self, video: VideoFeatures, evidence: None) -> tuple[NDArray, NDArray]:
        edges = video.edge_seconds
        beside = edges[2:] - edges[:-2]
        return spaced_peaks(edges[1:-1], beside, self.spacing_seconds) + 1, beside / beside.max()
