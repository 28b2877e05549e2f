"""What a model is given about one video, and how it says what it needs."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from scenedet.errors import ScenedetError
from scenedet.features.backbone import SKIMMING, SMALL, Backbone
from scenedet.features.text.mid_sentence import is_punctuated, mid_sentence
from scenedet.timeline import Segmentation
from scenedet.transcript import Transcript

ANY_EMBEDDING = "any embedding"


@dataclass(frozen=True)
class Needs:
    """The features that a model uses.

    `embedding` is None, `ANY_EMBEDDING`, or the name of the only one that will do. `backbone` makes
    it, or the keyframes, from pixels; it is None for a model that was trained on feature files.
    `signals` are a programme's picture and sound features for each second: all, or those named.
    """

    embedding: str | None = None
    backbone: Backbone | None = None
    colour: bool = False
    keyframes: bool = False
    sound: bool = False
    words: bool = False
    signals: bool | tuple[str, ...] = False

    @property
    def pictures(self) -> bool:
        return bool(self.embedding or self.colour or self.keyframes)

    @property
    def network(self) -> Backbone:
        return self.backbone or Backbone()

    @property
    def for_skimming(self) -> Needs:
        """With one small picture, unless the model or the user has chosen a network."""
        is_free = self.embedding == ANY_EMBEDDING and self.network in (Backbone(), SMALL)
        return replace(self, backbone=SKIMMING) if is_free else self

    def check_embedding(self, offered: str | None, source: str) -> None:
        if self.embedding and not offered:
            raise ScenedetError(f"{source} has no embedding, and the model needs {self.embedding}")
        if self.embedding not in (None, ANY_EMBEDDING, offered):
            raise ScenedetError(
                f"the model was trained on the features '{self.embedding}' and cannot use "
                f"'{offered}', which {source} gives"
            )


def _no_sound(_seconds: NDArray) -> None:
    return None


@dataclass(frozen=True)
class VideoFeatures:
    """A video's shots. `arrays` have a row a shot: `embedding`, `audio` and the histograms.

    Of the histograms, `hue` and `rgb` are of the middle frame, and `palette` of all the pictures.
    `frame_seconds` and `sound_levels` tell the decoder where a shot could be split.
    `voice` hears whether speech runs through each of some times, and gives None without sound.
    """

    shots: Segmentation
    arrays: Mapping[str, NDArray] = field(default_factory=dict)
    embedding_name: str | None = None
    keyframes: Path | None = None
    transcript: Transcript | None = None
    frame_seconds: NDArray | None = field(default=None, compare=False)
    sound_levels: Callable[[], NDArray] = field(default=partial(np.zeros, 0), compare=False)
    voice: Callable[[NDArray], NDArray | None] = field(default=_no_sound, compare=False)

    def __len__(self) -> int:
        return len(self.shots.shots)

    @cached_property
    def edge_seconds(self) -> NDArray:
        return np.array([0, *(shot.end for shot in self.shots.shots)])

    @property
    def frames(self) -> NDArray:
        """The start of each frame and the end of the last. Without a video, they are even."""
        if self.frame_seconds is not None:
            return self.frame_seconds
        edges = [0, *(shot.end_frame for shot in self.shots.shots)]
        return np.interp(np.arange(edges[-1] + 1), edges, self.edge_seconds)

    @property
    def centre_seconds(self) -> NDArray:
        return (self.edge_seconds[:-1] + self.edge_seconds[1:]) / 2

    def speaking(self, seconds: NDArray) -> NDArray[np.bool_]:
        """Whether each of the rising times is in the middle of speech.

        Punctuation tells best, since editors cut the pauses between sentences short.
        """
        words = self.transcript
        heard = (
            None if not len(seconds) or (words and is_punctuated(words)) else self.voice(seconds)
        )
        if heard is not None:
            return heard
        return mid_sentence(words, seconds) if words else np.zeros(len(seconds), bool)

    def array(self, *names: str) -> NDArray[np.float32]:
        """The first of the named features that the video has."""
        for name in names:
            if name in self.arrays:
                return np.array(self.arrays[name], np.float32)
        raise ScenedetError(f"{self.shots.source} has no {' or '.join(names)} features")
