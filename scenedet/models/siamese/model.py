"""The scene model of Baraldi, Grana and Cucchiara (2015)."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from scenedet.errors import ScenedetError
from scenedet.features.backbone import Backbone
from scenedet.features.picture.encoder import Encoder
from scenedet.features.text.word_clusters import bag_of_words, learn_vocabulary
from scenedet.features.video import ANY_EMBEDDING, Needs, VideoFeatures
from scenedet.grouping import spectral
from scenedet.media.keyframes import read_keyframes
from scenedet.models.base import check_weights
from scenedet.models.settings import within
from scenedet.models.siamese.network import Branch
from scenedet.models.spectral import SpectralSegmenter
from scenedet.timeline import Segmentation

_BATCH_SHOTS = 32


@dataclass
class Siamese(SpectralSegmenter):
    """Learned distances between shots, clustered spectrally.

    `time_weight` is the input value of one mean scene length. `visual_weight` is the typical size
    of an embedding's numbers once they are centred and scaled. `features` and `embedding_size` are
    taken from the training videos.
    """

    backbone: Backbone | None = None
    fine_tune: bool = False
    visual_size: int = within(1183, 1, 16_384)
    output_size: int = within(200, 1, 16_384)
    time_weight: float = within(1.0, 0, 1000)
    visual_weight: float = within(0.05, 1e-6, 1000)
    word_clusters: int = within(200, 0, 16_384)
    word_window_seconds: float = within(20.0, 0, 100_000)
    word_vectors: str | None = None
    features: str = ANY_EMBEDDING
    embedding_size: int = within(0, 0, 1_000_000)

    def __post_init__(self) -> None:
        self.network = nn.ModuleDict()
        self.vocabulary: dict[str, int] = {}

    @property
    def needs(self) -> Needs:
        embedding = None if self.fine_tune else self.features
        return Needs(
            embedding, self.backbone, keyframes=self.fine_tune, words=self.word_clusters > 0
        )

    def prepare(
        self, videos: Sequence[VideoFeatures], truths: Sequence[Segmentation], seed: int
    ) -> None:
        super().prepare(videos, truths, seed)
        if self.network:  # Restored weights are tied to their vocabulary and their scaling.
            for video in videos:
                self.needs.check_embedding(video.embedding_name, video.shots.source)
            return
        transcripts = [
            video.transcript for video in videos if video.transcript and self.word_clusters
        ]
        vectors = Path(self.word_vectors) if self.word_vectors else None
        self.vocabulary = learn_vocabulary(transcripts, self.word_clusters, vectors, seed)
        self.word_vectors = None  # A saved model names no file.
        self.word_clusters = max(self.vocabulary.values(), default=-1) + 1
        if self.fine_tune:
            encoder = self.network["encoder"] = Encoder(self.needs.network)
            batches = (batch for video in videos for batch in self._batches(video))
            total = sum(batch.sum(0, dtype=torch.float64) for batch in batches)
            encoder.mean_frame[:] = total / sum(map(len, videos))
            with torch.no_grad():
                sample = torch.cat([encoder(next(self._batches(video))) for video in videos[:16]])
        else:
            self.features = videos[0].embedding_name or ANY_EMBEDDING
            if self.backbone and self.backbone.label != self.features:
                self.backbone = None
            step = sum(map(len, videos)) // 20_000 + 1
            sample = torch.cat([self.visual_input(v, np.arange(0, len(v), step)) for v in videos])
        self.embedding_size = sample.shape[1]
        self._new_branch().standardise_on(sample, self.visual_weight)

    def visual_input(self, video: VideoFeatures, shots: NDArray) -> Tensor:
        """Keyframes when fine-tuning, and otherwise embeddings."""
        if self.fine_tune:
            assert video.keyframes
            return torch.from_numpy(read_keyframes(video.keyframes, shots))
        rows = video.arrays["embedding"][shots]
        if self.embedding_size not in (0, rows.shape[1]):
            raise ScenedetError(
                f"the features '{self.features}' of {video.shots.source} have {rows.shape[1]} "
                f"numbers a shot, and the model takes {self.embedding_size}"
            )
        return torch.from_numpy(rows.astype(np.float32))

    def other_inputs(self, video: VideoFeatures) -> tuple[Tensor, Tensor]:
        """Each shot's bag of words, and its position in time."""
        words = bag_of_words(
            video.transcript,
            video.edge_seconds,
            self.vocabulary,
            self.word_clusters,
            self.word_window_seconds,
        )
        position = self.time_weight * video.centre_seconds / self.scene_seconds
        return torch.from_numpy(words), torch.from_numpy(position).float()

    def place(self, visual: Tensor, words: Tensor, position: Tensor) -> Tensor:
        embedding = self.network["encoder"](visual) if self.fine_tune else visual
        return self.network["branch"](embedding, words, position)

    @torch.no_grad()
    def evidence(self, video: VideoFeatures) -> NDArray:
        device = next(self.network.parameters()).device
        rest = (inputs.split(_BATCH_SHOTS) for inputs in self.other_inputs(video))
        batches = zip(self._batches(video), *rest, strict=True)
        points = [self.place(*(part.to(device) for part in batch)) for batch in batches]
        return spectral.distances(torch.cat(points).numpy(force=True))

    def distances(self, video: VideoFeatures, evidence: NDArray) -> NDArray:
        return evidence

    def tensors(self) -> dict[str, NDArray]:
        words = "\n".join(self.vocabulary).encode()
        return {name: t.numpy(force=True) for name, t in self.network.state_dict().items()} | {
            "words": np.frombuffer(words, np.uint8),
            "word_clusters": np.array(list(self.vocabulary.values()), np.int32),
        }

    def restore(self, tensors: Mapping[str, NDArray]) -> None:
        rest = dict(tensors)
        words, clusters = rest.pop("words").tobytes().decode(), rest.pop("word_clusters").tolist()
        self.vocabulary = dict(zip(words.split("\n") if words else [], clusters, strict=True))
        self.word_vectors = None
        if not all(cluster in range(self.word_clusters) for cluster in clusters):
            raise ValueError("its vocabulary does not fit its settings")
        with torch.device("meta"):  # No memory is taken until the weights bear out the sizes.
            self._new_network()
        check_weights(rest, {name: t.shape for name, t in self.network.state_dict().items()})
        self._new_network()
        self.network.load_state_dict({name: torch.from_numpy(t) for name, t in rest.items()})

    def _new_network(self) -> None:
        if self.fine_tune:
            backbone = replace(self.needs.network, weights=None)
            self.network["encoder"] = Encoder(backbone, pretrained=False)
        self._new_branch()

    def _new_branch(self) -> Branch:
        sizes = self.embedding_size, self.visual_size, self.word_clusters, self.output_size
        # Square roots suit frozen features. Their gradient at 0 is infinite, so not fine-tuning.
        branch = self.network["branch"] = Branch(*sizes, rooted=not self.fine_tune)
        return branch

    def _batches(self, video: VideoFeatures) -> Iterator[Tensor]:
        for start in range(0, len(video), _BATCH_SHOTS):
            yield self.visual_input(video, np.arange(start, min(start + _BATCH_SHOTS, len(video))))
