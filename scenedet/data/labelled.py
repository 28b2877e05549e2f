"""A recording's features together with its true segments."""

import zlib
from abc import ABC, abstractmethod
from collections.abc import Iterable
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from scenedet.features.cache import digest
from scenedet.features.programme import Programme, boundary_seconds
from scenedet.features.video import Needs, VideoFeatures
from scenedet.metrics.scenes import Comparison, middle_frames, segment_edges
from scenedet.metrics.stories import StoryComparison
from scenedet.tasks import task_named
from scenedet.timeline import Segmentation


class Labelled(ABC):
    """Predictions are scored against `truth`. DataModules keep their work in `examples`.

    It can be a batch as it is: Lightning would take a dataclass apart to look for tensors.
    """

    def __init__(self, name: str, features: Any, truth: Segmentation) -> None:
        self.name, self.features, self.truth = name, features, truth
        self.task = task_named(truth.task)
        self.examples: dict[tuple[object, ...], Any] = {}

    @abstractmethod
    def compare(self, prediction: Segmentation) -> Any:
        """A comparison, which has `metrics()`, and `overall` and `objective` for several."""

    @abstractmethod
    def feature_names(self, needs: Needs) -> list[str]:
        """What a model with these needs really gets."""

    @property
    @abstractmethod
    def fingerprint(self) -> str:
        """Changes with the labels or the features."""


class LabelledVideo(Labelled):
    """Scenes. `opinions` has every annotator's, to learn from, and the first is the truth."""

    features: VideoFeatures

    def __init__(
        self, name: str, features: VideoFeatures, opinions: list[Segmentation], in_shots: bool
    ) -> None:
        super().__init__(name, features, opinions[0])
        self.opinions, self.labelled_in_shots = opinions, in_shots

    def compare(self, prediction: Segmentation) -> Comparison:
        return Comparison.of(self.truth, prediction, snap=self.labelled_in_shots)

    def feature_names(self, needs: Needs) -> list[str]:
        video = self.features
        is_read = {
            str(video.embedding_name): needs.embedding,
            f"keyframes for {needs.network.label}": needs.keyframes,
            "colour": needs.colour and video.arrays.keys() & {"hue", "rgb"},
            "sound": "audio" in video.arrays,
            "words": video.transcript,
        }
        return [name for name in is_read if is_read[name]]

    @cached_property
    def fingerprint(self) -> str:
        video = self.features
        arrays = [segment_edges(self.truth), self.scenes_by_annotator, video.edge_seconds]
        arrays += [video.arrays[name] for name in sorted(video.arrays)]
        arrays += [np.memmap(video.keyframes, mode="r")] if video.keyframes else []
        return digest(self.name, _checksums(arrays), video.transcript and video.transcript.cues)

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


class LabelledProgramme(Labelled):
    """Stories or chapters. Labels `from_marks` are a captioner's, who marks no break's start."""

    features: Programme

    def __init__(
        self, name: str, features: Programme, truth: Segmentation, from_marks: bool = False
    ) -> None:
        super().__init__(name, features, truth)
        self.from_marks = from_marks

    def compare(self, prediction: Segmentation) -> StoryComparison:
        said = self.features.sentences.starts
        return StoryComparison.of(
            self.truth, prediction, from_marks=self.from_marks, sentence_seconds=said
        )

    def feature_names(self, needs: Needs) -> list[str]:
        return [*self.features.signals, *["words"] * bool(self.features.transcript)]

    @cached_property
    def fingerprint(self) -> str:
        programme = self.features
        sums = _checksums([boundary_seconds(self.truth), *programme.signals.values()])
        return digest(self.name, sums, programme.channel, programme.transcript)


def _checksums(arrays: Iterable[NDArray]) -> list[int]:
    return [zlib.crc32(np.ascontiguousarray(array).data) for array in arrays]
