"""Batches for the boundary model: a stretch of shots for each member of the ensemble."""

import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scenedet.data.datamodules.augmentation import Reel, varied
from scenedet.data.datamodules.recuts import as_film, as_magazine
from scenedet.data.datasets.rhythms import read_rhythms
from scenedet.data.labelled import LabelledVideo
from scenedet.data.module import SampledDataModule
from scenedet.errors import ScenedetError
from scenedet.models.boundary.inputs import REACH, Inputs, boundary_inputs
from scenedet.models.boundary.model import WINDOW_SHOTS, Boundary

_MOST_REMEMBERED = 1500  # examples, of about 0.4 MB each


class Example(NamedTuple):
    """Targets are the annotators' mean: for each cut, and for each pair of `inputs`."""

    inputs: Inputs
    is_boundary: NDArray
    same_scene: NDArray


class BoundaryDataModule(SampledDataModule):
    """Each stretch of a video comes as it is, and in `variants` augmented forms.

    It is also recut as that many `magazines`, and as `films` to the rhythm of those in the folder
    `rhythms`.
    """

    def __init__(
        self,
        segmenter: Boundary,
        training: Sequence[LabelledVideo],
        validation: Sequence[LabelledVideo],
        *,
        seed: int,
        batches_per_epoch: int,
        variants: int = 23,
        magazines: int = 0,
        films: int = 0,
        rhythms: str | None = None,
    ) -> None:
        super().__init__(self._draw, validation, seed=seed, batches_per_epoch=batches_per_epoch)
        if films and not rhythms:
            raise ScenedetError("model.batches.films needs the folder model.batches.rhythms")
        self._segmenter, self._rhythms_folder = segmenter, rhythms
        self._rhythms = read_rhythms(Path(rhythms)) if films and rhythms else []
        self._forms = ["own", *["varied"] * variants, *["magazine"] * magazines, *["film"] * films]
        self._stretches = [
            (video, shots)
            for video in training
            for shots in np.array_split(
                range(len(video.scenes)), len(video.scenes) // WINDOW_SHOTS + 1
            )
            if len(shots) > 1
        ]
        if not self._stretches:
            raise ScenedetError("training needs a video of two shots")

    def _draw(self, rng: np.random.Generator) -> list[Example]:
        choices = len(self._stretches), len(self._forms)
        drawn = rng.integers(choices, size=(self._segmenter.members, 2))
        return [self._example(self._stretches[stretch], variant) for stretch, variant in drawn]

    def _example(self, stretch: tuple[LabelledVideo, NDArray], variant: int) -> Example:
        """Remembered on the video, so that the folds of one run share the work."""
        video, shots = stretch
        seeds = (self.seed, zlib.crc32(video.name.encode()), int(shots[0]), int(variant))
        key = (*seeds, self._forms[variant], self._rhythms_folder, *self._segmenter.channels)
        if key in video.examples:
            return video.examples[key]
        features = video.features
        arrays, seconds = self._segmenter.arrays(features), np.diff(features.edge_seconds)
        reel = Reel(arrays, seconds, video.scenes_by_annotator).take(shots)
        reel = self._recut(reel, self._forms[variant], np.random.default_rng(seeds))
        count = len(reel.seconds)
        partner = (np.arange(count)[:, None] + np.arange(1, REACH + 1)).clip(max=count - 1)
        example = Example(
            boundary_inputs(reel.arrays, reel.seconds, self._segmenter.channels),
            (np.diff(reel.scenes) != 0).mean(0, dtype=np.float32),
            (reel.scenes[:, partner] == reel.scenes[..., None]).mean(0, dtype=np.float32),
        )
        if len(self._stretches) * len(self._forms) <= _MOST_REMEMBERED:
            video.examples[key] = example
        return example

    def _recut(self, reel: Reel, form: str, rng: np.random.Generator) -> Reel:
        if form == "film":
            return as_film(reel, self._rhythms, rng, WINDOW_SHOTS)
        if form == "magazine":
            return as_magazine(reel, rng)
        return varied(reel, rng, WINDOW_SHOTS) if form == "varied" else reel
