"""What story models share: a score for each second, of which the high peaks are boundaries."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from scenedet.errors import ScenedetError
from scenedet.features.programme import Programme, boundary_seconds
from scenedet.features.text.transition_words import TransitionWords
from scenedet.features.video import Needs
from scenedet.grouping.peaks import spaced_peaks
from scenedet.models.base import Model
from scenedet.models.settings import within
from scenedet.timeline import Segmentation

PICTURE = ("shots", "face", "anchor", "junk", "activity", "logo", "screen_text", "cluster")
SOUND = ("silence", "speaker")
PAPER_FEATURES = (*PICTURE, *SOUND, "transition_words")
MODALITIES = {"picture": PICTURE, "sound": SOUND, "words": ("transition_words",)}
SIGNALS = {"shots": ["cut", "gradual"]}  # Each other feature is the one signal of its name.


@dataclass
class StorySegmenter(Model[Programme]):
    """A story model. Boundaries score at least `threshold`, and are `spacing_seconds` apart."""

    threshold: float = within(0.5, 0, 1)
    spacing_seconds: float = within(6.0, 1, 3600)

    task = "stories"

    @abstractmethod
    def evidence(self, programme: Programme) -> NDArray:
        """For each second, a score from 0 to 1 that a story starts in it."""

    def peaks(
        self, programme: Programme, scores: NDArray, threshold: float
    ) -> tuple[NDArray, NDArray]:
        """Their times and scores. A peak lies at the start of a sentence if its second has one."""
        (high,) = ((scores >= threshold) & (scores > 0)).nonzero()
        high = high[high >= self.spacing_seconds]  # The programme's start is no boundary.
        peaks = high[spaced_peaks(high, scores[high], self.spacing_seconds)]
        return programme.sentences.nearest_start(peaks + 0.5, 0.5), scores[peaks]

    def segment(self, programme: Programme, evidence: NDArray | None = None) -> Segmentation:
        scores = self.evidence(programme) if evidence is None else evidence
        return programme.stories(*self.peaks(programme, scores, self.threshold))


@dataclass
class Fusion(StorySegmenter):
    """A story model that fuses the named `features`, and learns transition words for that."""

    features: Sequence[str] = PAPER_FEATURES

    offered: ClassVar[tuple[str, ...]] = PAPER_FEATURES

    def __post_init__(self) -> None:
        self.features = tuple(self.features)
        if not self.features or set(self.features) - {*self.offered}:
            given = ", ".join(self.features) or "none"
            raise ScenedetError(f"features must be among {', '.join(self.offered)}, not {given}")
        self.transition_words = TransitionWords()

    @property
    def needs(self) -> Needs:
        signals = {*PICTURE, *SOUND} & {*self.features}
        return Needs(signals=bool(signals), words=bool({*self.features} - signals - {"channel"}))

    def prepare(
        self, programmes: Sequence[Programme], truths: Sequence[Segmentation], seed: int
    ) -> None:
        if "transition_words" in self.features and not self.transition_words.tables:
            labelled = zip(programmes, map(boundary_seconds, truths), strict=True)
            self.transition_words = TransitionWords.learned(list(labelled))

    def values(self, programme: Programme, feature: str) -> list[NDArray]:
        """One of the paper's features, as one or two series. They are zero if it is not in use."""
        if feature == "transition_words":
            series = [self.transition_words.score(programme)]
        else:
            series = [programme.signal(name) for name in SIGNALS.get(feature, [feature])]
        return series if feature in self.features else [np.zeros_like(each) for each in series]

    def tensors(self) -> dict[str, NDArray]:
        return {"transition_words": self.transition_words.packed()}

    def restore(self, tensors: Mapping[str, NDArray]) -> None:
        self.transition_words = TransitionWords.unpacked(tensors["transition_words"])
