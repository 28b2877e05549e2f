"""The contract between a model and everything else: features in, `Segmentation` out."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from scenedet.features.picture.colour import HISTOGRAMS
from scenedet.features.video import Needs, VideoFeatures
from scenedet.grouping.corrections import NO_CORRECTIONS, Corrections
from scenedet.grouping.limits import NO_LIMITS, Limits
from scenedet.grouping.overlap import PRICE
from scenedet.grouping.shots import decode_shots
from scenedet.tasks import SCENES
from scenedet.timeline import Segmentation


@dataclass
class Model[Features](ABC):
    """A model for any task. Its dataclass fields are its settings, and are saved with it.

    The work has two steps, so that tuning can try settings of `segment` on one `evidence`.
    """

    task = ""  # the name of a record in `scenedet.tasks`
    __pydantic_config__: ClassVar[dict[str, Any]] = {
        "extra": "forbid",
        "allow_inf_nan": False,
        "arbitrary_types_allowed": True,
    }

    @property
    def needs(self) -> Needs:
        return Needs()

    def prepare(  # noqa: B027
        self, videos: Sequence[Features], truths: Sequence[Segmentation], seed: int, /
    ) -> None:
        """Take from the training videos what is not learned by gradient.

        When training starts from a saved model, `restore` comes first, and what it set must stay.
        """

    def evidence(self, video: Features, /) -> Any:
        """The costly step, such as distances between shots or boundary probabilities."""
        return None

    @abstractmethod
    def segment(
        self, video: Features, evidence: Any = None, /, *, limits: Limits = NO_LIMITS
    ) -> Segmentation:
        """Hand the evidence to the decoder. Detection, training and evaluation all call this."""

    def tensors(self) -> dict[str, NDArray]:
        return {}

    def restore(self, tensors: Mapping[str, NDArray]) -> None:  # noqa: B027
        """The inverse of `tensors`. Raises ValueError where they do not fit the settings."""


@dataclass
class Segmenter(Model[VideoFeatures]):
    """A scene model."""

    task = SCENES.name

    @property
    def scene_price(self) -> float:
        """What a scene costs when the cuts' scores are regrouped to keep a user's limits."""
        return PRICE

    @property
    def scene_firmness(self) -> float:
        """How much a likely cut is then preferred to a well-placed one."""
        return 0.0

    @abstractmethod
    def group(self, video: VideoFeatures, evidence: Any) -> tuple[Sequence[int] | NDArray, NDArray]:
        """The shots that start a scene, and a score from 0 to 1 for each cut."""

    def confidences(self, scores: NDArray) -> NDArray:
        """From the cuts' scores to the confidence of a boundary at each."""
        return scores

    def segment(
        self,
        video: VideoFeatures,
        evidence: Any = None,
        *,
        limits: Limits = NO_LIMITS,
        corrections: Corrections = NO_CORRECTIONS,
    ) -> Segmentation:
        self.needs.check_embedding(video.embedding_name, video.shots.source)
        decode = partial(decode_shots, price=self.scene_price, firmness=self.scene_firmness)
        if len(video) == 1:
            return decode(video, [], [], limits, corrections)
        evidence = self.evidence(video) if evidence is None else evidence
        first_shots, scores = self.group(video, evidence)
        scenes = decode(video, first_shots, scores, limits, corrections)
        cuts = (shot.start_frame for shot in scenes.shots[1:])
        at_cut = dict(
            zip(cuts, self.confidences(np.asarray(scores, float)).round(6).tolist(), strict=True)
        )
        kept = {*corrections.kept_frames(video.frames).tolist()} if corrections else set()
        segments = (
            replace(s, confidence=at_cut[s.start_frame])
            if s.start_frame in at_cut and s.start_frame not in kept
            else s
            for s in scenes.segments
        )
        return replace(scenes, segments=tuple(segments))


def check_weights(tensors: Mapping[str, NDArray], shapes: Mapping[str, Sequence[int]]) -> None:
    if {name: t.shape for name, t in tensors.items()} != {n: tuple(s) for n, s in shapes.items()}:
        raise ValueError("its weights do not fit its settings")
    if not all(np.isfinite(tensor).all() for tensor in tensors.values()):
        raise ValueError("some of its weights are not numbers")


def mean_scene_seconds(truths: Sequence[Segmentation]) -> float:
    return float(np.mean([scene.duration for truth in truths for scene in truth.segments]))


def unit_rows(rows: NDArray) -> NDArray:
    return rows / np.linalg.norm(rows, axis=1, keepdims=True).clip(1e-6)


def comparable(video: VideoFeatures) -> list[NDArray]:
    """Each feature that the papers use, as rows whose dot product is a similarity."""
    rows = []
    for name in (name for name in video.arrays if name != "palette"):
        array = video.array(name)
        rows.append(unit_rows(np.sqrt(array) if name in HISTOGRAMS else array - array.mean(0)))
    return rows or [video.array("embedding", "colour")]
