"""What the two models that fuse the features of Dumont and Quénot (2012) share."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from scenedet.errors import ScenedetError
from scenedet.features.programme import Programme, boundary_seconds
from scenedet.features.text.transition_words import TransitionWords
from scenedet.features.video import Needs
from scenedet.models.stories import StorySegmenter
from scenedet.timeline import Segmentation

PICTURE = ("shots", "face", "anchor", "junk", "activity", "logo", "screen_text", "cluster")
SOUND = ("silence", "speaker")
PAPER_FEATURES = (*PICTURE, *SOUND, "transition_words")
MODALITIES = {"picture": PICTURE, "sound": SOUND, "words": ("transition_words",)}
SIGNALS = {"shots": ["cut", "gradual"]}  # Each other feature is the one signal of its name.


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
        measured = [feature for feature in self.features if feature in (*PICTURE, *SOUND)]
        signals = tuple(name for feature in measured for name in SIGNALS.get(feature, [feature]))
        return Needs(signals=signals, words=bool({*self.features} - {*measured, "channel"}))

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
