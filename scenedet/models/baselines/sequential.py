"""Optimal sequential grouping, after Rotman et al. (2016): the tiling with the tightest scenes."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from scenedet.features.backbone import Backbone
from scenedet.features.video import ANY_EMBEDDING, Needs, VideoFeatures
from scenedet.grouping.paths import SegmentGraph
from scenedet.models.base import Segmenter, comparable
from scenedet.models.settings import within

_LONGEST_SHOTS = 100


@dataclass
class SequentialGrouping(Segmenter):
    """Minimises the scatter inside scenes, plus `price` shots' worth of scatter for each scene."""

    price: float = within(1.5, 0, 10_000)
    backbone: Backbone | None = None

    @property
    def needs(self) -> Needs:
        return Needs(ANY_EMBEDDING, self.backbone, colour=True)

    def evidence(self, video: VideoFeatures) -> tuple[SegmentGraph, NDArray]:
        rows = np.hstack(comparable(video))
        rows -= rows.mean(0)
        rows /= np.sqrt(np.vecdot(rows, rows).mean()).clip(1e-6)
        sums = np.pad(rows, ((1, 0), (0, 0))).cumsum(0)
        firsts, lasts, values = [], [], []
        for size in range(1, min(_LONGEST_SHOTS, len(rows)) + 1):
            total = sums[size:] - sums[:-size]
            firsts.append(np.arange(len(total)))
            lasts.append(firsts[-1] + size)
            values.append(np.vecdot(total, total) / size)  # a constant, less the scatter
        first, last, value = map(np.concatenate, (firsts, lasts, values))
        order = np.argsort(last, kind="stable")
        steps = np.linalg.norm(np.diff(rows, axis=0), axis=1)
        graph = SegmentGraph(len(sums), first[order], last[order], value[order])
        return graph, steps / steps.max().clip(1e-6)

    def group(
        self, video: VideoFeatures, evidence: tuple[SegmentGraph, NDArray]
    ) -> tuple[list[int], NDArray]:
        graph, steps = evidence
        return graph.best_path(self.price) or [], steps
