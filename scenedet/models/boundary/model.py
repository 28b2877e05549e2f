"""The default scene model: a probability for each cut, decoded for the best expected overlap."""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from scenedet.errors import ScenedetError
from scenedet.features.backbone import Backbone
from scenedet.features.picture.colour import HISTOGRAMS
from scenedet.features.text.word_clusters import bag_of_words
from scenedet.features.video import ANY_EMBEDDING, Needs, VideoFeatures
from scenedet.grouping.overlap import PRICE, best_overlap
from scenedet.models.base import Segmenter, check_weights
from scenedet.models.boundary.context import CONTEXTS, unevenness
from scenedet.models.boundary.inputs import CHANNELS, boundary_inputs, feature_for, log_lengths
from scenedet.models.boundary.network import boundary_logits, weight_shapes
from scenedet.models.boundary.signs import near_probabilities, shifted, with_signs
from scenedet.models.settings import within

WINDOW_SHOTS = 600  # a longer video is judged in overlapping windows, which keeps the cost linear
_OVERLAP_SHOTS = 30
_WORD_BUCKETS, _WORD_WINDOW_SECONDS, _COMMON_WORD_LETTERS = 512, 8.0, 3


@dataclass
class Boundary(Segmenter):
    """An ensemble of `members` small networks. `price` and `firmness` go to the decoder.

    `even_logit` is added where the cutting is even. Training on recut films lowers the odds there.
    """

    backbone: Backbone | None = None
    channels: Sequence[str] = (
        "embedding",
        "whitened",
        "neighbourhoods",
        "colour",
        "whitened_colour",
        "duration",
        "novelty",
        "style",
    )
    members: int = within(8, 1, 256)
    price: float = within(PRICE, 0, 100)
    firmness: float = within(0.35, 0, 100)
    even_logit: float = within(0.0, -10, 10)

    def __post_init__(self) -> None:
        self.channels = tuple(self.channels)
        known = ["duration", *CHANNELS, *CONTEXTS]
        if unknown := set(self.channels) - set(known):
            raise ScenedetError(f"no channel '{min(unknown)}': choose {', '.join(known)}")
        if len(set(self.channels)) < len(self.channels):
            raise ScenedetError("a channel is given twice")
        self._similarities = [name for name in self.channels if name in CHANNELS]
        self._features = {next(iter(CHANNELS[name])) for name in self._similarities}
        self.weights: dict[str, NDArray] = {}

    @property
    def needs(self) -> Needs:
        return Needs(
            ANY_EMBEDDING if "embedding" in self._features else None,
            self.backbone,
            colour=not self._features.isdisjoint(HISTOGRAMS),
            sound="audio" in self._features,
            words="words" in self._features,
        )

    @property
    def scene_price(self) -> float:
        return self.price

    @property
    def scene_firmness(self) -> float:
        return self.firmness

    def shapes(self) -> dict[str, tuple[int, ...]]:
        """Of the weights, each with a leading axis for the members."""
        pairs, _, shots = boundary_inputs({}, np.ones(2), self.channels)
        shapes = weight_shapes(pairs.shape[2], shots.shape[1])
        return {name: (self.members, *shape) for name, shape in shapes.items()}

    def arrays(self, video: VideoFeatures) -> dict[str, NDArray]:
        """The features that the channels read, as far as the video has them."""
        offered = {n for n in video.arrays if n != "embedding" or "embedding" in self._features}
        read = sorted({feature_for(name, offered) or "" for name in self._similarities} - {""})
        arrays = {name: video.arrays[name] for name in read}
        if "words" in self._features and video.transcript:
            spoken = {word for _, word in video.transcript.timed_words()}
            buckets = {
                word: zlib.crc32(word.encode()) % _WORD_BUCKETS
                for word in spoken
                if len(word) > _COMMON_WORD_LETTERS or not word.isascii()
            }
            arrays["words"] = bag_of_words(
                video.transcript, video.edge_seconds, buckets, _WORD_BUCKETS, _WORD_WINDOW_SECONDS
            )
        return arrays

    def evidence(self, video: VideoFeatures) -> NDArray:
        arrays, seconds = self.arrays(video), np.diff(video.edge_seconds)
        probabilities = np.empty(len(video) - 1)
        last = max(len(video) - WINDOW_SHOTS, 0)
        for start in [*range(0, last, WINDOW_SHOTS - 2 * _OVERLAP_SHOTS), last]:
            window = slice(start, start + WINDOW_SHOTS)
            rows = {name: np.array(array[window], np.float32) for name, array in arrays.items()}
            inputs = boundary_inputs(rows, seconds[window], self.channels)
            members = (
                {n: w[member] for n, w in self.weights.items()} for member in range(self.members)
            )
            logits = np.array([boundary_logits(weights, *inputs)[0] for weights in members])
            skip = _OVERLAP_SHOTS if start else 0
            mean = (0.5 + np.tanh(logits / 2, dtype=float) / 2).mean(0)
            probabilities[start + skip : start + len(mean)] = mean[skip:]
        evenness = (1 - unevenness(log_lengths(seconds))[1:]) / 2
        return with_signs(shifted(probabilities, self.even_logit * evenness), video)

    def group(self, video: VideoFeatures, evidence: NDArray) -> tuple[list[int], NDArray]:
        starts = best_overlap(
            video.edge_seconds, evidence, price=self.price, firmness=self.firmness
        )
        return starts or [], evidence

    def confidences(self, scores: NDArray) -> NDArray:
        return near_probabilities(scores)

    def tensors(self) -> dict[str, NDArray]:
        return self.weights

    def restore(self, tensors: Mapping[str, NDArray]) -> None:
        check_weights(tensors, self.shapes())
        self.weights = dict(tensors)
