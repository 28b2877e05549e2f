"""A video with its features and its true scenes."""

import zlib
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from scenedet.features.cache import digest
from scenedet.features.video import VideoFeatures
from scenedet.metrics.scenes import Comparison, middle_frames, segment_edges
from scenedet.timeline import Segmentation


@dataclass(frozen=True, eq=False)
class LabelledVideo:
    """`truth` is scored against. `opinions` has every annotator's scenes, to learn from.

    `examples` is where a DataModule remembers what it has made of the video.
    """

    name: str
    features: VideoFeatures
    truth: Segmentation
    opinions: tuple[Segmentation, ...]
    labelled_in_shots: bool
    examples: dict[tuple[object, ...], Any] = field(default_factory=dict, repr=False)

    def compare(self, prediction: Segmentation) -> Comparison:
        return Comparison.of(self.truth, prediction, snap=self.labelled_in_shots)

    @cached_property
    def scenes(self) -> NDArray:
        """The true scene of each shot of `features`, as far as the labels go."""
        return self._scenes(self.truth)

    @cached_property
    def scenes_by_annotator(self) -> NDArray:
        return np.stack([self._scenes(opinion) for opinion in self.opinions])

    @property
    def is_boundary(self) -> NDArray:
        """For each cut, as far as the labels go, whether a scene starts there."""
        return np.diff(self.scenes) != 0

    def _scenes(self, labels: Segmentation) -> NDArray:
        edges = segment_edges(labels)
        middles = middle_frames(segment_edges(self.features.shots))
        return np.searchsorted(edges, middles[middles < edges[-1]], "right") - 1

    def fingerprint(self) -> str:
        """Changes with the labels, the shots or the features."""
        video = self.features
        arrays = [segment_edges(self.truth), self.scenes_by_annotator, video.edge_seconds]
        arrays += [video.arrays[name] for name in sorted(video.arrays)]
        arrays += [np.memmap(video.keyframes, mode="r")] if video.keyframes else []
        sums = [zlib.crc32(np.ascontiguousarray(array).data) for array in arrays]
        return digest(self.name, sums, video.transcript and video.transcript.cues)
