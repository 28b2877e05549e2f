"""Models that place shots in a space and cluster them there, and the paper's colour baseline."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from scenedet.features.video import Needs, VideoFeatures
from scenedet.grouping import spectral
from scenedet.models.base import Segmenter, mean_scene_seconds
from scenedet.models.settings import within
from scenedet.timeline import Segmentation


@dataclass
class SpectralSegmenter(Segmenter):
    """`scene_seconds` is the mean scene length in training. It sets the number of clusters."""

    scene_seconds: float = within(60.0, 0.01, 100_000)
    clusters_per_scene: float = within(1.0, 0, 100)
    bandwidth_scale: float = within(0.3, 0.001, 1000)

    def prepare(
        self, videos: Sequence[VideoFeatures], truths: Sequence[Segmentation], seed: int
    ) -> None:
        self.scene_seconds = mean_scene_seconds(truths)

    @abstractmethod
    def distances(self, video: VideoFeatures, evidence: Any) -> NDArray: ...

    def similarity(self, video: VideoFeatures, evidence: Any) -> NDArray:
        """The matrix W of the paper's Figure 2."""
        return spectral.gaussian_similarity(self.distances(video, evidence), self.bandwidth_scale)

    def group(self, video: VideoFeatures, evidence: Any) -> tuple[NDArray, NDArray]:
        similarity = self.similarity(video, evidence)
        clusters = round(self.clusters_per_scene * video.edge_seconds[-1] / self.scene_seconds)
        starts = spectral.label_changes(spectral.cluster(similarity, clusters))
        return starts, spectral.separation(similarity, len(starts))


@dataclass
class ColourSpectral(SpectralSegmenter):
    """Colour histograms and time. `time_weight` is the distance that one mean scene length adds."""

    time_weight: float = within(1.0, 0, 1000)

    @property
    def needs(self) -> Needs:
        return Needs(colour=True)

    def evidence(self, video: VideoFeatures) -> NDArray:
        return spectral.distances(np.sqrt(video.array("rgb", "hue")))

    def distances(self, video: VideoFeatures, evidence: NDArray) -> NDArray:
        times = self.time_weight * video.centre_seconds / self.scene_seconds
        return np.hypot(evidence, times[:, None] - times)
