"""Batches of shot pairs for the Siamese network."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from scenedet.data.datamodules.pair_sampler import PairSampler
from scenedet.data.labelled import LabelledVideo
from scenedet.data.module import SampledDataModule
from scenedet.errors import ScenedetError
from scenedet.models.siamese.model import Siamese


class PairBatch(NamedTuple):
    """Each distinct shot once, and the pairs as indices into them."""

    visual: Tensor
    words: Tensor
    position: Tensor
    first: Tensor
    second: Tensor
    same_scene: Tensor


class SiameseDataModule(SampledDataModule):
    """Batches of `pairs` pairs, half of them from the same scene.

    When fine-tuning, the network's cost is per distinct shot, so a batch draws its pairs among
    `pool_shots` shots of one video, and flips them all alike.
    """

    def __init__(
        self,
        segmenter: Siamese,
        training: Sequence[LabelledVideo],
        validation: Sequence[LabelledVideo],
        *,
        seed: int,
        batches_per_epoch: int,
        pairs: int = 128,
        negative_window_shots: int | None = None,
        pool_shots: int = 32,
        workers: int = 0,
    ) -> None:
        super().__init__(
            self._draw, validation, seed=seed, batches_per_epoch=batches_per_epoch, workers=workers
        )
        self._segmenter, self._features = segmenter, [video.features for video in training]
        self._pairs, self._window = pairs, negative_window_shots
        self._pool_shots = max(pool_shots, 3)
        counts = [len(video.scenes) for video in training]
        self._scenes = np.concatenate([video.scenes for video in training])
        self._videos = np.repeat(np.arange(len(training)), counts)
        self._shots = np.concatenate([np.arange(count) for count in counts])
        self._sampler = self._among(np.arange(len(self._shots)))
        if not self._sampler.has_both_kinds:
            raise ScenedetError("training needs a video of two scenes, and a scene of two shots")
        self._others = [segmenter.other_inputs(video) for video in self._features]

    def _draw(self, rng: np.random.Generator) -> PairBatch:
        if self._segmenter.fine_tune:
            pool = self._pool(rng)
            drawn = pool[self._among(pool).draw(rng, self._pairs)]
        else:
            drawn = self._sampler.draw(rng, self._pairs)
        distinct, places = np.unique(drawn, return_inverse=True)
        parts = []
        for video in np.unique(self._videos[distinct]):
            shots = self._shots[distinct[self._videos[distinct] == video]]
            visual = self._segmenter.visual_input(self._features[video], shots)
            parts.append([visual, *(inputs[shots] for inputs in self._others[video])])
        visual, words, position = map(torch.cat, zip(*parts, strict=True))
        if self._segmenter.fine_tune:
            visual = visual.flip([axis for axis in (1, 2) if rng.random() < 0.5])
        first, second = torch.from_numpy(places.reshape(2, -1))
        same_scene = torch.arange(self._pairs) < self._pairs // 2
        return PairBatch(visual, words, position, first, second, same_scene)

    def _among(self, rows: NDArray) -> PairSampler:
        return PairSampler(self._scenes[rows], self._videos[rows], self._shots[rows], self._window)

    def _pool(self, rng: np.random.Generator) -> NDArray:
        """A positive and a negative pair, and random shots of their video that they might meet."""
        positive, negative = self._sampler.draw(rng, 2).T
        rows = np.flatnonzero(self._videos == self._videos[positive[0]])
        if self._window:
            rows = rows[np.abs(rows - positive[0]) <= max(self._window, self._pool_shots // 2)]
        rest = rng.permutation(np.setdiff1d(rows, positive))[: self._pool_shots - 2]
        pool = np.union1d(positive, rest)
        return pool if self._among(pool).has_both_kinds else np.union1d(pool, negative)
