"""Training batches for a classifier: the one-second segments of all programmes."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from scenedet.data.module import SceneDataModule
from scenedet.data.news_corpus import LabelledProgramme
from scenedet.models.news_forest import NewsForest
from scenedet.models.news_samples import labelled_seconds, thinned


class SecondsDataModule(SceneDataModule):
    """An epoch is one batch: each second's fused vector, and whether it holds a boundary.

    It has every boundary, and at most `most_other_seconds` of the seconds that are far from one.
    """

    def __init__(
        self,
        segmenter: NewsForest,
        training: Sequence[LabelledProgramme],
        validation: Sequence[LabelledProgramme],
        *,
        seed: int,
        most_other_seconds: int = 100_000,
    ) -> None:
        super().__init__(self._draw, validation, seed=seed, batches_per_epoch=1)
        self._segmenter, self._training, self._most = segmenter, training, most_other_seconds

    def _draw(self, rng: np.random.Generator) -> tuple[NDArray, NDArray]:
        seconds, labels = zip(*(labelled_seconds(p.truth) for p in self._training), strict=True)
        is_boundary = np.concatenate(labels)
        kept = thinned(is_boundary, self._most, rng)
        is_kept = np.isin(np.arange(len(is_boundary)), kept)
        masks = np.split(is_kept, np.cumsum([*map(len, seconds)]))
        rows = [
            self._segmenter.rows(programme.features)[own[mask]]
            for programme, own, mask in zip(self._training, seconds, masks, strict=False)
        ]
        return np.vstack(rows), is_boundary[kept]
