"""The pure functions as `torchmetrics.Metric`s: one update a video, and the mean over videos."""

import math
from collections.abc import Callable

import torch
from numpy.typing import ArrayLike
from torchmetrics import Metric

from scenedet.metrics import overlap, ranking, stories
from scenedet.tasks import STORIES


class VideoMean(Metric):
    """The mean of `function(truth, prediction)` over the videos for which it is defined.

    >>> metric = MIoU()
    >>> metric.update([0, 50, 100], [0, 100])
    >>> metric.update([0, 30], [0, 30])
    >>> float(metric.compute())
    0.75
    """

    function: Callable[..., float]
    higher_is_better = True
    full_state_update = False
    total: torch.Tensor
    videos: torch.Tensor

    def __init__(self) -> None:
        super().__init__()
        self.add_state("total", torch.tensor(0.0), dist_reduce_fx="sum")
        self.add_state("videos", torch.tensor(0), dist_reduce_fx="sum")

    def update(self, truth: ArrayLike | torch.Tensor, prediction: ArrayLike | torch.Tensor) -> None:
        arrays = (torch.as_tensor(x).numpy(force=True) for x in (truth, prediction))
        value = self.function(*arrays)
        if not math.isnan(value):
            self.total += value
            self.videos += 1

    def compute(self) -> torch.Tensor:
        return self.total / self.videos


class MIoU(VideoMean):
    """Takes edges in frames."""

    function = staticmethod(overlap.m_iou)


class Coverage(VideoMean):
    """Takes edges in shots."""

    function = staticmethod(overlap.coverage)


class Overflow(VideoMean):
    """Takes edges in shots."""

    function = staticmethod(overlap.overflow)
    higher_is_better = False


class FCo(VideoMean):
    """Takes edges in shots."""

    function = staticmethod(overlap.f_co)


class FCoNeighbours(VideoMean):
    """Takes edges in shots."""

    function = staticmethod(overlap.f_co_neighbours)


class AveragePrecision(VideoMean):
    """Takes a label and a score for each cut."""

    function = staticmethod(ranking.average_precision)


class BoundaryScores(Metric):
    """TRECVID's scores and the strict F1, pooled over programmes. Takes times in seconds.

    >>> metric = BoundaryScores()
    >>> metric.update([60, 120], [63])
    >>> metric.update([30], [28, 90, 150])
    >>> float(metric.compute()["precision"])
    0.5
    """

    higher_is_better = True
    full_state_update = False
    counts: torch.Tensor

    def __init__(self, tolerance_seconds: float = STORIES.tolerance_seconds) -> None:
        super().__init__()
        self._tolerance_seconds = tolerance_seconds
        size = len(stories.Counts._fields)
        self.add_state("counts", torch.zeros(size, dtype=torch.long), dist_reduce_fx="sum")

    def update(self, truth: ArrayLike | torch.Tensor, prediction: ArrayLike | torch.Tensor) -> None:
        true, found = (torch.as_tensor(x).numpy(force=True) for x in (truth, prediction))
        counts = stories.boundary_counts(true, found, self._tolerance_seconds)
        self.counts += self.counts.new_tensor(counts)

    def compute(self) -> dict[str, torch.Tensor]:
        scores = stories.Counts(*self.counts.tolist()).scores()
        return {name: torch.tensor(score, device=self.device) for name, score in scores.items()}
