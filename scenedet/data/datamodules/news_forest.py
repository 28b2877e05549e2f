"""Training batches for a classifier: the one-second segments of all programmes."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from scenedet.data.labelled import LabelledProgramme
from scenedet.data.module import SampledDataModule
from scenedet.models.news_forest.model import NewsForest
from scenedet.models.news_forest.samples import labelled_seconds, thinned


class NewsForestDataModule(SampledDataModule):
    """An epoch is one batch: each second's fused vector, and whether it holds a boundary.

    It has every boundary, and at most `most_other_seconds` of the seconds that are far from one.
    For each way in which a programme can lack picture, sound or words, `missing_share` of those
    seconds come again without them.
    """

    def __init__(
        self,
        segmenter: NewsForest,
        training: Sequence[LabelledProgramme],
        validation: Sequence[LabelledProgramme],
        *,
        seed: int,
        most_other_seconds: int = 100_000,
        missing_share: float = 0.25,
    ) -> None:
        super().__init__(self._draw, validation, seed=seed, batches_per_epoch=1)
        self._segmenter, self._training, self._most = segmenter, training, most_other_seconds
        self._missing_share = missing_share

    def _draw(self, rng: np.random.Generator) -> tuple[NDArray, NDArray]:
        seconds, labels = zip(*(labelled_seconds(p.truth) for p in self._training), strict=True)
        is_boundary = np.concatenate(labels)
        is_kept = np.isin(np.arange(len(is_boundary)), thinned(is_boundary, self._most, rng))
        masks = np.split(is_kept, np.cumsum([*map(len, seconds)]))
        rows, targets = [], []
        for each, own, truth, mask in zip(self._training, seconds, labels, masks, strict=False):
            there = self._segmenter.modalities(each.features)
            for lost in (c for size in range(len(there) or 1) for c in combinations(there, size)):
                chosen = mask & (rng.random(len(mask)) < (self._missing_share if lost else 1))
                rows.append(self._segmenter.rows(each.features, lost)[own[chosen]])
                targets.append(truth[chosen])
        return np.vstack(rows), np.concatenate(targets)
